package checks

import (
	"path"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/risk"
	"permtui/resolve/rule"
)

const (
	fixNarrow fixes.FixID = "narrow"
	fixAsk    fixes.FixID = "ask"
)

var broadAllow = fixes.Check{
	ID:    "broad-allow",
	Title: "An allow rule that approves arbitrary code",
	Explanation: `
Bash(python3 *) approves python3 -c with any program, so it is as wide as Bash itself: such code can read
	the files that you deny and run the commands that you deny. So can a wrapper such as timeout * or xargs *, a
	pattern that starts with *, and a program with a way to start others: git -c, npm exec, uv run, sed's e
	command. The finding shows such a call. Auto mode suspends some of these rules; other modes do not.

It is a warning where there is a deny or ask to get round, or where a repository brings the rule, and else a
	note.

Narrowing keeps only the everyday uses, such as python3 -m pytest. Moving the rule to ask makes it prompt in
	every mode, bypass included.`,
	Fixes:  []fixes.FixID{fixNarrow, fixAsk},
	Topics: []fixes.Bearing{{Topic: fixes.Exposure}},
	Find:   findBroadAllows,
}

// anyCodeCall returns a call that runs any code and that an allow rule lets run, ready for display.
// It is empty if there is none.
func anyCodeCall(r *resolve.Resolution, of *resolve.Rule) string {
	for _, command := range risk.AnyCodeCommands(&of.Pattern) {
		if call := (resolve.Call{Tool: of.Tool, Subject: command}); r.RunsBy(of, call) {
			return call.Shown(r.Stack)
		}
	}
	return ""
}

// hasGuard reports whether there is a deny or ask for arbitrary code to get round.
func hasGuard(a *fixes.Audit) bool {
	return slices.ContainsFunc(
		slices.Concat(a.Rules[settings.Deny], a.Rules[settings.Ask]),
		func(guard *resolve.Rule) bool {
			return guard.Status == resolve.InEffect && guard.Risk() != 0 && !rule.IsMCP(guard.Tool)
		},
	)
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
	case words == "git":
		uses = []string{"add *", "commit *", "fetch *"} // its read-only subcommands need no rule
	case words == "npm" || words == "pnpm" || words == "yarn":
		uses = []string{"test *", "run build *", "run lint *"}
	case words == "uv":
		uses = []string{"sync *", "run pytest *", "run ruff *"}
	case words == "go":
		uses = []string{"build *", "test *", "vet *"}
	case words == "bun":
		uses = []string{"test *"}
	case strings.HasPrefix(r.Key, "git * "):
		words = "git"
		uses = []string{strings.TrimPrefix(r.Key, "git * ")}
		if !strings.HasSuffix(r.Key, " *") || strings.Count(r.Key, "*") > 2 || strings.HasPrefix(uses[0], "-") {
			return nil
		}
	}
	for _, use := range uses {
		texts = append(texts, rule.Format(rule.Bash, words+" "+use))
	}
	return texts
}

func findBroadAllows(a *fixes.Audit) {
	var found groups
	for r := range written(a, settings.Allow) {
		call := anyCodeCall(a.Resolution, r)
		if call == "" || r.Status == resolve.PolicyOnly {
			continue
		}
		evidence := "`" + call + "` runs unasked, even in auto mode"
		if r.Suspended() {
			evidence = "`" + call + "` runs unasked, except in auto mode"
		}
		found.add(groupKey{optIn: fixes.NeedsCheckName}, fixes.Item{Rule: r, Evidence: evidence, Rewrites: everydayUses(r)})
	}
	for _, g := range found {
		severity := fixes.Note
		if g.file.FromRepository() || hasGuard(a) {
			severity = fixes.Warning
		}
		a.Report(
			g.finding(
				severity,
				"BROAD",
				g.subject()+g.plural(" approves", " approve")+" arbitrary code, which no deny can hold.",
				g.rewriteFix(fixNarrow, "Narrow to everyday uses, or remove"),
				fixes.Fix{
					ID:    fixAsk,
					Label: "Move " + g.plural("it", "them") + " to ask",
					Edit: func(p *plan.Plan) {
						rules := make([]*resolve.Rule, len(g.items))
						for i, item := range g.items {
							rules[i] = item.Rule
						}
						p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, settings.List) { return r.File, settings.Ask })
					},
				},
			),
		)
	}
}
