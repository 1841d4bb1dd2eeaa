package resolve

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/shell"
)

// A Decision is what happens to a call.
type Decision uint8

// The decisions.
const (
	Allow      Decision = iota
	Classifier          // auto mode's model decides
	Ask
	Deny
)

var decisionFacts = [...]struct {
	id         string
	word       redact.Text
	fate       redact.Text
	strictness int
}{
	Allow:      {"allow", "runs", "runs", 0},
	Classifier: {"classifier", "classifier", "is left to auto mode's classifier", 1},
	Ask:        {"ask", "asks", "asks", 2},
	Deny:       {"deny", "denied", "is denied", 3},
}

func (d Decision) String() string { return decisionFacts[d].id }

// Compare orders decisions from the loosest to the strictest.
func (d Decision) Compare(other Decision) int {
	return decisionFacts[d].strictness - decisionFacts[other].strictness
}

// LooserThan reports whether a call is nearer to running with d.
func (d Decision) LooserThan(other Decision) bool { return d.Compare(other) < 0 }

// Word is the decision for people.
func (d Decision) Word() redact.Text { return decisionFacts[d].word }

// Fate says what becomes of a call, after its name.
func (d Decision) Fate() redact.Text { return decisionFacts[d].fate }

// MarshalText writes the decision's name.
func (d Decision) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// A Reason is a cause with its particulars.
type Reason struct {
	Cause   Cause
	Rule    *Rule       // for the three rule causes and ToolRemoved
	Path    string      // the file concerned, if any
	Family  string      // for Outside: rule.Read or rule.Edit, whichever would have to allow Path
	Blocker redact.Text // for Blocked and BlockedRead: the name of what is on. For ToolRemoved: why a shell is missing
	// Obstacle is what stands in the way, in words that may quote the call.
	Obstacle string
	Place    *Place // of the hook, skill or subagent that is the cause
}

// A Place is a spot in a file.
type Place struct {
	File   *layers.File
	Offset int
}

// Where names a place.
func (r *Resolution) Where(place *Place) redact.Text { return r.Stack.Where(place.File, place.Offset) }

// A Part is one command of a shell call.
type Part struct {
	Text     string
	Decision Decision
	Reason
	Approved bool // the command itself is allowed or read-only, whatever holds for its files

	byRedirect bool           // only a redirect of it is in question
	Command    *shell.Command // as Claude Code reads it in Bash; nil for PowerShell
	Shell      ShellTool
	// Program is the command of either shell, for package programs.
	Program *shell.Command
}

// A Verdict is the decision on a call, and why.
type Verdict struct {
	Decision Decision
	Mode     settings.Mode
	Reason
	Rules     []*Rule // every rule that counted, each once
	Parts     []Part  // set for shell calls
	Placement Placement
	// NotContained says why the sandbox's auto-allow passed the command by, if it did.
	NotContained string
	Unanswered   bool // a prompt, refused because nobody may be asked
	// ComesToPrompt says that a person would be asked, if one were there.
	ComesToPrompt bool
}

// IsSandboxed reports whether the call runs, and inside the sandbox.
func (v *Verdict) IsSandboxed() bool { return v.Decision == Allow && v.Placement == Sandboxed }
