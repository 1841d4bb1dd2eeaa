package fixes

import (
	"slices"
	"strings"

	"permtui/fixes/edit"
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

Where another rule already does what a dead one meant, it is only a note.`,
	Fixes: []FixID{FixRewrite, FixRemove},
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
		why, meant := inertness(a.Resolution, r)
		if why == "" {
			continue
		}
		key := groupKey{kind: kindRewritable, exposes: r.List != layers.Allow}
		switch {
		case isAllowException(r) && r.Flaw == rule.Sound:
			key.kind = kindNegated
		case r.Negated():
			key = groupKey{kind: kindUnclear, pick: WhenNamed}
		case isRetired(r) || r.Text == "" && !r.NotText || isRemark(r.Text):
			key = groupKey{kind: kindHarmless}
		case meant == nil && looksLikeNewTool(r):
			key = groupKey{kind: kindHarmless, pick: Never}
		case meant == nil && r.List != layers.Allow:
			key.kind, key.pick = kindUnclear, Never
		case meant == nil:
			key.kind = kindUnclear
		case !slices.ContainsFunc(meant, func(text string) bool { return !providedBy(a.Resolution, text, r) }):
			key, why, meant = groupKey{kind: kindHarmless}, why+"; another rule already does the job", nil
		case r.List == layers.Allow && r.Flaw == rule.UnknownTool && !strings.ContainsAny(r.Text, "(:"):
			key.pick = WhenNamed // a guess at a whole tool or command
		}
		found.add(key, Item{Rule: r, Why: why, Rewrites: meant})
	}
	for _, g := range found {
		a.report(inertFinding(g))
	}
	a.findGlobDirectories()
}

// providedBy reports whether a rule that reaches everyone whom dead reaches does the job of text.
func providedBy(r *resolve.Resolution, text string, dead *resolve.Rule) bool {
	return r.Covering(r.Draft(text, dead.List, dead.File), dead.List, func(wide *resolve.Rule) bool {
		return wide != dead && works(wide, dead) && pickFor(dead.File, wide.File) == Always
	}) != nil
}

func inertFinding(g *group) Finding {
	message := g.subject() + " can never match"
	switch {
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
	return g.finding(Warning, "INERT", message, g.rewriteFix(FixRewrite, "Rewrite "+g.by("it", "them")), g.removeFix())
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
	for _, dir := range a.Directories {
		text := dir.Entry.Text
		if dir.Status == resolve.Lost || !strings.Contains(text, "*") {
			continue
		}
		finding := Finding{
			Severity: Warning, File: dir.File, Offset: dir.Entry.Offset, Tag: "INERT", kind: "directory " + text,
			Message: "additionalDirectories takes plain folders, so " + layers.Show(text) + " adds nothing.",
			Fixes:   []Fix{directoryFix(FixRemove, "Remove it", dir)},
		}
		if plain := strings.TrimRight(text, "/*"); plain != "" && !strings.Contains(plain, "*") {
			finding.Fixes = slices.Insert(finding.Fixes, 0, directoryFix(FixRewrite, "Rewrite it as "+layers.Show(plain), dir, plain))
		}
		a.report(finding)
	}
}

// directoryFix replaces one entry of additionalDirectories.
func directoryFix(id FixID, label string, dir resolve.Directory, with ...string) Fix {
	return Fix{ID: id, Label: label, Edit: func(p *Plan) {
		p.edit(dir.File, func(doc *edit.Doc) error {
			doc.Replace([]string{layers.KeyPermissions, layers.KeyDirectories}, map[int][]string{slices.Index(dir.File.Directories, dir.Entry): quoteAll(with)})
			return nil
		})
	}}
}
