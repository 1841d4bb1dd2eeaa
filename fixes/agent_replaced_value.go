package fixes

import "fmt"

var agentReplacedValue = Check{
	ID:          "agent-replaced-value",
	Title:       "A Codex or Kimi Code value that requirements replace",
	Explanation: `An administrator's requirements.toml (Codex) or policy.toml (Kimi Code) lists the allowed values. Any other is replaced: a sandbox mode by read-only, the rest by the first allowed value.`,
	find: func(a *audit) {
		for _, agent := range a.Agents {
			for _, choice := range agent.Choices {
				if source := choice.Source; choice.Replaced != "" && source.Value != nil && agent.Refusal == nil {
					a.report(Finding{
						Severity: Warning, File: source.File, Offset: source.Offset, Tag: "REPLACED", kind: choice.Name,
						Message: fmt.Sprintf("%s uses %s instead, because %s. Change %s to match, or remove it.", agent.Stack.Agent, choice.Value, choice.Why, source.Name()),
					})
				}
			}
		}
	},
}
