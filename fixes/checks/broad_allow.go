package checks

import (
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
	Title: "An allow rule that approves arbitrary code",
	Explanation: `
Bash(python3 *) approves python3 -c with any program, so it is as wide as Bash itself: such code can read
	the files that you deny and run the commands that you deny. So can a wrapper such as timeout * or xargs *, a
	pattern that starts with *, and a program with a way to start others: git -c, npm exec, uv run, sed's e
	command. The finding shows such a call. Auto mode suspends some of these rules; other modes do not.

It is a warning where such code gets round a deny or ask of yours, and the finding then shows that call.
	Otherwise it is a note.

Narrowing keeps only the everyday uses, such as python3 -m pytest, and removes a rule for which permtui knows
	none. Moving the rule to ask makes it prompt in every mode, bypass included.`,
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
		severity, message := fixes.Note, g.subject()+g.plural(" approves", " approve")+" arbitrary code."
		if evaded[g.file] {
			severity, message = fixes.Warning, redact.TrimSuffix(message, ".")+", which gets round your guards."
		}
		narrow := g.rewriteFix(fixNarrow, "Narrow to everyday uses, or remove")
		ask := g.fixOfEach(fixAsk, "Move "+g.plural("it", "them")+" to ask", moveToAsk)
		a.Report(g.finding(severity, "BROAD", message, narrow, ask))
	}
	findBroadSkillRules(a)
}

// findBroadSkillRules notes them all in one finding. What is sweeping in a repository's skill is left to repo-grant.
func findBroadSkillRules(a *fixes.Audit) {
	var found groups
	for skill, r := range skillRules(a, settings.Allow) {
		if r.File.FromRepository() && grants.OfRule(a.Resolution, r).Sweeping() != "" {
			continue
		}
		if call, isBroad := grants.AnyCodeCall(a.Resolution, r); isBroad {
			evidence := "`" + call.Shown(a.Stack) + "` runs without asking under " + skill.Shown()
			found.addAcrossFiles(a, groupKey{file: r.File}, fixes.Item{Rule: r, Evidence: evidence})
		}
	}
	for _, g := range found {
		message := g.subject() + g.plural(" approves", " approve") + " arbitrary code while a skill or command runs."
		a.Report(g.finding(fixes.Note, "BROAD", message))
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
		item.Why, item.Because = "it gets round "+redact.Name(restriction.List), restriction
		call = evasion
	}
	where := redact.Text("even in auto mode")
	if r.Suspended() {
		where = "except in auto mode"
	}
	item.Evidence = "`" + call.Shown(a.Stack) + "` runs unasked, " + where
	return item
}

func moveToAsk(p *plan.Plan, items []fixes.Item) {
	rules := make([]*resolve.Rule, len(items))
	for i, item := range items {
		rules[i] = item.Rule
	}
	p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, settings.List) { return r.File, settings.Ask })
}
