package checks

import (
	"permtui/fixes"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/launch"
	"permtui/resolve/rule"
)

const howToLetWorkflowThrough = "Move the rule to each person's own settings. Or give the workflow " +
	"--setting-sources user, which also leaves out the repository's deny rules, hooks and skills."

var askInWorkflow = fixes.Check{
	ID:    "ask-in-workflow",
	Title: "A shared ask rule that stops a workflow",
	Explanation: `
A workflow loads the repository's settings too, and an ask rule beats both --allowedTools and Bypass. Nobody is
	there to answer, so the call is refused, and the job often succeeds with its work undone.
This is a warning if the workflow or Claude Code's GitHub Action allows the very commands or tool that the rule asks
	about. It is a note if the rule only limits Bypass or all of Bash, which the team may want.
Move the rule to each person's own settings. Or give the workflow --setting-sources user, which also leaves out the
	repository's deny rules, hooks and skills.`,
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: isWarningOrError}},
	Find:   findAsksInWorkflows,
}

func findAsksInWorkflows(a *fixes.Audit) {
	var stops []stop
	for _, l := range launch.All(a.Resolution) {
		if l.Site.Kind.IsUnattended() && l.Working(settings.Ask) > 0 {
			stops = append(stops, stopsIn(l)...)
		}
	}
	isReported := map[*settings.Entry]bool{}
	for _, severity := range []fixes.Severity{fixes.Warning, fixes.Note} {
		var found groups
		for _, each := range stops {
			if each.severity == severity && !isReported[each.Rule.Entry] {
				isReported[each.Rule.Entry] = true
				found.add(groupKey{kind: severity.String()}, each.Item)
			}
		}
		for _, g := range found {
			message := g.says("stops", "stop", "a call that a workflow would otherwise run. ") +
				"Nobody is there to answer, so the call is refused."
			how := advice("See how to let the workflow run it", howToLetWorkflowThrough, "permtui explain ask-in-workflow")
			a.Report(g.finding(severity, "BLOCKS CI", message, how))
		}
	}
}

// A stop is a shared ask rule, with a call of one launch that only it refuses.
type stop struct {
	fixes.Item
	severity fixes.Severity
}

func stopsIn(l *launch.Launch) (stops []stop) {
	withoutAsks := l.Without(func(each *resolve.Rule) bool { return each.List == settings.Ask })
	for _, call := range callsThatAsksMayStop(l) {
		stopped, freed := l.Decide(call, l.In), withoutAsks.Decide(call, l.In)
		if stopped.Cause != resolve.AskRule || freed.Decision != resolve.Allow || !stopped.Rule.File.FromRepository() {
			continue
		}
		call = compare.Natural(l.Stack, call, func(natural resolve.Call) bool {
			return l.Decide(natural, l.In).Rule == stopped.Rule && withoutAsks.Decide(natural, l.In).Decision == resolve.Allow
		})
		found := stop{severity: fixes.Note}
		found.Rule, found.Evidence = stopped.Rule, "`"+call.Shown(l.Stack)+"` is refused in "+l.Site.Shown()
		if freed.Rule != nil && freed.Rule.Form != rule.WholeTool || stopped.Rule.Form == rule.WholeTool {
			found.severity = fixes.Warning
		}
		stops = append(stops, found)
	}
	return stops
}

// callsThatAsksMayStop has an example of what the launch allows, and then of what each ask rule is about.
func callsThatAsksMayStop(l *launch.Launch) (calls []resolve.Call) {
	rules := l.OwnRules(settings.Allow)
	if l.In.Skill != nil {
		rules = append(rules, l.SkillRules(l.In.Skill, settings.Allow)...)
	}
	for _, each := range append(rules, l.Rules[settings.Ask]...) {
		if each.Status == resolve.InEffect && !each.Negated() {
			calls = append(calls, compare.MatchingCall(l.Resolution, each))
		}
	}
	return calls
}
