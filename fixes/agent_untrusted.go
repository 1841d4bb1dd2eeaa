package fixes

import (
	"permtui/layers"
	"permtui/layers/jsondoc"
)

var agentUntrusted = Check{
	ID:          "agent-untrusted",
	Title:       "A Codex or Kimi Code project file ignored for lack of trust",
	Explanation: `Both agents load a repository's settings only once you trust it. Codex looks for the repository's exact path in your own config.toml: a trusted parent does not count, and a project cannot trust itself.`,
	find:        findUntrustedAgentFiles,
}

func findUntrustedAgentFiles(a *audit) {
	for _, agent := range a.Agents {
		for _, f := range agent.Stack.Files {
			if agent.Ignored[f] == "" || len(f.Values) == 0 {
				continue
			}
			how := "Start kimi here and accept its trust prompt."
			if agent.Stack.Agent == layers.Codex {
				how = "To load it, set trust_level = \"trusted\" under [projects." + jsondoc.Quote(a.Stack.Tilde(a.Stack.TrustedFolder())) +
					"], with the path in full, in " + a.Stack.Tilde(agent.Stack.Home) + "/config.toml."
			}
			a.report(Finding{
				Severity: Warning, File: f, Offset: f.Values[0].Offset, Tag: "HELD",
				Message: agent.Stack.Agent.String() + " ignores this file: " + agent.Ignored[f] + ". " + how,
			})
		}
	}
}
