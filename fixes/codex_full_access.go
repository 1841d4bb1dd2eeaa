package fixes

import (
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
)

var codexFullAccess = Check{
	ID:          "codex-full-access",
	Title:       "A repository that grants itself Full Access",
	Explanation: `Unlike Claude Code, Codex lets a trusted project's .codex/config.toml turn the sandbox off and approvals to never, and that beats your own config.toml. Remove the line, or mark the project untrusted.`,
	find: func(a *audit) {
		codex := a.agentOf(layers.Codex)
		for _, f := range codex.Stack.Files {
			for _, value := range f.Values {
				if f.Layer != layers.Project || len(value.Key) > 1 || strings.TrimPrefix(value.Text, ":") != resolve.FullAccess {
					continue
				}
				message := "This repository turns Codex's sandbox off"
				if codex.Ignored[f] != "" || codex.Provisional() {
					message = "Once you trust this repository it turns Codex's sandbox off"
				}
				a.report(Finding{
					Severity: Warning, File: f, Offset: value.Offset, Tag: "FULL ACCESS", kind: value.Name(),
					Message: message + ". Remove " + redact.Show(value.Name()) + " from this file.",
				})
			}
		}
	},
}
