package report

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// AgentAnswer prints what another agent does with a call.
func (s Style) AgentAnswer(a *view.AgentAnswer) ([]byte, error) {
	if s.Format == JSON {
		return oneLine(agentAnswerJSON(a))
	}
	return s.print(document{
		stack:   a.Project,
		text:    func() []styled.Line { return a.Lines(Width) },
		picture: func(c canvas) []styled.Line { return c.callPicture(a.Project, a.Call, a.Lines(callWidth)) },
		markdown: func(names redact.NameHider) string {
			return "## permtui why\n\n" + (&markdown{names: names}).fenced(a.Lines(Width))
		},
	})
}

func agentRuleOf(stack *layers.Stack, r *agent.Rule) *ruleJSON {
	if r == nil {
		return nil
	}
	return &ruleJSON{
		Rule:      r.Shown(),
		List:      r.List,
		Layer:     r.File.Layer,
		placeJSON: placeOf(stack, r.File, r.Offset),
		Status:    r.Status.String(),
		Risk:      r.Risk(),
	}
}

type agentReasonJSON struct {
	Decision resolve.Decision `json:"decision"`
	Call     string           `json:"call"`
	Cause    agent.Cause      `json:"cause"`
	Reason   string           `json:"reason"`
	Rule     *ruleJSON        `json:"rule,omitempty"`
}

type agentVerdictJSON struct {
	Schema int    `json:"schema"`
	Agent  string `json:"agent"`
	agentReasonJSON
	Mode      string            `json:"mode"`
	Sandboxed bool              `json:"sandboxed"`
	Hooks     []hookJSON        `json:"hooks"`
	Parts     []agentReasonJSON `json:"parts"`
	Caveats   []string          `json:"caveats"`
}

func agentAnswerJSON(a *view.AgentAnswer) agentVerdictJSON {
	reasonOf := func(call string, why agent.Reason) agentReasonJSON {
		return agentReasonJSON{why.Decision, call, why.Cause, a.Explain(why), agentRuleOf(a.Project, why.Rule)}
	}
	return agentVerdictJSON{
		Schema:          schema,
		Agent:           a.Agent.ID(),
		agentReasonJSON: reasonOf(a.Call.Shown(a.Project), a.Verdict.Reason),
		Mode:            a.Mode,
		Sandboxed:       a.Verdict.IsSandboxed,
		Hooks:           []hookJSON{},
		Parts: mapped(a.Verdict.Parts, func(part agent.Part) agentReasonJSON {
			return reasonOf(a.Show(part.Text), part.Reason)
		}),
		Caveats: orEmpty(a.Verdict.Caveats),
	}
}
