package resolve

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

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
	m.findTool(list, call.Tool, func(candidate *Rule) {
		if candidate.Form == rule.WholeTool || call.matchesParameter(candidate.Key) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// command matches one spelling of a command or name. With exactOnly, wildcards do not count.
func (m matcher) command(list layers.List, tool, text string, exactOnly bool) *Rule {
	s := search{counts: m.counts}
	text = rule.Literal(text)
	spaced := rule.SingleSpaced(text)
	m.findText(list, tool, text, func(candidate *Rule) {
		if !exactOnly || candidate.CountsAsExact() && candidate.Key == text {
			s.offer(candidate)
		}
	})
	if exactOnly || s.first != nil {
		return m.result(&s)
	}
	if spaced != text {
		m.findText(list, tool, spaced, func(candidate *Rule) {
			if candidate.Form != rule.Exact {
				s.offer(candidate)
			}
		})
	}
	if fed, found := strings.CutPrefix(spaced, "xargs "); found && (list != layers.Allow || shell.SafeUnderXargs(fed)) {
		m.findText(list, tool, fed, func(candidate *Rule) {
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
	m.findText(list, rule.WebFetch, host, func(candidate *Rule) {
		if candidate.MatchesHost(host) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// path matches an absolute path. A deny or ask needs the path or its link
// target to match; an allow needs both.
func (m matcher) path(list layers.List, family, p string) *Rule {
	if !m.hasRuleFor(list, family) {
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
	s := search{counts: m.counts}
	m.findPath(list, family, strings.ToLower(p), func(candidate *Rule, below string) {
		if m.covers(candidate, below) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// covers reports whether a path rule selects a path below its anchor, or a folder that it lies in.
func (r *Resolution) covers(by *Rule, below string) bool {
	isFolder := false
	for below != "." && below != "" {
		if by.Selects(below, isFolder) && !r.excepted(by, below, isFolder) {
			return true
		}
		below, isFolder = path.Dir(below), true
	}
	return false
}

func (r *Resolution) excepted(by *Rule, below string, isFolder bool) bool {
	excepted := false
	r.exceptionsTo(by, func(exception *Rule) {
		excepted = excepted || by.before(exception) && exception.Selects(below, isFolder)
	})
	return excepted
}
