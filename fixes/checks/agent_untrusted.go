package checks

import (
	"permtui/fixes"
	"permtui/layers"
)

var agentUntrusted = fixes.Check{
	ID:    "agent-untrusted",
	Title: "Codex or Kimi Code does not trust this project",
	Explanation: `
Both agents load a repository's settings only once you trust it. Codex looks for the repository's exact path
	in your own config.toml: a trusted parent does not count, and a project cannot trust itself.`,
	Find: findUntrustedAgentFiles,
}

func findUntrustedAgentFiles(a *fixes.Audit) {
	for _, other := range a.Agents {
		if other.Refusal != nil { // the file that grants trust may be the broken one
			continue
		}
		for _, f := range other.Stack.Files {
			if other.Ignored[f] == "" || f.Layer != layers.Project || len(f.Values)+len(f.Policy.Rules) == 0 {
				continue
			}
			offset := 0
			if f.Values != nil {
				offset = f.Values[0].Offset
			}
			how := other.Agent.HowToTrust(a.Stack, other.Stack)
			a.Report(fixes.Finding{
				Severity: fixes.Warning,
				File:     f,
				Offset:   offset,
				Tag:      "NOT TRUSTED",
				Message:  other.Agent.Name() + " ignores this file: " + other.Ignored[f] + ". " + how,
			})
		}
	}
}
