package checks

import (
	"permtui/fixes"
	"permtui/layers/redact"
)

var agentReplacedValue = fixes.Check{
	ID:    "agent-replaced-value",
	Title: "An administrator overrides Codex or Kimi Code",
	Explanation: `
An administrator's requirements.toml lists the values that Codex allows. Codex replaces any other sandbox mode with
	read-only, and any other value with the first one that is allowed. Kimi Code does the same only in an editor.`,
	Find: func(a *fixes.Audit) {
		for _, other := range a.Agents {
			for _, choice := range other.Choices {
				if source := choice.Source; choice.Replaced != "" && source.Value != nil && other.Refusal == nil {
					a.Report(fixes.Finding{
						Severity: fixes.Warning,
						File:     source.File,
						Offset:   source.Offset,
						Tag:      "OVERRIDDEN",
						Kind:     string(choice.Name),
						Message: redact.Sprintf("%s uses %s instead, because %s. Change %s to match, or remove it.",
							other.Agent.Name(), choice.Value, choice.Why, source.Name()),
					})
				}
			}
		}
	},
}
