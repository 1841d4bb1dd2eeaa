package resolve

import (
	"slices"
	"strings"

	"permtui/layers/settings"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
)

// A listIndex finds the rules of one file's list that match something.
// It holds no folder, so it serves wherever Claude Code is started.
type listIndex struct {
	tools            rule.Index[*Rule] // rules for a whole tool, and parameter rules, by tool name
	specifiers       []*specifierIndex
	exceptions       []*Rule // the path rules that start with !
	exceptionsByPath rule.Index[*Rule]
	spansPipe        bool // some rule holds a pipe
}

// A specifierIndex holds the rules of one tool, and for paths of one anchor.
type specifierIndex struct {
	tool   string
	anchor rule.Anchor
	rule.Index[*Rule]
}

// indexRules indexes every rule that can match, in effect or not: the checks
// also ask about rules that are held or lost.
func indexRules(rules []*Rule) *listIndex {
	x := &listIndex{}
	for _, next := range rules {
		if next.Flaw == rule.Sound {
			x.add(next)
		}
	}
	return x
}

func (x *listIndex) indexFor(of *Rule) *specifierIndex {
	for _, index := range x.specifiers {
		if index.anchor == of.Anchor && index.tool == of.Tool {
			return index
		}
	}
	index := &specifierIndex{tool: of.Tool, anchor: of.Anchor}
	x.specifiers = append(x.specifiers, index)
	return index
}

func (x *listIndex) add(next *Rule) {
	isTwin := func(earlier *Rule) bool {
		// After an exception, a repeated path rule closes the hole again.
		if earlier.meansTheSameAs(next) && (next.Form != rule.Path || x.exceptions == nil) {
			next.Twin = earlier
		}
		return next.Twin != nil
	}
	switch {
	case next.Negated():
		x.exceptions = append(x.exceptions, next)
		x.exceptionsByPath.Add(next.Outline(), rule.Whole, next, func(*Rule) bool { return false })
	case next.Form == rule.WholeTool:
		x.tools.Add(next.Key, rule.Whole, next, isTwin)
	case next.Form == rule.Parameter:
		x.tools.Add(next.Tool, rule.Whole, next, isTwin)
	case next.Form == rule.Path:
		x.indexFor(next).Add(next.Outline(), rule.Whole, next, isTwin)
	default:
		x.spansPipe = x.spansPipe || strings.Contains(next.Key, "|")
		extent := rule.Whole
		if next.Form == rule.Prefix {
			extent = rule.FirstWords
		}
		x.indexFor(next).Add(next.Key, extent, next, isTwin)
	}
}

// meansTheSameAs reports whether two rules of one index differ in spelling alone.
func (r *Rule) meansTheSameAs(other *Rule) bool {
	switch {
	case r.Form != other.Form || r.Key != other.Key:
		return false
	case r.Form == rule.WholeTool && rule.PathFamily(r.Tool) != "":
		return r.Spec == other.Spec // Write(*) stays in the project, and Write does not
	case r.Tool == rule.PowerShell && r.List == settings.Allow:
		return powershell.FileNamedBy(r.Spec) == powershell.FileNamedBy(other.Spec) // npm.cmd needs a rule of its own
	}
	return r.List == settings.Allow || r.CountsAsExact() == other.CountsAsExact()
}

// CountsAsExact reports whether Claude Code tries a Bash rule in its first, exact pass.
func (r *Rule) CountsAsExact() bool {
	return r.Tool == rule.Bash && (r.Form == rule.Exact || r.Form == rule.Prefix && strings.HasSuffix(r.Spec, ":*"))
}

// findText offers the rules of a tool whose key matches a command, name or host.
func (r *Resolution) findText(list settings.List, tool, text string, found func(*Rule)) {
	for _, own := range r.lists[list] {
		for _, index := range own.specifiers {
			if index.tool == tool {
				index.Find(text, found)
			}
		}
	}
}

// findPath offers the rules that may cover a lower-case absolute path, each with the part below its anchor.
func (r *Resolution) findPath(list settings.List, family, lower string, found func(candidate *Rule, below string)) {
	for _, own := range r.lists[list] {
		for _, index := range own.specifiers {
			if index.tool != family {
				continue
			}
			r.belowBases(lower, index.anchor, list, own.File, func(below string) {
				index.Find(below, func(candidate *Rule) { found(candidate, below) })
			})
		}
	}
}

// PathBelow cuts a folder, in any case, off a lower-case path.
func PathBelow(lower, dir string) (below string, inside bool) {
	rest, inside := strings.CutPrefix(lower, strings.ToLower(strings.TrimSuffix(dir, "/")))
	if !inside {
		return "", false
	}
	return strings.CutPrefix(rest, "/")
}

// findTool offers the rules for a whole tool, and the parameter rules, that match its name.
func (r *Resolution) findTool(list settings.List, name string, found func(*Rule)) {
	for _, own := range r.lists[list] {
		own.tools.Find(name, found)
	}
}

// hasRuleFor reports whether a list has a rule with a specifier for tool.
func (r *Resolution) hasRuleFor(list settings.List, tool string) bool {
	for _, own := range r.lists[list] {
		for _, index := range own.specifiers {
			if index.tool == tool {
				return true
			}
		}
	}
	return false
}

func (r *Resolution) hasExceptions(list settings.List) bool {
	return slices.ContainsFunc(r.lists[list], func(own *FileList) bool { return own.exceptions != nil })
}

func (r *Resolution) hasRuleAcrossPipe(list settings.List) bool {
	for _, own := range r.lists[list] {
		if own.spansPipe {
			return true
		}
	}
	return false
}

// isExcepted reports whether a later ! rule takes a path below its anchor away from a rule.
// Among allow rules they reach across files.
func (r *Resolution) isExcepted(of *Rule, below string, isFolder bool) (excepted bool) {
	if of.Anchor != rule.AtCurrent {
		return false
	}
	for _, own := range r.lists[of.List] {
		sameFile := own.File == of.File
		if excepted || !sameFile && (of.List != settings.Allow || own.Status != InEffect) {
			continue
		}
		own.exceptionsByPath.Find(below, func(exception *Rule) {
			if !excepted && exception.Tool == of.Tool && of.before(exception) {
				excepted = !r.leftOut(exception) && exception.Selects(below, isFolder)
			}
		})
	}
	return excepted
}

// Exceptions returns the path rules of a list that start with !.
func (r *Resolution) Exceptions(list settings.List) (exceptions []*Rule) {
	for _, own := range r.lists[list] {
		exceptions = append(exceptions, own.exceptions...)
	}
	return exceptions
}
