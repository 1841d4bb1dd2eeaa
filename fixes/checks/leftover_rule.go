package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

const fixFold fixes.FixID = "fold"

var leftoverRule = fixes.Check{
	ID:    "leftover-rule",
	Title: "Allow rules left over from \"don't ask again\"",
	Explanation: `
"Don't ask again" saves whatever was on screen. That includes pieces of loops such as Bash(done), which the
	recommended fix removes. It also includes commit messages and process ids. permtui can only guess that those
	will not come again, so it removes them only if you ask, with permtui fix leftover-rule.
If three or more rules differ only in their arguments, the fix "fold" replaces them with one, such as git add *,
	which allows more. It never does so for a command that could run any code, install, destroy or publish, nor for
	a program that permtui does not know.`,
	Fixes:  []fixes.FixID{fixes.FixRemove, fixFold},
	Topics: []fixes.TopicLink{{Topic: fixes.Clutter}},
	Find:   findLeftovers,
}

func findLeftovers(a *fixes.Audit) {
	const fewestToFold = 3
	type family struct {
		file         *layers.File
		tool, prefix string
	}
	oneOffs := groupKey{kind: "one-off", optIn: fixes.NeedsCheckName}
	var found groups
	var order []family
	alike := map[family][]*resolve.Rule{}
	for r := range written(a, settings.Allow) {
		why := guess.OneOff(r)
		if r.Form == rule.Path && why != "" {
			found.add(oneOffs, fixes.Item{Rule: r, Why: why})
		}
		if !rule.IsShell(r.Tool) || r.Flaw != rule.Sound || r.Form == rule.WholeTool || !plan.Editable(r.File) {
			continue
		}
		if guess.IsFragment(r) && a.Baseline.First(compare.Change{Removed: r}) == nil {
			found.add(groupKey{kind: "fragment"}, fixes.Item{Rule: r, Why: "it is a piece of a loop or condition"})
		} else if why != "" {
			found.add(oneOffs, fixes.Item{Rule: r, Why: why})
		} else if prefix := guess.FoldPrefix(r); prefix != "" {
			key := family{r.File, r.Tool, prefix}
			alike[key] = append(alike[key], r)
			if len(alike[key]) == fewestToFold {
				order = append(order, key)
			}
		}
	}
	for _, key := range order {
		folded := []string{rule.Format(key.tool, key.prefix+" *")}
		distinct := slices.DeleteFunc(alike[key], func(r *resolve.Rule) bool { return r.Twin != nil })
		folding := compare.Change{Added: a.Draft(folded[0], settings.Allow, key.file)}
		if len(distinct) >= fewestToFold && a.Baseline.First(folding) != nil {
			for _, r := range distinct {
				found.add(groupKey{kind: "alike", optIn: fixes.NeedsFixName}, fixes.Item{Rule: r, Rewrites: folded})
			}
		}
	}
	for _, g := range found {
		a.Report(leftoverFinding(g))
	}
}

func leftoverFinding(g *group) fixes.Finding {
	switch g.kind {
	case "fragment":
		message := g.says("is not a whole command and has", "are not whole commands and have", "no effect.")
		return g.finding(fixes.Note, "NO EFFECT", message, g.removeFix())
	case "one-off":
		message := g.says("is for a call that is", "are for calls that are", "unlikely to come again.")
		return g.finding(fixes.Note, "ONE-OFF", message, g.removeFix())
	}
	message := g.subject() + " differ only in their arguments."
	fold := g.rewriteFix(fixFold, "Replace them with one wider rule for each command")
	return g.finding(fixes.Note, "SIMILAR", message, fold)
}
