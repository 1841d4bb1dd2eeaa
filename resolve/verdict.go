package resolve

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
	"permtui/resolve/sandbox"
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
	id, word, fate string
	strictness     int
}{
	Allow:      {"allow", "runs", "runs", 0},
	Classifier: {"classifier", "review", "goes to review", 1},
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
func (d Decision) Word() string { return decisionFacts[d].word }

// Fate says what becomes of a call, after its name.
func (d Decision) Fate() string { return decisionFacts[d].fate }

// MarshalText writes the decision's name.
func (d Decision) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// A Reason is a cause with its particulars.
type Reason struct {
	Cause  Cause
	Rule   *Rule  // for the three rule causes and ToolRemoved
	Path   string // the file concerned, if any
	Family string // for Outside: rule.Read or rule.Edit, whichever would have to allow Path
	Guard  string // for Blocked and BlockedRead: the name of what is on
	// Obstacle is what stands in the way, in words that may quote the call.
	Obstacle string
	Place    *Place // of the hook, skill or subagent that is the cause
}

// A Place is a spot in a file.
type Place struct {
	File   *layers.File
	Offset int
}

// Where names a place, ready for display.
func (r *Resolution) Where(place *Place) string { return r.Stack.Where(place.File, place.Offset) }

// A Part is one command of a shell call.
type Part struct {
	Text     string
	Decision Decision
	Reason
	Approved bool // the command itself is allowed or read-only, whatever holds for its files

	byRedirect bool           // only a redirect of it is in question
	Command    *shell.Command // nil for PowerShell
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
}

// Explain puts a reason into words, ready for display.
func (r *Resolution) Explain(call Call, reason Reason) string {
	return r.ExplainFor(redact.PartsOf(call.Subject), reason)
}

// ExplainFor is Explain for a caller that already has [redact.PartsOf] the call.
func (r *Resolution) ExplainFor(show func(string) string, reason Reason) string {
	file := show(r.Stack.Short(reason.Path))
	obstacle := show(reason.Obstacle)
	switch reason.Cause {
	case AllowRule, AskRule, SkillAskRule, DenyRule:
		return reason.Rule.List.String() + " rule " + r.CiteFor(show, reason.Rule)
	case ToolRemoved:
		if reason.Place != nil && reason.Place.File.Path == "" {
			return "the subagent does not have this tool"
		}
		if reason.Place != nil {
			return "the subagent does not have this tool (" + r.Where(reason.Place) + ")"
		}
		if reason.Rule == nil {
			return "the launch flags leave this tool out"
		}
		return "the whole tool is denied by " + r.Cite(reason.Rule)
	case ReadOnly:
		return "built in: a read-only command"
	case InsideRead:
		return "built in: reading in a working directory"
	case OwnFolder:
		return "built in: Claude Code keeps its own notes there"
	case FreeTool:
		return "built in: this tool needs no approval"
	case DocsSite:
		return "built in: a known documentation site"
	case Assignment:
		return "built in: it only sets a variable"
	case ByMode:
		return "the mode approves it"
	case BySandbox:
		return "the sandbox's auto-allow approves it" + r.citeSetting(r.Sandbox.AutoAllow)
	case LeavesSandbox:
		return "it asks to go beyond the sandbox, which takes a rule for each of its commands"
	case SkillGrants:
		return "the skill brings its own rules or hooks (" + r.Stack.NameOf(reason.Place.File) + ")"
	case HookAllows:
		return "a hook approves it (" + r.Where(reason.Place) + ")"
	case HookAsks:
		return "a hook demands a prompt (" + r.Where(reason.Place) + ")"
	case HookDenies:
		return "a hook refuses it (" + r.Where(reason.Place) + ")"
	case NoRule:
		if obstacle != "" {
			return "no allow rule matches, and " + obstacle
		}
		return "no allow rule matches"
	case HostSyntax:
		return "it needs no rule in a terminal, but here the app must approve a command with " + obstacle
	case Redirects:
		return "it writes " + file + ", and no Edit rule allows that"
	case Outside:
		return file + " is outside the working directories"
	case Unchecked:
		return "it cannot be checked before it runs: " + obstacle
	case Background:
		return "& keeps it running in the background"
	case PlanHolds:
		return "plan mode holds it until the plan is approved"
	case Protected:
		return file + " is a protected path, which no rule lifts"
	case NeedsPerson:
		return "this tool is a question to you"
	case Critical:
		return "a critical removal (" + obstacle + "), which no rule or mode lifts"
	case Blocked, BlockedRead:
		return reason.Guard + " is on"
	}
	return obstacle
}

func (r *Resolution) citeSetting(setting sandbox.Setting) string {
	if setting.File == nil {
		return " (the default before " + release.SandboxAutoAllowOptIn.String() + ")"
	}
	return " (" + r.Stack.Where(setting.File, setting.Offset) + ")"
}

// IsSandboxed reports whether the call runs, and inside the sandbox.
func (v *Verdict) IsSandboxed() bool { return v.Decision == Allow && v.Placement == Sandboxed }

// Cite names a rule and its place.
func (r *Resolution) Cite(of *Rule) string { return r.CiteFor(redact.Show, of) }

// CiteFor masks what the rule has in common with a call that holds a credential.
func (r *Resolution) CiteFor(show func(string) string, of *Rule) string {
	return show(of.Shown()) + " (" + r.Stack.Where(of.File, of.Offset) + ")"
}
