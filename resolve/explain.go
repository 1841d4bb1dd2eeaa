package resolve

import (
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/resolve/sandbox"
)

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

// Cite names a rule and its place.
func (r *Resolution) Cite(of *Rule) string { return r.CiteFor(redact.Show, of) }

// CiteFor masks what the rule has in common with a call that holds a credential.
func (r *Resolution) CiteFor(show func(string) string, of *Rule) string {
	return show(of.Shown()) + " (" + r.Stack.Where(of.File, of.Offset) + ")"
}
