package fixes

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

const fixFold FixID = "fold"

var leftoverRule = Check{
	ID:    "leftover-rule",
	Title: "Shell fragments and one-off approvals",
	Explanation: `"Don't ask again" saves whatever was on screen: pieces of loops such as Bash(done), which are never a command by themselves, and whole commit messages or process ids, which will not come again. Removing fragments changes no decision. Removing a one-off means that this very command would ask again.

Where three or more approvals differ only in their arguments, folding replaces them with one narrow prefix such as git add *. That loosens. It never widens to an interpreter, or to a command such as rm or curl.`,
	Fixes: []FixID{FixRemove, fixFold},
	find:  findLeftovers,
}

func isFragment(r *resolve.Rule) bool {
	return r.Tool == rule.Bash && r.List == layers.Allow && r.Form != rule.WholeTool && shell.IsFragment(r.Key, r.Form != rule.Exact)
}

// oneOff says why an approval will hardly match again, or is empty.
func oneOff(r *resolve.Rule) string {
	const longCommand, runDigits, processDigits = 100, 5, 3
	digits, longest := 0, 0
	for i := range len(r.Spec) {
		if digits++; r.Spec[i]-'0' > 9 {
			digits = 0
		}
		longest = max(longest, digits)
	}
	switch exact := r.Form == rule.Exact; {
	case r.Form == rule.Wildcard:
		return ""
	case strings.Contains(r.Spec, "\n"):
		return "several lines"
	case len(r.Spec) > longCommand:
		return "one long command"
	case strings.HasPrefix(r.Spec, "git commit ") && strings.ContainsAny(r.Spec, `"'`):
		return "one commit message"
	case exact && (longest >= runDigits && strings.HasPrefix(r.Spec, "gh ") || longest >= processDigits && (strings.HasPrefix(r.Spec, "kill ") || strings.HasPrefix(r.Spec, "taskkill "))) &&
		!strings.Contains(r.Spec, "$("):
		return "one process or run"
	case exact && strings.Contains(r.Spec, " /tmp/"):
		return "one temporary file"
	case exact && strings.HasPrefix(r.Spec, "echo "):
		return "one message"
	}
	return ""
}

func findLeftovers(a *audit) {
	const fewestToFold = 3
	type family struct {
		file   *layers.File
		prefix string
	}
	var found groups
	var order []family
	alike := map[family][]*resolve.Rule{}
	for r := range a.written(layers.Allow) {
		if r.Form == rule.Path && r.File.Layer == layers.Local && strings.HasPrefix(r.Spec, "//tmp/") && !strings.Contains(r.Spec, "*") && path.Ext(r.Spec) != "" {
			found.add(groupKey{kind: "one-off"}, Item{Rule: r, Why: "one temporary file"})
		}
		if r.Tool != rule.Bash || r.Flaw != rule.Sound || r.Form == rule.WholeTool || !editable(r.File) {
			continue
		}
		pick := Always
		if r.File.Layer != layers.Local {
			pick = WhenNamed // Claude Code saves to the local file, so someone wrote this one
		}
		if isFragment(r) {
			found.add(groupKey{kind: "fragment"}, Item{Rule: r, Why: "a piece of a loop or condition"})
		} else if why := oneOff(r); why != "" {
			found.add(groupKey{kind: "one-off", pick: pick}, Item{Rule: r, Why: why})
		} else if prefix := foldPrefix(r); prefix != "" {
			key := family{r.File, prefix}
			if alike[key] = append(alike[key], r); len(alike[key]) == fewestToFold {
				order = append(order, key)
			}
		}
	}
	a.Index()
	for _, key := range order {
		folded := one(rule.Format(rule.Bash, key.prefix+" *"))
		distinct := slices.DeleteFunc(alike[key], func(r *resolve.Rule) bool { return r.Twin != nil })
		if len(distinct) >= fewestToFold && !provided(a.Resolution, folded[0], layers.Allow, key.file) {
			for _, r := range distinct {
				found.add(groupKey{kind: "alike", pick: Never}, Item{Rule: r, Rewrites: folded})
			}
		}
	}
	for _, g := range found {
		a.report(leftoverFinding(g))
	}
}

func foldPrefix(r *resolve.Rule) string {
	if r.Form == rule.Wildcard {
		return ""
	}
	if prefix := shell.PrefixOf(r.Words()); len(prefix) < len(r.Key) {
		return prefix
	}
	return ""
}

func leftoverFinding(g *group) Finding {
	switch n := len(g.items); g.kind {
	case "fragment":
		return g.finding(Note, "FRAGMENT", Count(n, "shell fragment")+" can never match a command.", g.removeFix())
	case "one-off":
		return g.finding(Note, "ONE-OFF", Count(n, "approval")+g.by(" is", " are")+" for a call that will hardly come again.", g.removeFix())
	}
	return g.finding(Note, "ALIKE", Count(len(g.items), "approval")+" differ only in their arguments.", g.rewriteFix(fixFold, "Fold them into narrow prefixes"))
}
