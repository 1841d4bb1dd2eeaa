package resolve

import (
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
)

// A search keeps the first rule, in file order, that passes its tests.
type search struct {
	counts func(*Rule) bool
	first  *Rule
}

func (s *search) offer(candidate *Rule) {
	if s.counts(candidate) && s.wouldPrefer(candidate) {
		s.first = candidate
	}
}

func (s *search) wouldPrefer(candidate *Rule) bool {
	return s.first == nil || candidate.before(s.first)
}

func (r *Rule) before(other *Rule) bool {
	if r.File.Layer != other.File.Layer {
		return r.File.Layer.WeakerThan(other.File.Layer)
	}
	return r.Index < other.Index
}

// A matcher answers which rule of a list matches, among those that count.
type matcher struct {
	*Resolution
	counts  func(*Rule) bool
	matched *[]*Rule // if set, collects every rule that is found
}

// everyRule is the matcher for which all rules count, in effect or not.
func (r *Resolution) everyRule() matcher {
	return matcher{Resolution: r, counts: func(*Rule) bool { return true }}
}

// only narrows the rules that count.
func (m matcher) only(also func(*Rule) bool) matcher {
	counts := m.counts
	m.counts = func(r *Rule) bool { return counts(r) && also(r) }
	return m
}

func (m matcher) result(s *search) *Rule {
	if s.first != nil && m.matched != nil && !slices.Contains(*m.matched, s.first) {
		*m.matched = append(*m.matched, s.first)
	}
	return s.first
}

func (m matcher) tool(list settings.List, call *Call) *Rule {
	s := search{counts: m.counts}
	m.findTool(list, call.Tool, func(candidate *Rule) {
		if candidate.Form == rule.WholeTool || call.matchesParameter(candidate.Key) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// exactCommand is Claude Code's first pass over a command, in which wildcards do not count.
func (m matcher) exactCommand(list settings.List, text string) *Rule {
	if !m.hasRuleFor(list, rule.Bash) {
		return nil
	}
	s := search{counts: m.counts}
	text = rule.Literal(text)
	m.findText(list, rule.Bash, text, func(candidate *Rule) {
		if candidate.CountsAsExact() && candidate.Key == text {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// command matches one spelling of a command or name.
func (m matcher) command(list settings.List, tool, text string) *Rule {
	if !m.hasRuleFor(list, tool) {
		return nil
	}
	s := search{counts: m.counts}
	find := func(text string, mayMatch func(*Rule) bool) {
		m.findText(list, tool, text, func(candidate *Rule) {
			if mayMatch(candidate) && !m.isClimbedOutOf(candidate, text) {
				s.offer(candidate)
			}
		})
	}
	text = rule.Literal(text)
	find(text, func(*Rule) bool { return true })
	if s.first != nil {
		return m.result(&s)
	}
	spaced := rule.SingleSpaced(text)
	if spaced != text {
		find(spaced, func(candidate *Rule) bool { return candidate.Form != rule.Exact })
	}
	fed, underXargs := strings.CutPrefix(spaced, "xargs ")
	if underXargs && tool != rule.PowerShell && (list != settings.Allow || m.Shell().SafeUnderXargs(fed)) {
		find(fed, func(candidate *Rule) bool {
			return candidate.Form == rule.Prefix || strings.HasSuffix(candidate.Key, "*")
		})
	}
	return m.result(&s)
}

func (r *Resolution) isClimbedOutOf(candidate *Rule, command string) bool {
	isWildAllow := candidate.Form == rule.Wildcard && candidate.List == settings.Allow && candidate.Tool == rule.Bash
	return isWildAllow && r.Shell().ClimbsOut(candidate.Key, command)
}

// AllowWrittenFor returns the first allow rule that matches a spelling of a command, in effect or not.
func (r *Resolution) AllowWrittenFor(in ShellTool, spellings ...string) *Rule {
	if in == PowerShellTool {
		spellings = powershell.FormsOf(spellings[0])
	}
	return r.everyRule().anyForm(settings.Allow, string(in), spellings)
}

func (m matcher) anyForm(list settings.List, tool string, forms []string) *Rule {
	for _, form := range forms {
		if found := m.command(list, tool, form); found != nil {
			return found
		}
	}
	return nil
}

// denyOrAsk finds such a rule for any spelling of a command. The cause runs if there is none.
func (m matcher) denyOrAsk(tool string, forms ...string) Reason {
	if denied := m.anyForm(settings.Deny, tool, forms); denied != nil {
		return Reason{Cause: DenyRule, Rule: denied}
	}
	if asked := m.anyForm(settings.Ask, tool, forms); asked != nil {
		return Reason{Cause: AskRule, Rule: asked}
	}
	return Reason{}
}

func (m matcher) host(list settings.List, host string) *Rule {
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
func (m matcher) path(list settings.List, family, p string) *Rule {
	if !m.hasRuleFor(list, family) {
		return nil
	}
	found := m.spelledPath(list, family, p)
	if (found == nil) == (list == settings.Allow) {
		return found
	}
	target := p
	if m.isOnWindows() && list != settings.Allow {
		target = host.Opened(m.Stack.Project, p)
	}
	if target = m.target(target); target != p {
		return m.spelledPath(list, family, target)
	}
	return found
}

func (m matcher) spelledPath(list settings.List, family, p string) *Rule {
	s := search{counts: m.counts}
	m.findPath(list, family, strings.ToLower(p), func(candidate *Rule, below string) {
		// An allow needs its anchor spelt in the right case. Recorded: "case of an anchor".
		isBelowAnchor := list != settings.Allow || host.Within(p, m.Base(candidate))
		if isBelowAnchor && s.wouldPrefer(candidate) && m.covers(candidate, below) {
			s.offer(candidate)
		}
	})
	return m.result(&s)
}

// CoversPath reports whether a path rule covers an absolute path as it is spelt.
func (r *Resolution) CoversPath(of *Rule, p string) (covers bool) {
	r.belowBases(strings.ToLower(p), of.Anchor, of.List, of.File, func(below string) {
		covers = covers || r.covers(of, below)
	})
	return covers
}

// covers reports whether a path rule covers a path below its anchor, despite the exceptions after it.
func (r *Resolution) covers(of *Rule, below string) bool {
	return of.Covers(below, func(name string, isFolder bool) bool { return r.isExcepted(of, name, isFolder) })
}

// MatchesPath reports whether the list and family of a rule have any rule in effect for p.
// Unlike [matcher.spelledPath], it need not find which comes first.
func (r *Resolution) MatchesPath(like *Rule, p string) (matches bool) {
	r.findPath(like.List, like.Tool, strings.ToLower(p), func(candidate *Rule, below string) {
		matches = matches || r.Counts(candidate) && r.covers(candidate, below)
	})
	return matches
}

// MatchesHost reports whether a list has a WebFetch rule in effect for a host.
func (r *Resolution) MatchesHost(list settings.List, host string) bool {
	return matcher{Resolution: r, counts: r.Counts}.host(list, host) != nil
}
