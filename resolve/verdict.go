package resolve

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve/shell"
)

// A Decision is what happens to a call.
type Decision uint8

// The decisions, most permissive first.
const (
	Allow      Decision = iota
	Classifier          // auto mode's model decides
	Ask
	Deny
)

func (d Decision) String() string { return [...]string{"allow", "classifier", "ask", "deny"}[d] }

// Word is the decision for people.
func (d Decision) Word() string { return [...]string{"runs", "review", "asks", "denied"}[d] }

// MarshalText writes the decision's name.
func (d Decision) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// A Cause is the step of Claude Code's chain that settles a call or a part of it.
type Cause uint8

// The causes. Those up to ByMode let a call run.
const (
	AllowRule Cause = iota
	ReadOnly
	InsideRead
	FreeTool
	DocsSite
	Assignment
	ByMode

	HostSyntax // it would run, but an SDK host must approve this syntax
	NoRule
	Redirects
	Outside
	Unfollowed
	Unchecked
	Compound
	Background
	PlanHolds
	Protected
	AskRule
	NeedsPerson
	BlockedRead
	Critical

	DenyRule
	ToolRemoved
	Blocked
)

var causeIDs = [...]string{
	"allow-rule", "read-only", "inside-read", "free-tool", "docs-site", "assignment", "mode",
	"host-syntax", "no-rule", "redirect", "outside", "unfollowed", "unchecked", "compound", "background", "plan", "protected-path",
	"ask-rule", "needs-person", "blocked-read", "critical-removal", "deny-rule", "tool-removed", "blocked",
}

// MarshalText writes the cause's id.
func (c Cause) MarshalText() ([]byte, error) { return []byte(causeIDs[c]), nil }

// Runs reports whether the cause lets a call through.
func (c Cause) Runs() bool { return c <= ByMode }

// A Reason is a cause with its particulars.
type Reason struct {
	Cause  Cause
	Rule   *Rule  // for the three rule causes and ToolRemoved
	Path   string // the file concerned, if any
	Detail string
}

// A Part is one command of a shell call.
type Part struct {
	Text     string
	Decision Decision
	Reason
	Approved bool // the command itself is allowed or read-only, whatever holds for its files

	command *shell.Command
}

// A Verdict is the decision on a call, and why.
type Verdict struct {
	Decision Decision
	Mode     layers.Mode
	Reason
	Rules      []*Rule // every rule that had a say
	Parts      []Part  // set for shell calls
	Unanswered bool    // a prompt, refused because nobody may be asked
}

// Explain puts a reason into words, ready for display.
func (r *Resolution) Explain(call Call, reason Reason) string {
	return r.ExplainFor(redact.PartsOf(call.Subject), reason)
}

// ExplainFor is Explain for a caller that already has [redact.PartsOf] the call.
func (r *Resolution) ExplainFor(show func(string) string, reason Reason) string {
	file, detail := show(r.Stack.Short(reason.Path)), show(reason.Detail)
	switch reason.Cause {
	case AllowRule, AskRule, DenyRule:
		return reason.Rule.List.String() + " rule " + r.citeFor(show, reason.Rule)
	case ToolRemoved:
		if reason.Rule == nil {
			return "the launch flags leave this tool out"
		}
		return "the whole tool is denied by " + r.Cite(reason.Rule)
	case ReadOnly:
		return "built in: a read-only command"
	case InsideRead:
		return "built in: reading in a working directory"
	case FreeTool:
		return "built in: this tool needs no approval"
	case DocsSite:
		return "built in: a known documentation site"
	case Assignment:
		return "built in: it only sets a variable"
	case ByMode:
		return "the mode approves it"
	case NoRule:
		return "no allow rule matches" + detail
	case HostSyntax:
		return "it needs no rule in a terminal, but here the app must approve a command with " + detail
	case Redirects:
		return "it writes " + file + ", and no Edit rule allows that"
	case Outside:
		return file + " is outside the working directories"
	case Unchecked:
		return "it cannot be checked before it runs: " + detail
	case Background:
		return "& keeps it running in the background"
	case PlanHolds:
		return "plan mode holds it until the plan is approved"
	case Protected:
		return file + " is a protected path, which no rule lifts"
	case NeedsPerson:
		return "this tool is a question to you"
	case Critical:
		return "a critical removal (" + detail + "), which no rule or mode lifts"
	case Blocked, BlockedRead:
		return detail + " is on"
	}
	return detail
}

// Cite names a rule and its place.
func (r *Resolution) Cite(of *Rule) string { return r.citeFor(redact.Show, of) }

// citeFor masks what the rule has in common with a call that holds a credential.
func (r *Resolution) citeFor(show func(string) string, of *Rule) string {
	return show(of.Shown()) + " (" + r.Stack.Where(of.File, of.Offset) + ")"
}
