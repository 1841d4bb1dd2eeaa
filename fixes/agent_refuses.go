package fixes

import (
	"permtui/layers"
	"permtui/resolve"
)

var agentRefuses = Check{
	ID:    "agent-refuses",
	Title: "A value that stops Codex or Kimi Code from starting",
	Explanation: `Where Claude Code skips a bad file, these agents exit. For Codex that includes TOML that does not parse, an unknown sandbox_mode, the retired approval_policy = "untrusted" and a top-level profile key. For Kimi Code, "default" is not a mode: write manual.

permtui only reads these agents' files. The finding says what to change, and e opens the line.`,
	find: func(a *audit) {
		for _, agent := range a.Agents {
			if refusal := agent.Refusal; refusal != nil {
				a.report(Finding{
					Severity: Error, File: refusal.File, Offset: refusal.Offset, Tag: "FATAL",
					Message: agent.Stack.Agent.String() + " does not start: " + refusal.Why + ".",
				})
			}
			for _, f := range agent.Stack.Files {
				if f.State == layers.Unreadable {
					a.report(Finding{Severity: Warning, File: f, Message: rejection(f, f.Faults[0])})
				}
			}
		}
	},
}

// agentOf returns the resolved stack of one of the other agents.
func (a *audit) agentOf(agent layers.Agent) *resolve.Agent { return a.Agents[agent-layers.Codex] }
