package checks

import (
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve/agent"
)

var codexFullAccess = fixes.Check{
	ID:    "codex-full-access",
	Title: "A repository that gives Codex Full Access",
	Explanation: `
Unlike Claude Code, Codex lets a trusted project's .codex/config.toml turn off both the sandbox and approvals, and
	that overrides your own config.toml. Remove the line, or mark the project untrusted.`,
	Topics: []fixes.TopicLink{{Topic: fixes.OtherAgentsReach}},
	Find: func(a *fixes.Audit) {
		codex := a.Agent(agent.Codex{})
		if codex == nil {
			return
		}
		for _, f := range codex.Stack.Files {
			for _, value := range f.Values {
				if f.Layer != layers.Project || len(value.Key) > 1 || strings.TrimPrefix(value.Text, ":") != agent.FullAccess {
					continue
				}
				message := redact.Text("This repository turns Codex's sandbox off")
				if codex.Ignored[f] != "" || codex.Provisional() {
					message = "Once you trust this repository, it turns Codex's sandbox off"
				}
				a.Report(fixes.Finding{
					Severity: fixes.Warning,
					File:     f,
					Offset:   value.Offset,
					Tag:      "FULL ACCESS",
					Kind:     string(value.Name()),
					Message:  message + ". Remove " + value.Name() + " from this file.",
				})
			}
		}
	},
}
