package fixes

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
)

var inertRule = Check{
	ID:    "inert-rule",
	Title: "A rule that is skipped, or can never match",
	Explanation: `Claude Code keeps going when one rule is wrong, so a deny can protect nothing for months. The usual causes:

- Write(path), MultiEdit(path), NotebookEdit(path), Glob(path) and Grep(path) are never consulted. Edit(path) and Read(path) cover those tools.
- "allow": ["*"] approves nothing, whatever guides say; a recording shows it still asks. Allow takes a wildcard in a tool's name only after mcp__server__.
- :* is special only at the very end. Elsewhere write a plain *.
- Tool names are case-sensitive. Search, List and Fetch are labels, not names.
- WebFetch needs domain:host. MCP rules take no parentheses. {a,b} is not expanded.
- Each command of a line is matched by itself, so a wildcard never spans && or ;.

For a deny or ask, the default fix adds the corrected rule and keeps the old one. Where the corrected rule would change no call, the old one is only a note.`,
	Fixes: []FixID{FixAdd, FixRewrite, FixRemove},
	find:  findInertRules,
}

const (
	kindRewritable = "rewritable"
	kindHarmless   = "harmless"
	kindUnclear    = "unclear"
	kindNegated    = "negated"
)

func findInertRules(a *audit) {
	var found groups
	for r := range a.written(layers.Lists[:]...) {
		if key, item := a.judgeInertness(r); item.Why != "" {
			found.add(key, item)
		}
	}
	for _, g := range found {
		a.report(inertFinding(g))
	}
	a.findGlobDirectories()
}

// judgeInertness returns an item with no Why for a rule that does its job.
func (a *audit) judgeInertness(r *resolve.Rule) (groupKey, Item) {
	if r.Negated() && r.Flaw == rule.Sound {
		return a.judgeException(r)
	}
	why, meant := inertness(a.Resolution, r)
	item := Item{Rule: r, Why: why}
	switch {
	case why == "":
		return groupKey{}, item
	case isRemark(r.Text):
		return groupKey{kind: kindHarmless, naming: max(ByCheck, removalNaming(a.trial, r))}, item
	case isRetired(r) || r.Text == "" && !r.NotText:
		return groupKey{kind: kindHarmless, naming: removalNaming(a.trial, r)}, item
	case meant == nil && looksLikeNewTool(r):
		return groupKey{kind: kindHarmless, naming: ByFix}, item
	case meant == nil && r.Flaw == rule.Sound && a.trial.IfRemoved(r) != nil:
		return groupKey{}, Item{} // it does decide some call
	case meant == nil:
		return groupKey{kind: kindUnclear, naming: removalNaming(a.trial, r), exposes: r.List != layers.Allow}, item
	}
	c := testCorrection(a.trial, r, meant)
	if c.needed == nil {
		item.Why += noCallChanges
		return groupKey{kind: kindHarmless, naming: removalNaming(a.trial, r)}, item
	}
	key := correctionKey(r, c, !widens(a.Resolution, r, meant))
	key.kind, item.Rewrites, item.Evidence = kindRewritable, c.needed, c.evidence
	return key, item
}

func (a *audit) judgeException(r *resolve.Rule) (groupKey, Item) {
	if r.Status == resolve.PolicyOnly || a.trial.IfRemoved(r) != nil {
		return groupKey{}, Item{}
	}
	item := Item{Rule: r, Why: idleException}
	if r.List != layers.Allow {
		return groupKey{kind: kindUnclear, naming: ByCheck}, item
	}
	item.Rewrites = one(rule.Format(r.Tool, r.Spec[1:]))
	return groupKey{kind: kindNegated, naming: ByCheck}, item
}

const idleException = "this ! changes no call: it excepts only from a relative rule above it, and not inside a folder that is covered whole"

func inertFinding(g *group) Finding {
	message := g.subject() + " can never match"
	// A sound rule does match something, if only its own odd text.
	canMatch := slices.ContainsFunc(g.items, func(item Item) bool { return item.Rule.Flaw == rule.Sound })
	if canMatch {
		message = g.subject() + g.by(" misses what it was", " miss what they were") + " meant for"
	}
	switch {
	case canMatch && g.kind != kindHarmless:
		message += "."
	case g.exposes:
		message += ", so " + g.by("it protects", "they protect") + " nothing."
	case g.kind == kindHarmless:
		message += ", which does no harm."
	default:
		message += ", so " + g.by("it does", "they do") + " nothing."
	}
	switch g.kind {
	case kindHarmless:
		return g.finding(Note, "INERT", message, g.removeFix())
	case kindUnclear:
		return g.finding(Warning, "INERT", message, g.removeFix())
	case kindNegated:
		return g.finding(Warning, "INERT", message, Fix{ID: FixRewrite, Label: "Make it an ask rule", Edit: func(p *Plan) {
			for _, item := range g.items {
				p.AddRules(g.file, layers.Ask, item.Rewrites...)
			}
			g.removeFix().Edit(p)
		}}, g.removeFix())
	}
	return g.finding(Warning, "INERT", message, g.correctionFixes()...)
}

// isRemark knows the strings that people put in a list for want of comments.
func isRemark(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "// ") || strings.HasPrefix(text, "--") || strings.HasPrefix(text, "==") || strings.HasPrefix(text, "_")
}

func isRetired(r *resolve.Rule) bool {
	return slices.Contains([]string{"LS", "NotebookRead", "TodoRead", "BashOutput", "TaskOutput", "AgentOutputTool", "BashOutputTool"}, r.Tool) &&
		(r.List == layers.Allow || r.Spec == "")
}

// looksLikeNewTool gives a well-formed name the benefit of the doubt: a later release may have the tool.
func looksLikeNewTool(r *resolve.Rule) bool {
	return r.Flaw == rule.UnknownTool && r.Tool[0] >= 'A' && r.Tool[0] <= 'Z' && !strings.ContainsAny(r.Tool, " :./*")
}

func (a *audit) findGlobDirectories() {
	var found groups
	for i := range a.Directories {
		dir := &a.Directories[i]
		if dir.Status == resolve.Lost || !strings.Contains(dir.Entry.Text, "*") {
			continue
		}
		key, item := groupKey{kind: "directory", naming: ByCheck}, Item{Dir: dir, Why: "a wildcard is not expanded"}
		if plain := strings.TrimRight(dir.Entry.Text, "/*"); plain != "" && !strings.Contains(plain, "*") {
			key.kind, item.Rewrites = "rewritable directory", one(plain)
		}
		found.add(key, item)
	}
	for _, g := range found {
		message := "additionalDirectories takes plain folders, so " + g.directories() + g.by(" adds", " add") + " nothing."
		finding := g.finding(Warning, "INERT", message, g.removeFix())
		if g.items[0].Rewrites != nil {
			finding.Fixes = g.correctionFixes()
		}
		finding.formerParts = finding.itemTexts(func(item *Item) string { return "directory " + item.Dir.Entry.Text })
		a.report(finding)
	}
}
