package checks

import (
	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers/redact"
)

var agentDropped = fixes.Check{
	ID:    "agent-dropped",
	Title: "A mistake makes another agent ignore settings",
	Explanation: `
Both agents start as if nothing were wrong. One broken .rules file makes Codex ignore them all, and it skips one
	that is a link. Kimi Code ignores your whole config.toml if it does not parse, and all of its rules if one is
	wrong. This is an error if a deny or ask rule is lost.`,
	Find: findAgentLosses,
}

func findAgentLosses(a *fixes.Audit) {
	for _, other := range a.Agents {
		for _, loss := range other.Losses {
			lost := redact.Text("ignores this")
			if loss.Rules > 0 {
				lost = "ignores " + phrase.Count(loss.Rules, "rule") + " because of a mistake here"
			}
			a.Report(fixes.Finding{
				Severity: fixes.Warning,
				File:     loss.File,
				Offset:   loss.Offset,
				Tag:      "IGNORED",
				Kind:     string(loss.Why),
				Exposes:  loss.Exposes,
				Message:  other.Agent.Name() + " " + lost + ": " + loss.Why + ".",
			})
		}
	}
}
