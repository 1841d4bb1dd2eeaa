package resolve

import (
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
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
	*settings.Entry
	File *layers.File
	// Twin is an earlier rule of the same file and list that says the same.
	Twin   *Rule
	Index  int // its place in the file's list
	List   settings.List
	Status Status

	release release.Version // the one that reads it
}

// Shown is the rule's text.
func (r *Rule) Shown() redact.Text {
	if r.NotText {
		return "(not text)"
	}
	return redact.Show(r.Text)
}

// Working counts a list's rules that are in effect, or will be once the folder is trusted.
func (r *Resolution) Working(list settings.List) (count int) {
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

func (r *Resolution) listStatus(f *layers.File, list settings.List) Status {
	status := r.grantStatus(f)
	survives := f.Layer == layers.Managed || f.FromArguments && list == settings.Deny
	switch {
	case status != Lost && !survives && r.SwitchedOn(settings.ManagedRulesOnly) != nil:
		return PolicyOnly
	case status == Held && list != settings.Allow:
		return InEffect
	}
	return status
}

// StatusOnceAdded is the status of a new rule in f, which is made if it is not there.
func (r *Resolution) StatusOnceAdded(f *layers.File, list settings.List) Status {
	made := *f
	made.State = layers.Loaded
	return r.listStatus(&made, list)
}

// Counts reports whether a rule counts in some mode.
func (r *Resolution) Counts(of *Rule) bool { return of.Status == InEffect && !r.leftOut(of) }

// leftOut reports whether [Resolution.Without] has taken the rule away.
func (r *Resolution) leftOut(of *Rule) bool { return r.isLeftOut != nil && r.isLeftOut(of) }

func (r *Resolution) parse(text string, list settings.List) rule.Pattern {
	pattern := rule.Parse(text, list)
	if pattern.Form == rule.Path && pattern.Flaw == rule.Sound && r.Stack.Release < release.RelativeAllowAnchored {
		list = settings.Deny
		pattern = rule.Parse(text, list)
	}
	if r.Stack.OS == host.Windows {
		return pattern.OnWindows(text, list)
	}
	return pattern
}

// Draft is the rule that text would be at the end of f's list, for questions about a rule that is not there yet.
func (r *Resolution) Draft(text string, list settings.List, f *layers.File) *Rule {
	end := len(f.Rules[list])
	return r.newRule(&settings.Entry{Text: text}, list, f, end)
}

func (r *Resolution) newRule(entry *settings.Entry, list settings.List, f *layers.File, index int) *Rule {
	pattern := r.parse(entry.Text, list)
	return &Rule{Pattern: pattern, Entry: entry, File: f, Index: index, List: list, release: r.Stack.Release}
}

// Suspended reports whether auto mode sets an allow rule aside as too broad.
func (r *Rule) Suspended() bool {
	switch {
	case r.List != settings.Allow:
		return false
	case r.Tool == rule.Agent || r.Tool == rule.Monitor:
		return true
	case !rule.IsShell(r.Tool):
		return false
	case r.Form == rule.WholeTool, r.Tool == rule.PowerShell && powershell.IsBroad(r.Key, r.Form != rule.Exact):
		return true
	case r.Tool == rule.PowerShell && strings.HasPrefix(r.Key, "& "):
		return r.Form != rule.Exact && shell.FactsIn(r.release).IsBroadPrefix(strings.TrimRight(r.Key[len("& "):], " *"))
	case r.Form == rule.Wildcard:
		return shell.FactsIn(r.release).IsBroadWildcard(r.Key)
	case r.Form == rule.Prefix:
		return shell.FactsIn(r.release).IsBroadPrefix(r.Key)
	}
	return shell.FactsIn(r.release).IsBroadCommand(r.Key)
}

// Words is a command rule's key with its stars as written.
func (r *Rule) Words() string {
	words := strings.ReplaceAll(r.Key, rule.LiteralStar, "*")
	if r.Tool == rule.PowerShell && len(words) <= len(r.Spec) && strings.EqualFold(words, r.Spec[:len(words)]) {
		return r.Spec[:len(words)] // the key is in lower case
	}
	return words
}

// Risk is the worst that the rule admits, or for a deny or ask stops.
func (r *Rule) Risk() programs.Risk { return programs.OfRule(&r.Pattern) }

// Place is where the rule is written.
func (r *Rule) Place() *Place { return &Place{r.File, r.Offset} }
