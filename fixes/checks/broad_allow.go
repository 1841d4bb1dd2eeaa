package checks

import (
	"slices"
	"strings"
	"sync"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/grants"
	"permtui/resolve/parallel"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

const (
	fixNarrow fixes.FixID = "narrow"
	fixAsk    fixes.FixID = "ask"
)

var broadAllow = fixes.Check{
	ID:    "broad-allow",
	Title: "An allow rule that lets Claude run any code",
	Explanation: `
Bash(python3 *) approves python3 -c with any program, which can read the files and run the commands that you deny.
	The same goes for a wrapper such as timeout * or xargs *, a pattern that starts with *, and a program that can
	start others, such as git -c, npm exec, uv run or sed's e command. Only auto mode suspends some of these rules.
The finding shows such a call. It is a warning if the call gets around one of your deny or ask rules, and otherwise
	a note.
The fix "narrow" keeps only the everyday uses, such as python3 -m pytest, and removes the rule if permtui knows
	none. The fix "ask" makes it an ask rule, which asks in every mode, even Bypass.
A rule that approves permtui's own fix, setup, tidy or undo is a note. When Claude Code starts permtui, permtui
	refuses a change that lets Claude do more. But it believes the files under --root, so made-up ones can mislead
	it about what a change does.`,
	Fixes:  []fixes.FixID{fixNarrow, fixAsk},
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure}},
	Find:   findBroadAllows,
}

// everydayUses are the narrow rules that stand in for a broad one.
func everydayUses(r *resolve.Rule) (texts []string) {
	words := strings.TrimRight(r.Key, "* ")
	uses := programs.List(words, programs.Everyday)
	if strings.HasPrefix(r.Key, "git * ") {
		words = "git"
		uses = []string{strings.TrimPrefix(r.Key, "git * ")}
		if !strings.HasSuffix(r.Key, " *") || strings.Count(r.Key, "*") > 2 || strings.HasPrefix(uses[0], "-") {
			return nil
		}
	}
	for _, use := range uses {
		texts = append(texts, rule.Format(r.Tool, words+" "+use))
	}
	return texts
}

func findBroadAllows(a *fixes.Audit) {
	var found groups
	evaded := map[*layers.File]bool{}
	evasions := sync.OnceValue(func() *reach.Evasions { return reach.NewEvasions(a.Resolution) })
	judge := func(r *resolve.Rule) *fixes.Item { return broadItem(a, r, evasions) }
	for _, item := range parallel.Map(a.RulesToCheck(settings.Allow), judge) {
		if item != nil {
			found.add(groupKey{optIn: fixes.NeedsCheckName}, *item)
			evaded[item.Rule.File] = evaded[item.Rule.File] || item.Because != nil
		}
	}
	for _, g := range found {
		severity, message := fixes.Note, g.says("lets", "let", "Claude run any code without asking.")
		if evaded[g.file] {
			severity, message = fixes.Warning, message+" Such code can get around your deny and ask rules."
		}
		a.Report(g.finding(severity, "TOO BROAD", message, g.narrowingFixes()...))
	}
	findRulesForPermtui(a)
	findBroadSkillRules(a)
}

func (g *group) narrowingFixes() []fixes.Fix {
	narrow := g.rewriteFix(fixNarrow, "Replace "+g.them()+" with narrower rules")
	switch {
	case !g.hasRewrites():
		narrow.Label = "Remove " + g.them()
	case slices.ContainsFunc(g.items, func(item fixes.Item) bool { return item.Rewrites == nil }):
		narrow.Label = "Narrow them where possible, and remove the rest"
	}
	return []fixes.Fix{narrow, g.fixOfEach(fixAsk, g.plural("Make it an ask rule", "Make them ask rules"), moveToAsk)}
}

// findRulesForPermtui finds a rule that approves the commands of permtui that can remove a deny or ask rule.
func findRulesForPermtui(a *fixes.Audit) {
	var found groups
	for r := range written(a, settings.Allow) {
		if !rule.IsShell(r.Tool) || !strings.HasPrefix(r.Spec, "permtui") || r.Status == resolve.PolicyOnly {
			continue
		}
		approves := func(command string) bool {
			return a.RunsBy(r, resolve.Call{Tool: r.Tool, Subject: "permtui " + command + " --root . --yes"})
		}
		writing := []string{"fix", "setup", "tidy", "undo"}
		at := slices.IndexFunc(writing, approves)
		if at < 0 {
			continue
		}
		item := fixes.Item{Rule: r, Evidence: quoted("permtui "+writing[at]+" --root . --yes") + " runs without asking"}
		for _, reading := range []string{"check", "why", "reach"} {
			if approves(reading) {
				item.Rewrites = append(item.Rewrites, rule.Format(r.Tool, "permtui "+reading+" *"))
			}
		}
		found.add(groupKey{kind: "permtui", optIn: fixes.NeedsCheckName}, item)
	}
	for _, g := range found {
		message := g.says("lets", "let", "Claude change your settings with permtui, without asking. ") +
			"permtui refuses a change that lets Claude do more, but --root can mislead it."
		a.Report(g.finding(fixes.Note, "TOO BROAD", message, g.narrowingFixes()...))
	}
}

// findBroadSkillRules notes them all in one finding. A risky rule in a repository's skill is left to repo-grant.
func findBroadSkillRules(a *fixes.Audit) {
	var found groups
	for skill, r := range skillRules(a, settings.Allow) {
		if r.File.FromRepository() && grants.OfRule(a.Resolution, r).Sweeping() != "" {
			continue
		}
		if call, isBroad := grants.AnyCodeCall(a.Resolution, r); isBroad {
			where := "in the " + redact.Name(skill.Kind) + " " + skill.Shown()
			evidence := "`" + call.Shown(a.Stack) + "` runs without asking " + where
			found.addAcrossFiles(a, groupKey{file: r.File}, fixes.Item{Rule: r, Evidence: evidence})
		}
	}
	for _, g := range found {
		message := g.says("lets", "let", "Claude run any code while a skill or command runs.")
		a.Report(g.finding(fixes.Note, "TOO BROAD", message))
	}
}

// broadItem is nil for a rule that approves no arbitrary code.
func broadItem(a *fixes.Audit, r *resolve.Rule, evasions func() *reach.Evasions) *fixes.Item {
	if !isWritten(r) || r.Status == resolve.PolicyOnly {
		return nil
	}
	call, isBroad := grants.AnyCodeCall(a.Resolution, r)
	if !isBroad {
		return nil
	}
	item := &fixes.Item{Rule: r, Rewrites: everydayUses(r)}
	if restriction, evasion := evasions().By(r); restriction != nil {
		item.Why, item.Because = "it gets around the "+redact.Name(restriction.List)+" rule", restriction
		call = evasion
	}
	where := redact.Text("even in auto mode")
	if r.Suspended() {
		where = "except in auto mode"
	}
	item.Evidence = "`" + call.Shown(a.Stack) + "` runs without asking, " + where
	return item
}

func moveToAsk(p *plan.Plan, items []fixes.Item) {
	rules := make([]*resolve.Rule, len(items))
	for i, item := range items {
		rules[i] = item.Rule
	}
	p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, settings.List) { return r.File, settings.Ask })
}
