// Package fixes finds the settings that do not do what their author thinks, and fixes them.
//
// A [Check] yields each [Finding] with its fixes; package checks holds the checks themselves.
// A [Fix] edits a plan in memory, and [Recommended] is the one policy for which fixes are safe unread.
package fixes

import (
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/resolve/programs"
)

// A CheckID is a check's public name.
type CheckID string

// Shown is the id for display.
func (id CheckID) Shown() redact.Text { return redact.Show(string(id)) }

// A Check looks for one kind of fault.
type Check struct {
	ID    CheckID
	Title redact.Text
	// Explanation is for permtui explain and the docs. A line that starts with a tab goes on with the one above.
	Explanation redact.Text
	Fixes       []FixID // every edit that it may offer
	// Topics says which of the wizard's complaints its findings bear on.
	Topics []TopicLink
	// OfConversation marks a check whose findings are about a running conversation rather than about their file.
	OfConversation bool
	Find           func(*Audit)
}

// Paragraphs is the explanation with each paragraph or list item on one line.
func (c *Check) Paragraphs() redact.Text {
	return redact.TrimSpace(redact.Join(redact.Split(c.Explanation, "\n\t"), " "))
}

// A Severity says how much a finding matters.
type Severity uint8

// The severities, from the least to the worst.
const (
	Note Severity = iota
	Warning
	Error
)

// Severities lists them, worst first.
var Severities = [...]Severity{Error, Warning, Note}

func (s Severity) String() string {
	return [...]string{Note: "note", Warning: "warning", Error: "error"}[s]
}

// ParseSeverity reads a severity's name.
func ParseSeverity(name string) (severity Severity, known bool) {
	for _, severity := range Severities {
		if severity.String() == name {
			return severity, true
		}
	}
	return Note, false
}

// AtLeast reports whether s matters as much as other, or more.
func (s Severity) AtLeast(other Severity) bool { return s >= other }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// An OptIn says what the user must name for a finding's first fix to be taken.
type OptIn uint8

// What must be named. Each asks more of the user than the one before.
const (
	Automatic      OptIn = iota // nothing, if the fix also passes the tests of [Recommended]
	NeedsCheckName              // the check: the fix rests on a guess, or is a matter of taste
	NeedsFixName                // the fix itself: it drops a restriction, or changes what other places rely on
)

// A FixID is a fix's public name within its check.
type FixID string

// Shown is the id for display.
func (id FixID) Shown() redact.Text { return redact.Show(string(id)) }

// The fixes that several checks offer.
const (
	FixRemove  FixID = "remove"
	FixRewrite FixID = "rewrite"
	FixAdd     FixID = "add"
	FixMove    FixID = "move"
	FixMerge   FixID = "merge"
	FixAdvice  FixID = "how"
)

// A Fix is one way to deal with a finding: an edit, or advice where no file can help.
type Fix struct {
	ID    FixID
	Label redact.Text
	Edit  func(*plan.Plan) // nil for advice
	// EditOf is Edit for only some of the finding's items. It is nil where the fix is all or nothing.
	EditOf  func(items []Item) func(*plan.Plan)
	Advice  redact.Text
	Command redact.Text   // for the user to run
	Risk    programs.Risk // of the allow rules that end a prompt
	Rules   []string      // the allow rules that it adds for one call, whole and not masked
}
