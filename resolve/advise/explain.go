package advise

import (
	"cmp"

	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/sandbox"
)

// Explain puts a reason into a clause that can follow "because".
func Explain(r *resolve.Resolution, call resolve.Call, reason resolve.Reason) redact.Text {
	return ExplainFor(r, redact.PartsOf(call.Subject), reason)
}

// ExplainFor is Explain for a caller that already has [redact.PartsOf] the call.
func ExplainFor(r *resolve.Resolution, show func(string) redact.Text, reason resolve.Reason) redact.Text {
	file := show(string(r.Stack.Short(reason.Path)))
	obstacle := show(reason.Obstacle)
	switch reason.Cause {
	case resolve.AllowRule, resolve.AskRule, resolve.SkillAskRule, resolve.DenyRule:
		return "the " + redact.Name(reason.Rule.List) + " rule " + CiteFor(r, show, reason.Rule) + " matches"
	case resolve.ToolRemoved:
		return whyToolIsMissing(r, reason)
	case resolve.ReadOnly:
		return "Claude Code takes it for a read-only command"
	case resolve.InsideRead:
		return "Claude may always read in a working directory"
	case resolve.OwnFolder:
		return "Claude Code keeps its own notes there"
	case resolve.FreeTool:
		return "this tool never needs approval"
	case resolve.DocsSite:
		return "it is a documentation site that Claude Code trusts"
	case resolve.Assignment:
		return "it only sets a variable"
	case resolve.ByMode:
		return "the mode approves it"
	case resolve.BySandbox:
		return "the sandbox's auto-allow approves it" + citeSetting(r, r.Sandbox.AutoAllow)
	case resolve.LeavesSandbox:
		return "it asks to run outside the sandbox, where each of its commands needs an allow rule"
	case resolve.SkillGrants:
		return "the skill brings its own rules or hooks (" + r.Stack.NameOf(reason.Place.File) + ")"
	case resolve.HookAllows:
		return "a hook approves it (" + r.Where(reason.Place) + ")"
	case resolve.HookAsks:
		return "a hook wants you to be asked (" + r.Where(reason.Place) + ")"
	case resolve.HookDenies:
		return "a hook denies it (" + r.Where(reason.Place) + ")"
	case resolve.NoRule:
		if obstacle != "" {
			return "no allow rule matches, and " + obstacle
		}
		return "no allow rule matches"
	case resolve.HostSyntax:
		return "it needs no rule in a terminal, but here the app must approve a command with " + obstacle
	case resolve.Redirects:
		return cmp.Or(obstacle, "it writes "+file+", and no Edit rule allows that")
	case resolve.Outside:
		return file + " is outside the working directories"
	case resolve.Unchecked:
		return "it cannot be checked before it runs: " + obstacle
	case resolve.Background:
		return "& keeps it running in the background"
	case resolve.PlanHolds:
		return "Plan mode holds it back until you approve the plan"
	case resolve.Protected:
		return file + " " + cmp.Or(r.WhyAmbiguous(reason.Path), "is a protected path") + ", which no allow rule overrides"
	case resolve.NetworkShare:
		return file + " is on a network share, which no allow rule overrides"
	case resolve.NeedsPerson:
		return cmp.Or(obstacle, "this tool is there to ask you a question")
	case resolve.Critical:
		return "it may remove something critical (" + obstacle + "), which no rule or mode can allow"
	case resolve.Blocked, resolve.BlockedRead:
		return cmp.Or(obstacle, reason.Blocker+" is on")
	}
	return obstacle
}

func whyToolIsMissing(r *resolve.Resolution, reason resolve.Reason) redact.Text {
	switch {
	case reason.Place != nil && reason.Place.File.Path == "":
		return "the subagent does not have this tool"
	case reason.Place != nil:
		return "the subagent does not have this tool (" + r.Where(reason.Place) + ")"
	case reason.Rule == nil:
		return cmp.Or(reason.Blocker, "the launch flags leave this tool out")
	}
	return "the whole tool is denied by " + Cite(r, reason.Rule)
}

// Danger is a clause on why permtui would not recommend an allow rule with this risk. It is empty if it would.
func Danger(risk programs.Risk) redact.Text {
	switch {
	case risk.Has(programs.RunsAnything):
		return "it can run any code"
	case risk.Has(programs.Destroys):
		return "it can destroy data"
	case risk.Has(programs.Publishes):
		return "it can publish or send data"
	case risk.Has(programs.Installs):
		return "it can install any package"
	case risk.Dangerous():
		return "permtui does not know what it does"
	}
	return ""
}

func citeSetting(r *resolve.Resolution, setting sandbox.Setting) redact.Text {
	if setting.File == nil {
		return " (the default before " + redact.Name(release.SandboxAutoAllowOptIn) + ")"
	}
	return " (" + r.Stack.Where(setting.File, setting.Offset) + ")"
}

// Cite names a rule and its place.
func Cite(r *resolve.Resolution, of *resolve.Rule) redact.Text { return CiteFor(r, redact.Show, of) }

// CiteFor masks what the rule has in common with a call that holds a credential.
func CiteFor(r *resolve.Resolution, show func(string) redact.Text, of *resolve.Rule) redact.Text {
	return show(string(of.Shown())) + " (" + r.Stack.Where(of.File, of.Offset) + ")"
}
