package fixes

import (
	"path"
	"strings"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

const (
	fixNarrow FixID = "narrow"
	fixAsk    FixID = "ask"
)

var broadAllow = Check{
	ID:    "broad-allow",
	Title: "An allow rule that approves arbitrary code",
	Explanation: `Bash(python3 *) approves python3 -c with any program, so it is as wide as Bash itself: such code can read the files that you deny and run the commands that you deny. So can a wrapper such as timeout * or xargs *, a pattern that starts with *, and a * before git's subcommand, which lets -c in. Auto mode suspends most such rules; other modes do not.

Narrowing keeps only the everyday uses, such as python3 -m pytest. Moving the rule to ask makes it prompt in every mode, bypass included.`,
	Fixes: []FixID{fixNarrow, fixAsk},
	find:  findBroadAllows,
}

// isBroad says how an allow rule approves arbitrary code, or is empty.
func isBroad(r *resolve.Rule) string {
	if r.List != layers.Allow || r.Flaw != rule.Sound || r.Tool != rule.Bash && r.Tool != rule.PowerShell || r.Form == rule.Exact {
		return ""
	}
	head, _, _ := strings.Cut(r.Key, "*")
	switch {
	case r.Form == rule.WholeTool:
		return "it approves every command"
	case head == "":
		return "it approves any program"
	case head == "git " && r.Form == rule.Wildcard:
		return "the * lets in options such as -c, which run programs"
	case shell.OpensToAnything(strings.TrimSpace(head)):
		return "it runs whatever it is given"
	}
	return ""
}

// everydayUses are the narrow rules that stand in for a broad one.
func everydayUses(r *resolve.Rule) (texts []string) {
	words := strings.TrimRight(r.Key, "* ")
	var uses []string
	switch program := path.Base(words); {
	case strings.HasPrefix(program, "python") && !strings.Contains(words, " "):
		uses = []string{"-m pytest *", "-m unittest *"}
	case words == "npx" || words == "bunx" || words == "pnpm exec":
		uses = []string{"tsc *", "eslint *", "prettier *"}
	case words == "uv run" || words == "poetry run":
		uses = []string{"pytest *", "ruff *"}
	case words == "bun":
		uses = []string{"test *"}
	case strings.HasPrefix(r.Key, "git * "):
		words, uses = "git", []string{strings.TrimPrefix(r.Key, "git * ")}
		if !strings.HasSuffix(r.Key, " *") || strings.Count(r.Key, "*") > 2 || strings.HasPrefix(uses[0], "-") {
			return nil
		}
	}
	for _, use := range uses {
		texts = append(texts, rule.Format(rule.Bash, words+" "+use))
	}
	return texts
}

func findBroadAllows(a *audit) {
	var found groups
	for r := range a.written(layers.Allow) {
		why := isBroad(r)
		if why == "" || r.Status == resolve.PolicyOnly || shadowOf(a.Resolution, r) != nil {
			continue
		}
		if r.Suspended() {
			why += " (auto mode suspends it)"
		} else {
			why += " (even in auto mode)"
		}
		found.add(groupKey{pick: WhenNamed}, Item{Rule: r, Why: why, Rewrites: everydayUses(r)})
	}
	for _, g := range found {
		a.report(g.finding(Warning, "BROAD", g.subject()+g.by(" approves", " approve")+" arbitrary code, which no deny can hold.",
			g.rewriteFix(fixNarrow, "Narrow to everyday uses, or remove"),
			Fix{ID: fixAsk, Label: "Move " + g.by("it", "them") + " to ask", Edit: func(p *Plan) {
				rules := make([]*resolve.Rule, len(g.items))
				for i, item := range g.items {
					rules[i] = item.Rule
				}
				p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, layers.List) { return r.File, layers.Ask })
			}}))
	}
}
