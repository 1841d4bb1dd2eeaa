package checks

import (
	"permtui/fixes"
	"permtui/layers"
)

var agentRefuses = fixes.Check{
	ID:    "agent-refuses",
	Title: "A value that stops Codex or Kimi Code from starting",
	Explanation: `
Codex exits on TOML that does not parse, a key of the wrong kind, an unknown sandbox_mode, the retired
	approval_policy = "untrusted" and a top-level profile key. Kimi Code exits on a mistake in a project's or an
	administrator's file, on flags that exclude each other, and on a mode that policy does not allow.

permtui only reads these agents' files. The finding says what to change; in the app, e opens the line.`,
	Find: func(a *fixes.Audit) {
		for _, other := range a.Agents {
			if refusal := other.Refusal; refusal != nil {
				a.Report(fixes.Finding{
					Severity: fixes.Error,
					File:     refusal.File,
					Offset:   refusal.Offset,
					Tag:      "FATAL",
					Message:  other.Agent.Name() + " does not start: " + refusal.Why + ".",
				})
			}
			for _, f := range other.Stack.AllFiles() {
				if f.State == layers.Unreadable {
					a.Report(fixes.Finding{Severity: fixes.Warning, File: f, Message: rejection(f, f.Faults[0])})
				}
			}
		}
	},
}
