package resolve

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/settings"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
)

// MatchingAll returns the first rule of a list, among those that counts accepts, that matches every example of narrow.
// It is a quick lead on which rule to name. What removing narrow would change, only package compare says.
func (r *Resolution) MatchingAll(narrow *Rule, list settings.List, counts func(*Rule) bool) *Rule {
	if len(r.lists[list]) == 0 || narrow.Flaw != rule.Sound || narrow.Negated() {
		return nil
	}
	var first *Rule
	offer := func(wide *Rule) {
		if wide != narrow && (first == nil || wide.before(first)) && counts(wide) && r.matchesAll(wide, narrow) {
			first = wide
		}
	}
	r.offerAlike(narrow, list, offer)
	return first
}

// offerAlike offers the rules of a list that the index finds under a rule's own key.
func (r *Resolution) offerAlike(of *Rule, list settings.List, offer func(*Rule)) {
	switch {
	case of.Form == rule.WholeTool:
		r.findTool(list, of.Key, offer)
		return
	case of.Form == rule.Parameter || of.Form == rule.Path && !r.hasRuleFor(list, of.Tool):
	case of.Form == rule.Path:
		// Only another rule's wildcard matches the * that stays in this path.
		outline := path.Join(strings.ToLower(r.Base(of)), strings.ReplaceAll(of.Key, "**/", ""), "*")
		r.findPath(list, of.Tool, outline, func(wide *Rule, _ string) { offer(wide) })
	default:
		r.findText(list, of.Tool, of.Key, offer)
	}
	r.findTool(list, of.Tool, offer)
}

func (r *Resolution) matchesAll(wide, narrow *Rule) bool {
	// Any word will do that the wide rule does not spell out.
	filler := "_"
	for strings.Contains(wide.Key, filler) {
		filler += "+"
	}
	m := matcher{Resolution: r, counts: func(each *Rule) bool { return each == wide }}
	var misses func(example string) bool
	switch wide.Form {
	case rule.WholeTool:
		return true
	case rule.Parameter:
		return narrow.Form == rule.Parameter && rule.Glob(wide.Key, narrow.Key)
	case rule.Path:
		return !slices.ContainsFunc(narrow.Paths(filler), func(below string) bool {
			return m.spelledPath(wide.List, wide.Tool, path.Join(r.Base(narrow), below)) == nil
		})
	case rule.Domain:
		misses = func(host string) bool { return !wide.MatchesHost(host) }
	default:
		misses = func(text string) bool {
			if wide.Tool == rule.PowerShell {
				return m.anyForm(wide.List, wide.Tool, powershell.FormsOf(text)) == nil
			}
			return m.command(wide.List, wide.Tool, text) == nil
		}
	}
	return !slices.ContainsFunc(narrow.Texts(filler), misses)
}

// RunsBy reports whether an allow rule, with no other to help it, lets a call run in Manual mode.
func (r *Resolution) RunsBy(allow *Rule, call Call) bool {
	// A copy of the whole rule would read its Twin, which another goroutine may be setting.
	only := &Rule{Pattern: allow.Pattern, Entry: allow.Entry, File: allow.File, Index: allow.Index, List: allow.List}
	verdict := r.WithOnly(settings.Allow, []*Rule{only}).Decide(call, Situation{Mode: settings.Manual})
	return verdict.Decision == Allow && slices.Contains(verdict.Rules, only)
}

// MatcherOf returns a function that finds which of some Bash rules matches a simple command as it is written.
func (r *Resolution) MatcherOf(drafts []*Rule) func(command string) *Rule {
	m := r.WithOnly(settings.Deny, drafts).everyRule()
	return func(command string) *Rule { return m.command(settings.Deny, rule.Bash, command) }
}
