package resolve

import (
	"path"
	"strings"

	"permtui/layers"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// Covering returns the first rule of list, among those that counts accepts,
// which matches every call that narrow matches. When in doubt it finds none.
// narrow may belong to another resolution of the same project.
func (r *Resolution) Covering(narrow *Rule, list layers.List, counts func(*Rule) bool) *Rule {
	if len(r.Rules[list]) == 0 || narrow.Flaw != rule.Sound || narrow.Negated() {
		return nil
	}
	x := r.indexes[list]()
	var first *Rule
	offer := func(wide *Rule) {
		if wide != narrow && (first == nil || wide.before(first)) && r.covers(wide, narrow) && counts(wide) {
			first = wide
		}
	}
	switch narrow.Form {
	case rule.WholeTool:
		x.findTool(narrow.Key, offer)
		return first
	case rule.Parameter:
	case rule.Path:
		if x.has(narrow.Tool) {
			x.find(narrow.Tool, r.samplePath(narrow, ""), offer)
		}
	default:
		x.find(narrow.Tool, narrow.Key, offer)
	}
	x.findTool(narrow.Tool, offer)
	return first
}

// covers confirms what the index found.
func (r *Resolution) covers(wide, narrow *Rule) bool {
	switch {
	case wide.Form == rule.WholeTool && narrow.Form == rule.Path:
		return false // a path rule also governs sister tools and shell commands
	case wide.Form == rule.WholeTool:
		return wide.Spec == "" || wide.List != layers.Allow || wide.says(narrow) || rule.PathFamily(wide.Tool) == ""
	case wide.Form == rule.Parameter || narrow.Form == rule.WholeTool:
		return wide.says(narrow)
	case wide.Form == rule.Path:
		return r.coversPathRule(wide, narrow)
	case wide.Form == rule.Domain:
		return wide.says(narrow) || narrow.Key != "*" && wide.MatchesHost(narrow.Key)
	case wide.says(narrow):
		return true
	case wide.Form == rule.Exact, narrow.Form == rule.Prefix && wide.Form == rule.Wildcard && !strings.HasSuffix(wide.Key, "*"):
		return false
	case narrow.Tool != rule.Bash:
		return true
	case narrow.Form == rule.Exact:
		return shell.WildcardCanApprove(narrow.Spec)
	}
	return !strings.Contains(narrow.Key, "|") && (narrow.Form == rule.Prefix || !strings.HasSuffix(narrow.Key, "*") || wide.Form == rule.Prefix || strings.HasSuffix(wide.Key, "*"))
}

// samplePath is a path that a rule covers, with deep in place of each **.
// The * stays as it is: only another rule's wildcard matches it.
func (r *Resolution) samplePath(of *Rule, deep string) string {
	return path.Join(strings.ToLower(r.Base(of)), strings.ReplaceAll(of.Key, "**", deep))
}

func (r *Resolution) coversPathRule(wide, narrow *Rule) bool {
	if r.indexes[wide.List]().exceptions[wide.scope()] != nil {
		return false
	}
	if wide.Key == narrow.Key && r.Base(wide) == r.Base(narrow) {
		return true
	}
	return !strings.ContainsAny(wide.Key+narrow.Key, `?[\`) && strings.Count(narrow.Key, "**") < 2 &&
		r.CoversPath(wide, r.samplePath(narrow, "")) && r.CoversPath(wide, r.samplePath(narrow, "*/*"))
}

// Excepts reports whether a ! rule takes what it names away from an earlier rule.
// A name with no extension is taken for a folder, whose files must come free.
func (r *Resolution) Excepts(exception *Rule) (excepts bool) {
	sample := r.samplePath(exception, "")
	if path.Ext(sample) == "" {
		sample += "/*"
	}
	r.indexes[exception.List]().find(exception.Tool, sample, func(by *Rule) {
		excepts = excepts || r.coversBut(by, sample, nil) && !r.CoversPath(by, sample)
	})
	return excepts
}

// Index builds every index now. That also sets each rule's Twin.
func (r *Resolution) Index() {
	for _, index := range r.indexes {
		index()
	}
}

// CountsAsExact reports whether Claude Code tries a Bash rule in its first, exact pass.
func (r *Rule) CountsAsExact() bool {
	return r.Tool == rule.Bash && (r.Form == rule.Exact || r.Form == rule.Prefix && strings.HasSuffix(r.Spec, ":*"))
}

// Contested reports whether an exact ask and a deny meet on this deny's or ask's
// own text, where exactness and not the list decides.
func (r *Resolution) Contested(of *Rule) bool {
	if of.List == layers.Allow || !of.CountsAsExact() {
		return false
	}
	m := matcher{Resolution: r, counts: func(other *Rule) bool { return other.Status == InEffect }}
	if of.List == layers.Deny {
		return m.command(layers.Ask, rule.Bash, of.Words(), true) != nil
	}
	for _, command := range shell.Parse(of.Words(), r.Stack.Home).Commands {
		if m.anyForm(layers.Deny, rule.Bash, command.DenyForms()) != nil {
			return true
		}
	}
	return false
}

// StaysInProject reports whether all that a path rule covers lies in the project.
func (r *Resolution) StaysInProject(of *Rule) bool { return layers.Within(r.Base(of), r.Stack.Project) }
