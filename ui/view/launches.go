package view

import (
	"permtui/fixes/phrase"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/launch"
)

var launchKinds = [...]redact.Text{
	launchfile.Action:  "action",
	launchfile.Command: "claude -p",
	launchfile.Panel:   "container",
	launchfile.Alias:   "alias",
}

// launchesDecider lists the workflows and dev containers that start Claude Code with flags of their own.
func (p *Project) launchesDecider() Decider {
	decider := Decider{StartRow: StartRow{Name: "Automations", Why: "each starts Claude Code with flags of its own"}}
	for _, l := range p.Launches {
		place := &resolve.Place{File: l.Site.File, Offset: l.Site.Offset}
		decider.Details = append(decider.Details, Detail{launchKinds[l.Site.Kind], launchSummary(l), place})
	}
	decider.count("automation")
	return decider
}

func launchSummary(l *launch.Launch) redact.Text {
	const mostRules = 6
	site := l.Site
	var facts []redact.Text
	if !l.IsJudged() {
		facts = append(facts, "permtui cannot judge it, since "+site.Doubts[0].Text)
	}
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
			verb := map[settings.List]redact.Text{settings.Allow: "allows ", settings.Deny: "denies "}[list]
			facts = append(facts, verb+phrase.Listed(names, mostRules))
		}
	}
	if added := site.Added[settings.Allow]; added > 0 {
		facts = append(facts, "the action adds "+phrase.Count(added, "allow rule"))
	}
	if site.Audience == launchfile.Anyone {
		facts = append(facts, "anyone can trigger it")
	}
	if site.Job == "" {
		return redact.Join(facts, "; ")
	}
	return redact.Show(site.Job) + ": " + redact.Join(facts, "; ")
}
