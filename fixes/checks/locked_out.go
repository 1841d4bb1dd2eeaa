package checks

import (
	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

var lockedOut = fixes.Check{
	ID:    "locked-out",
	Title: "Only the rules in managed settings count",
	Explanation: `
With allowManagedPermissionRulesOnly, Claude Code takes rules from managed settings alone. It ignores yours and the
	team's, even deny and ask rules. Only an administrator can add them.
They still work on machines without that setting, so there is no recommended fix. A rule that the managed settings
	also have is not reported.`,
	Fixes:  []fixes.FixID{fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: hasAllowRules}},
	Find:   findLockedOutRules,
}

func findLockedOutRules(a *fixes.Audit) {
	policy := a.SwitchedOn(settings.ManagedRulesOnly)
	if policy == nil {
		return
	}
	isInEffect := func(other *resolve.Rule) bool { return other.Status == resolve.InEffect }
	var found groups
	for r := range written(a, settings.Lists[:]...) {
		if r.Status != resolve.PolicyOnly || a.MatchingAll(r, r.List, isInEffect) != nil {
			continue
		}
		if r.List == settings.Ask && a.MatchingAll(r, settings.Deny, isInEffect) != nil {
			continue
		}
		found.add(groupKey{optIn: fixes.NeedsFixName, exposes: r.List != settings.Allow}, fixes.Item{Rule: r})
	}
	for _, g := range found {
		verb := redact.Text("approve")
		if g.exposes {
			verb = "protect"
		}
		message := g.says(verb+"s", verb, "nothing, because only the rules in "+a.Stack.NameOf(policy)+" count.")
		a.Report(g.finding(fixes.Warning, "IGNORED", message, g.removeFix()))
	}
}
