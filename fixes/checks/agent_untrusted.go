package checks

import "permtui/fixes"

var agentUntrusted = fixes.Check{
	ID:    "agent-untrusted",
	Title: "A Codex or Kimi Code project file ignored for lack of trust",
	Explanation: `
Both agents load a repository's settings only once you trust it. Codex looks for the repository's exact path
	in your own config.toml: a trusted parent does not count, and a project cannot trust itself.`,
	Find: findUntrustedAgentFiles,
}

func findUntrustedAgentFiles(a *fixes.Audit) {
	for _, other := range a.Agents {
		for _, f := range other.Stack.Files {
			if other.Ignored[f] == "" || len(f.Values) == 0 {
				continue
			}
			how := other.Agent.HowToTrust(a.Stack, other.Stack)
			a.Report(fixes.Finding{
				Severity: fixes.Warning,
				File:     f,
				Offset:   f.Values[0].Offset,
				Tag:      "HELD",
				Message:  other.Agent.Name() + " ignores this file: " + other.Ignored[f] + ". " + how,
			})
		}
	}
}
