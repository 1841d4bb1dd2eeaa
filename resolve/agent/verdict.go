package agent

import (
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A Verdict is what another agent does with a call.
type Verdict struct {
	Reason
	Parts       []Part // where the agent judges a line's commands apart
	IsSandboxed bool
	Caveats     []redact.Text
}

// A Reason is a decision and its cause.
type Reason struct {
	Decision resolve.Decision
	Cause    Cause
	Why      redact.Text // empty where Rule says it all
	Rule     *Rule
}

// A Part is one command of a line.
type Part struct {
	Text string // mask it before display
	Reason
}

// A Cause names a kind of reason in JSON. Where Claude Code has the like, it has the same name.
type Cause string

// The causes.
const (
	ByAllowRule Cause = "allow-rule"
	ByAskRule   Cause = "ask-rule"
	ByDenyRule  Cause = "deny-rule"
	ByMode      Cause = "mode"
	BySandbox   Cause = "sandbox"
	NoRule      Cause = "no-rule"
	ReadOnly    Cause = "read-only"
	FreeTool    Cause = "free-tool"
	Dangerous   Cause = "dangerous"
	Protected   Cause = "protected-path"
	Outside     Cause = "outside"
	Escalates   Cause = "leaves-sandbox"
	PlanHolds   Cause = "plan"
	ToolRemoved Cause = "tool-removed"
	NoStart     Cause = "does-not-start"
)

func byRule(r *Rule) Reason {
	return [...]Reason{
		settings.Deny:  {resolve.Deny, ByDenyRule, "", r},
		settings.Ask:   {resolve.Ask, ByAskRule, "", r},
		settings.Allow: {resolve.Allow, ByAllowRule, "", r},
	}[r.List]
}

func because(decision resolve.Decision, cause Cause, why redact.Text) Reason {
	return Reason{Decision: decision, Cause: cause, Why: why}
}

// Decide says what the agent does with a call, which is written as for Claude Code.
func (a *Resolved) Decide(call resolve.Call) Verdict {
	if a.Refusal != nil {
		where := a.project.Where(a.Refusal.File, a.Refusal.Offset)
		return Verdict{Reason: because(resolve.Deny, NoStart, "it does not start ("+where+"): "+a.Refusal.Why)}
	}
	verdict := a.Agent.decide(a, call)
	if a.Provisional() {
		verdict.Caveats = append(verdict.Caveats, "permtui has not read all of its settings, which could change this answer.")
	}
	if slow := a.TooSlow(); slow != nil {
		where := a.project.Where(slow.File, slow.Offset)
		verdict.Caveats = append(verdict.Caveats, "This may be wrong, since the pattern at "+where+" took too long.")
	}
	for _, loss := range a.Losses {
		if loss.Rules > 0 {
			where := a.project.Where(loss.File, loss.Offset)
			verdict.Caveats = append(verdict.Caveats, "Some rules are ignored because of a mistake at "+where+".")
		}
	}
	return verdict
}

// Explain puts a reason into a clause that can follow "because".
func (a *Resolved) Explain(reason Reason) redact.Text {
	if reason.Rule == nil {
		return reason.Why
	}
	rule := reason.Rule
	where := a.project.Where(rule.File, rule.Offset)
	words := "the " + redact.Name(rule.List) + " rule " + rule.Shown() + " (" + where + ") matches"
	if reason.Why != "" {
		words += ", and " + reason.Why
	}
	return words
}
