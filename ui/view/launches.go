package view

import (
	"permtui/fixes/phrase"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/launch"
	"permtui/ui/styled"
)

var launchKinds = [...]redact.Text{
	launchfile.Action:  "action",
	launchfile.Command: "claude -p",
	launchfile.Panel:   "container",
	launchfile.Alias:   "alias",
}

// launchesDecider lists the workflows and dev containers that start Claude Code with flags of their own.
func (p *Project) launchesDecider() Decider {
	decider := Decider{Name: "workflows"}
	for _, l := range p.Launches {
		place := &resolve.Place{File: l.Site.File, Offset: l.Site.Offset}
		decider.Details = append(decider.Details, Detail{launchKinds[l.Site.Kind], launchSummary(l), place})
	}
	if decider.Details != nil {
		decider.Sentence = styled.Strong.Of("A workflow or dev container also starts Claude Code.")
	}
	return decider
}

func launchSummary(l *launch.Launch) redact.Text {
	const mostRules = 6
	site := l.Site
	var facts []redact.Text
	if site.File.Faults == nil {
		facts = append(facts, "starts in "+startMode(l.Start()).Text())
	}
	for _, list := range []settings.List{settings.Allow, settings.Deny} {
		var names []redact.Text
		for _, each := range l.OwnRules(list) {
			if !l.IsAdded(each) {
				names = append(names, each.Shown())
			}
		}
		if names != nil {
			facts = append(facts, listVerbs[list]+" "+phrase.Listed(names, mostRules))
		}
	}
	if added := site.Added[settings.Allow]; added > 0 {
		facts = append(facts, "gets "+phrase.Count(added, "allow rule")+" from the action")
	}
	if site.Audience == launchfile.Anyone {
		facts = append(facts, "can be triggered by anyone")
	}
	summary := phrase.Listed(facts, len(facts))
	if !l.IsJudged() {
		summary = redact.TrimPrefix(summary+", but cannot be judged, since "+site.Doubts[0].Text, ", but ")
	}
	if site.Job == "" {
		return summary
	}
	return "the job " + redact.Show(site.Job) + " " + summary
}
