package resolve

import (
	"cmp"
	"path"
	"strings"

	"permtui/layers"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A Status says whether a rule is in effect.
type Status uint8

// The statuses of rules.
const (
	InEffect   Status = iota
	Inert             // it can never match
	Held              // it waits for the folder to be trusted
	PolicyOnly        // policy admits only its own rules
	Lost              // its file is rejected
)

func (s Status) String() string {
	return [...]string{"in effect", "inert", "held", "locked out", "lost"}[s]
}

// A Rule is one entry of a list, with its origin.
type Rule struct {
	rule.Pattern
	*layers.Entry
	File   *layers.File
	Twin   *Rule // an earlier rule of the same file and list that says the same; set by indexing
	Index  int32 // its place in the file's list
	List   layers.List
	Status Status
}

// Shown is the rule's text, ready for display.
func (r *Rule) Shown() string {
	if r.NotText {
		return "(not text)"
	}
	return layers.Show(r.Text)
}

// Working counts a list's rules that are in effect, or will be once the folder is trusted.
func (r *Resolution) Working(list layers.List) (count int) {
	for _, each := range r.Rules[list] {
		if each.Status == InEffect || each.Status == Held {
			count++
		}
	}
	return count
}

// Waits reports whether f's allow rules and directories wait for trust. Unknown
// trust counts as trust, so that a repository never looks safer than it is.
func (r *Resolution) Waits(f *layers.File) bool {
	return r.Stack.Trust == layers.Untrusted && f.FromRepository()
}

// grantStatus is the status of what f permits.
func (r *Resolution) grantStatus(f *layers.File) Status {
	switch {
	case f.State != layers.Loaded:
		return Lost
	case r.Waits(f):
		return Held
	}
	return InEffect
}

func (r *Resolution) listStatus(f *layers.File, list layers.List) Status {
	status := r.grantStatus(f)
	survives := f.Layer == layers.Managed || f.Name == layers.NameFlags && list == layers.Deny
	switch {
	case status != Lost && !survives && r.SwitchedOn(layers.ManagedRulesOnly) != nil:
		return PolicyOnly
	case status == Held && list != layers.Allow:
		return InEffect
	}
	return status
}

func (r *Resolution) mergeList(list layers.List) []*Rule {
	count := 0
	for _, f := range r.Stack.Files {
		count += len(f.Rules[list])
	}
	store, merged := make([]Rule, count), make([]*Rule, 0, count)
	for _, f := range r.Stack.Files {
		status := r.listStatus(f, list)
		for i := range f.Rules[list] {
			next, entry := &store[len(merged)], &f.Rules[list][i]
			*next = Rule{Pattern: r.parse(entry.Text, list), Entry: entry, File: f, Index: int32(i), List: list, Status: status}
			if next.Flaw != rule.Sound && status != Lost {
				next.Status = Inert
			}
			merged = append(merged, next)
		}
	}
	return merged
}

func (r *Resolution) parse(text string, list layers.List) rule.Pattern {
	pattern := rule.Parse(text, list)
	if pattern.Form == rule.Path && pattern.Flaw == rule.Sound && r.Stack.Release < relativeAllowAnchored {
		return rule.Parse(text, layers.Deny)
	}
	return pattern
}

// Draft is the rule that text would be in f, for questions about a rule that is not there yet.
func (r *Resolution) Draft(text string, list layers.List, f *layers.File) *Rule {
	return &Rule{Pattern: r.parse(text, list), Entry: &layers.Entry{Text: text}, File: f, Index: -1, List: list}
}

// SourceDir is the folder that a path rule with one leading slash is measured from in f.
func (r *Resolution) SourceDir(f *layers.File) string {
	switch {
	case f.Layer == layers.User:
		return r.Stack.ConfigDir
	case f.Layer == layers.Flags && f.Format == layers.ClaudeJSON:
		return path.Dir(cmp.Or(f.Path, "/tmp/inline")) // Claude Code keeps inline settings in a temporary file
	}
	return r.Stack.Project
}

// Base is the folder that a path rule is measured from.
func (r *Resolution) Base(of *Rule) string {
	switch anchor, _ := rule.SplitAnchor(of.Spec); anchor {
	case rule.AtRoot:
		return "/"
	case rule.AtHome:
		return r.Stack.Home
	case rule.AtSource:
		return r.SourceDir(of.File)
	}
	return r.Stack.Project
}

// Suspended reports whether auto mode sets an allow rule aside as too broad.
func (r *Rule) Suspended() bool {
	switch {
	case r.List != layers.Allow:
		return false
	case r.Tool == rule.Agent || r.Tool == rule.Monitor:
		return true
	case r.Tool != rule.Bash && r.Tool != rule.PowerShell:
		return false
	case r.Form == rule.WholeTool:
		return true
	}
	return shell.SuspendedInAuto(r.Key, r.Form == rule.Prefix, r.Form == rule.Wildcard)
}

// Words is a command rule's key with its stars as written.
func (r *Rule) Words() string { return strings.ReplaceAll(r.Key, rule.LiteralStar, "*") }
