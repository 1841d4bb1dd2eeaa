package report

import (
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/programs"
)

// reasonJSON takes the type of one agent's causes.
type reasonJSON[Cause resolve.Cause | agent.Cause] struct {
	Decision resolve.Decision `json:"decision"`
	Call     redact.Text      `json:"call"`
	Cause    Cause            `json:"cause"`
	Reason   redact.Text      `json:"reason"`
	Rule     *ruleJSON        `json:"rule,omitempty"`
	NearMiss redact.Text      `json:"nearMiss,omitempty"`
}

type verdictJSON struct {
	Schema int `json:"schema"`
	reasonJSON[resolve.Cause]
	Mode      settings.Mode                      `json:"mode"`
	Refused   redact.Text                        `json:"refused,omitempty"` // why Claude Code does not start
	Sandboxed bool                               `json:"sandboxed"`
	Hooks     []hookJSON                         `json:"hooks"`
	Parts     []reasonJSON[resolve.Cause]        `json:"parts"`
	ByMode    map[settings.Mode]resolve.Decision `json:"byMode"`
	Caveats   []redact.Text                      `json:"caveats"`
	Missed    redact.Text                        `json:"missed,omitempty"`
	Causes    []redact.Text                      `json:"causes,omitempty"`
	Fix       redact.Text                        `json:"fix,omitempty"`
	FixRules  []string                           `json:"fixRules,omitempty"`
	FixRisk   programs.Risk                      `json:"fixRisk,omitzero"`
	NoFix     redact.Text                        `json:"noFix,omitempty"`
}

func answerJSON(a *project.Answer) *verdictJSON {
	shownRule := func(r *resolve.Rule) *ruleJSON {
		shown := ruleOf(a.Stack, r)
		if shown != nil {
			shown.Rule = a.Show(string(shown.Rule))
		}
		return shown
	}
	reason := func(decision resolve.Decision, call redact.Text, why resolve.Reason) reasonJSON[resolve.Cause] {
		return reasonJSON[resolve.Cause]{decision, call, why.Cause, a.Explain(why), shownRule(why.Rule), ""}
	}
	out := &verdictJSON{
		Schema:     schema,
		reasonJSON: reason(a.Verdict.Decision, a.Call.Shown(a.Stack), a.Verdict.Reason),
		Mode:       a.Verdict.Mode,
		Refused:    a.Starts[a.In.Surface].Refusal,
		ByMode:     map[settings.Mode]resolve.Decision{},
		Caveats:    orEmpty(a.Caveats),
		Missed:     a.Missed,
		Causes:     a.Causes,
		Fix:        a.Fix.Label,
		FixRules:   a.RulesToCopy(),
		Sandboxed:  a.Verdict.IsSandboxed(),
		Hooks:      answeredHooksJSON(a),
		FixRisk:    a.Fix.Risk,
		NoFix:      a.NoFix,
		Parts: mapped(a.Verdict.Parts, func(part resolve.Part) reasonJSON[resolve.Cause] {
			shown := reason(part.Decision, a.Show(part.Text), part.Reason)
			shown.NearMiss = a.NearMiss(part)
			return shown
		}),
	}
	for i, mode := range settings.Modes {
		out.ByMode[mode] = a.ByMode[i]
	}
	return out
}

type agentVerdictJSON struct {
	Schema int    `json:"schema"`
	Agent  string `json:"agent"`
	reasonJSON[agent.Cause]
	Mode      redact.Text               `json:"mode"`
	Sandboxed bool                      `json:"sandboxed"`
	Hooks     []hookJSON                `json:"hooks"`
	Parts     []reasonJSON[agent.Cause] `json:"parts"`
	Caveats   []redact.Text             `json:"caveats"`
}

func agentAnswerJSON(a *project.AgentAnswer) agentVerdictJSON {
	reasonOf := func(call redact.Text, why agent.Reason) reasonJSON[agent.Cause] {
		return reasonJSON[agent.Cause]{why.Decision, call, why.Cause, a.Explain(why), agentRuleOf(a.Project, why.Rule), ""}
	}
	return agentVerdictJSON{
		Schema:     schema,
		Agent:      a.Agent.ID(),
		reasonJSON: reasonOf(a.Call.Shown(a.Project), a.Verdict.Reason),
		Mode:       a.Mode,
		Sandboxed:  a.Verdict.IsSandboxed,
		Hooks:      []hookJSON{},
		Parts: mapped(a.Verdict.Parts, func(part agent.Part) reasonJSON[agent.Cause] {
			return reasonOf(a.Show(part.Text), part.Reason)
		}),
		Caveats: orEmpty(a.Verdict.Caveats),
	}
}
