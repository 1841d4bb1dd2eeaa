package checks

import (
	"permtui/fixes"
	"permtui/layers"
)

var agentRefuses = fixes.Check{
	ID:    "agent-refuses",
	Title: "A mistake keeps Codex or Kimi Code from running",
	Explanation: `
Codex exits on invalid TOML, a value of the wrong type, an unknown sandbox_mode, the retired approval_policy =
	"untrusted" and a top-level profile key. Kimi Code exits on a mistake in a project's or an administrator's file,
	on conflicting flags, and on a mode that an administrator does not allow.
permtui never edits these agents' files. In the app, e opens the line in your editor.`,
	Find: func(a *fixes.Audit) {
		for _, other := range a.Agents {
			if refusal := other.Refusal; refusal != nil {
				a.Report(fixes.Finding{
					Severity: fixes.Error,
					File:     refusal.File,
					Offset:   refusal.Offset,
					Tag:      "CANNOT START",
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
