package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
)

var redundantRule = fixes.Check{
	ID:    "redundant-rule",
	Title: "A rule that another rule already covers",
	Explanation: `
The recommended fix removes an allow rule only if no decision changes, in any mode, even in a subfolder, another
	project or a teammate's checkout. That is stricter than comparing text. An exact rule can approve what a
	wildcard cannot, such as find . -delete, and a narrow rule keeps working while auto mode suspends npm run *.
A rule that is needed elsewhere has no recommended fix, and the finding shows the call that needs it. A narrow rule
	under a riskier one, such as git status under git *, is not reported, since it is the wide one that should go.
Deny and ask rules may overlap on purpose, so only an exact duplicate in the same list is reported.`,
	Fixes:  []fixes.FixID{fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Clutter}},
	Find:   findRedundantRules,
}

func findRedundantRules(a *fixes.Audit) {
	var found groups
	var neededElsewhere []*resolve.Rule
	// Each rule is tried without those that were found before it, since two rules may cover each other.
	isRemoved := map[*settings.Entry]bool{}
	rest := compare.From(a.WithoutSizeLimit().Without(func(r *resolve.Rule) bool { return isRemoved[r.Entry] }))
	for _, list := range settings.Lists {
		// From the end, so that of two equal rules the first stays.
		for _, r := range slices.Backward(a.RulesToCheck(list)) {
			if !isWritten(r) || r.File.Layer == layers.Flags {
				continue
			}
			cover := coverOf(a, r, isRemoved)
			if cover == nil {
				continue
			}
			if r.Twin != nil || rest.First(compare.Change{Removed: r}) == nil {
				isRemoved[r.Entry] = true
				found.add(groupKey{}, coveredItem(r, cover))
			} else {
				neededElsewhere = append(neededElsewhere, r)
			}
		}
	}
	for _, r := range neededElsewhere {
		cover := coverOf(a, r, isRemoved)
		difference := rest.First(compare.Change{Removed: r})
		if cover != nil && difference != nil && difference.From != compare.Here {
			isRemoved[r.Entry] = true
			item := coveredItem(r, cover)
			item.Evidence = whereNeeded(difference)
			found.add(groupKey{optIn: fixes.NeedsFixName}, item)
		}
	}
	for _, g := range found {
		tag := redact.Text("NOT NEEDED")
		message := g.says("is", "are", "already covered by "+g.plural("another rule.", "other rules."))
		if g.optIn == fixes.NeedsFixName {
			tag, message = "OVERLAPS", g.says("is", "are", "already covered here, but still needed elsewhere.")
		}
		a.Report(g.finding(fixes.Note, tag, message, g.removeFix()))
	}
}

// coverOf returns a rule that may do all the work of r, or nil.
func coverOf(a *fixes.Audit, r *resolve.Rule, isRemoved map[*settings.Entry]bool) *resolve.Rule {
	switch {
	case r.Twin != nil && (r.List == settings.Allow || r.Twin.Text == r.Text):
		return r.Twin
	case r.List != settings.Allow || r.Status == resolve.PolicyOnly:
		return nil
	}
	counts := countsBeside(r)
	return a.MatchingAll(r, settings.Allow, func(wide *resolve.Rule) bool {
		if !counts(wide) || isRemoved[wide.Entry] {
			return false
		}
		addedRisk := wide.Risk() &^ r.Risk() &^ programs.Unknown
		return !addedRisk.Dangerous()
	})
}

func coveredItem(r, cover *resolve.Rule) fixes.Item {
	if cover.Key == r.Key && cover.Form == r.Form {
		return fixes.Item{Rule: r, Because: cover, Why: "it is the same as"}
	}
	return fixes.Item{Rule: r, Because: cover, Why: "it is covered by"}
}

// whereNeeded names the call that would miss a rule.
func whereNeeded(d *compare.Difference) redact.Text {
	if d.Example == nil {
		return "It may be needed " + redact.Name(d.From)
	}
	return "It is still needed for `" + d.Example.Shown() + "`" + circumstances(d)
}
