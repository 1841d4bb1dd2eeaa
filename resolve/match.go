package resolve

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A listIndex finds the rules of one list that match something.
type listIndex struct {
	tools      rule.Index[*Rule] // rules for a whole tool, and parameter rules, by tool name
	specifiers map[string]*rule.Index[*Rule]
	exceptions map[*layers.File][]*Rule // the negated path rules, by scope
	piped      bool                     // some rule holds a pipe
	more       *listIndex               // further rules of the same list
}

// indexRules indexes every rule that can match, in effect or not: the checks
// also ask about rules that are held or lost.
func (r *Resolution) indexRules(rules []*Rule) *listIndex {
	x := &listIndex{specifiers: sizedIndexes(rules), exceptions: map[*layers.File][]*Rule{}}
	for _, next := range rules {
		if next.Flaw != rule.Sound {
			continue
		}
		twin := func(earlier *Rule) bool {
			// After an exception, a repeated path rule closes the hole again.
			if earlier.File == next.File && earlier.says(next) && (next.List == layers.Allow || earlier.CountsAsExact() == next.CountsAsExact()) &&
				(next.Form != rule.Path || x.exceptions[next.scope()] == nil) {
				next.Twin = earlier
			}
			return next.Twin != nil
		}
		switch {
		case next.Negated():
			x.exceptions[next.scope()] = append(x.exceptions[next.scope()], next)
		case next.Form == rule.WholeTool:
			x.tools.Add(next.Key, false, next, twin)
		case next.Form == rule.Parameter:
			x.tools.Add(next.Tool, false, next, twin)
		default:
			if x.piped = x.piped || strings.Contains(next.Key, "|"); x.specifiers[next.Tool] == nil {
				x.specifiers[next.Tool] = &rule.Index[*Rule]{}
			}
			x.specifiers[next.Tool].Add(r.indexKey(next), next.Form == rule.Prefix, next, twin)
		}
	}
	return x
}

// sizedIndexes makes room at once for the tools whose rules pile up.
func sizedIndexes(rules []*Rule) map[string]*rule.Index[*Rule] {
	indexes := map[string]*rule.Index[*Rule]{}
	for _, tool := range []string{rule.Bash, rule.Read, rule.Edit} {
		var keys, wildcards int
		for _, each := range rules {
			if each.Tool == tool {
				if keys++; each.Form == rule.Wildcard || each.Form == rule.Path {
					wildcards++
				}
			}
		}
		if keys > 0 {
			indexes[tool] = &rule.Index[*Rule]{}
			indexes[tool].Grow(keys, wildcards)
		}
	}
	return indexes
}

// scope is the file within which an exception works. Among allow rules it reaches across files, and is nil.
func (r *Rule) scope() *layers.File {
	if r.List == layers.Allow {
		return nil
	}
	return r.File
}

// says reports whether two rules of one file are the same rule, however each is spelt.
func (r *Rule) says(other *Rule) bool {
	anchor, _ := rule.SplitAnchor(r.Spec)
	otherAnchor, _ := rule.SplitAnchor(other.Spec)
	return r.Form == other.Form && r.Key == other.Key && (r.Form != rule.Path || anchor == otherAnchor) &&
		(r.Form != rule.WholeTool || r.Spec == other.Spec || rule.PathFamily(r.Tool) == "")
}

func (r *Resolution) indexKey(of *Rule) string {
	if of.Form != rule.Path {
		return of.Key
	}
	return strings.ToLower(strings.TrimSuffix(r.Base(of), "/")) + "/" + of.Outline()
}

func (x *listIndex) find(tool, text string, found func(*Rule)) {
	for ; x != nil; x = x.more {
		if index := x.specifiers[tool]; index != nil {
			index.Find(text, found)
		}
	}
}

func (x *listIndex) findTool(name string, found func(*Rule)) {
	for ; x != nil; x = x.more {
		x.tools.Find(name, found)
	}
}

func (x *listIndex) has(tool string) bool {
	return x != nil && (x.specifiers[tool] != nil || x.more.has(tool))
}

func (x *listIndex) hasPipe() bool { return x != nil && (x.piped || x.more.hasPipe()) }

// A search keeps the first rule, in file order, that passes its tests.
type search struct {
	counts func(*Rule) bool
	first  *Rule
}

func (s *search) offer(candidate *Rule) {
	if s.counts(candidate) && (s.first == nil || candidate.before(s.first)) {
		s.first = candidate
	}
}

func (r *Rule) before(other *Rule) bool {
	if r.File.Layer != other.File.Layer {
		return r.File.Layer < other.File.Layer
	}
	return r.Index < other.Index
}

// A matcher answers which rule of a list matches, among those that count.
type matcher struct {
	*Resolution
	counts  func(*Rule) bool
	matched *[]*Rule // if set, collects every rule that is found
}

// only narrows the rules that count.
func (m matcher) only(also func(*Rule) bool) matcher {
	return matcher{m.Resolution, func(r *Rule) bool { return m.counts(r) && also(r) }, m.matched}
}

func (m matcher) result(s *search) *Rule {
	if s.first != nil && m.matched != nil && !slices.Contains(*m.matched, s.first) {
		*m.matched = append(*m.matched, s.first)
	}
	return s.first
}

func (m matcher) tool(list layers.List, call *Call) *Rule {
	s := search{counts: m.counts}
	m.indexes[list]().findTool(call.Tool, func(candidate *Rule) {
		if candidate.Form == rule.WholeTool || call.matchesParameter(candidate.Key) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// command matches one spelling of a command or name. With exactOnly, wildcards do not count.
func (m matcher) command(list layers.List, tool, text string, exactOnly bool) *Rule {
	s, x := search{counts: m.counts}, m.indexes[list]()
	text = rule.Literal(text)
	spaced := rule.SingleSpaced(text)
	x.find(tool, text, func(candidate *Rule) {
		if !exactOnly || candidate.CountsAsExact() && candidate.Key == text {
			s.offer(candidate)
		}
	})
	if exactOnly || s.first != nil {
		return m.result(&s)
	}
	if spaced != text {
		x.find(tool, spaced, func(candidate *Rule) {
			if candidate.Form != rule.Exact {
				s.offer(candidate)
			}
		})
	}
	if fed, found := strings.CutPrefix(spaced, "xargs "); found && (list != layers.Allow || shell.SafeUnderXargs(fed)) {
		x.find(tool, fed, func(candidate *Rule) {
			if candidate.Form == rule.Prefix || strings.HasSuffix(candidate.Key, "*") {
				s.offer(candidate)
			}
		})
	}
	return m.result(&s)
}

func (m matcher) anyForm(list layers.List, tool string, forms []string) *Rule {
	for _, form := range forms {
		if found := m.command(list, tool, form, false); found != nil {
			return found
		}
	}
	return nil
}

func (m matcher) host(list layers.List, host string) *Rule {
	s := search{counts: m.counts}
	m.indexes[list]().find(rule.WebFetch, host, func(candidate *Rule) {
		if candidate.MatchesHost(host) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// path matches an absolute path. A deny or ask needs the path or its link
// target to match; an allow needs both.
func (m matcher) path(list layers.List, family, p string) *Rule {
	if !m.indexes[list]().has(family) {
		return nil
	}
	found := m.spelledPath(list, family, p)
	if (found == nil) == (list == layers.Allow) {
		return found
	}
	if target := m.target(p); target != p {
		return m.spelledPath(list, family, target)
	}
	return found
}

func (m matcher) spelledPath(list layers.List, family, p string) *Rule {
	s, lower := search{counts: m.counts}, strings.ToLower(p)
	m.indexes[list]().find(family, lower, func(candidate *Rule) {
		if m.CoversPath(candidate, lower) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// CoversPath reports whether a path rule covers a lower-case absolute path, or a folder that it lies in.
func (r *Resolution) CoversPath(by *Rule, lower string) bool {
	var exceptions []*Rule
	if anchor, _ := rule.SplitAnchor(by.Spec); anchor == rule.AtCurrent {
		exceptions = r.indexes[by.List]().exceptions[by.scope()]
	}
	return r.coversBut(by, lower, exceptions)
}

func (r *Resolution) coversBut(by *Rule, lower string, exceptions []*Rule) bool {
	below, inside := strings.CutPrefix(lower, strings.ToLower(strings.TrimSuffix(r.Base(by), "/"))+"/")
	if !inside {
		return false
	}
	for isFolder := false; below != "." && below != ""; below, isFolder = path.Dir(below), true {
		if by.Selects(below, isFolder) && !slices.ContainsFunc(exceptions, func(except *Rule) bool {
			return except.Tool == by.Tool && by.before(except) && except.Selects(below, isFolder)
		}) {
			return true
		}
	}
	return false
}
