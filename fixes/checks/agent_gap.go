package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/rule"
)

var agentGap = fixes.Check{
	ID:    "agent-gap",
	Title: "What Claude Code is denied, and another agent runs unasked",
	Explanation: `
Each agent has its own rules. For each of your denies, this asks every other agent that is configured here about
	a call that Claude Code refuses, and gives the line that would stop it there. It is a note where Codex runs
	the command inside its sandbox.`,
	Find: findAgentGaps,
}

func findAgentGaps(a *fixes.Audit) {
	for _, other := range a.Agents {
		if other.Stack.Configured() && other.Refusal == nil && !other.Provisional() {
			for _, finding := range gapsIn(a, other) {
				a.Report(*finding)
			}
		}
	}
}

func gapsIn(a *fixes.Audit, other *agent.Resolved) (findings []*fixes.Finding) {
	const mostDenies = 200
	denies := a.Rules[settings.Deny]
	for _, deny := range denies[:min(len(denies), mostDenies)] {
		if deny.Status != resolve.InEffect || deny.Negated() || deny.File.Layer == layers.Flags {
			continue
		}
		call := a.Example(deny)
		verdict := other.Decide(call)
		line, where := other.Agent.Guard(other, a.Resolution, deny)
		if line == "" || verdict.Decision != resolve.Allow || !a.Decide(call, resolve.Situation{}).Cause.Refuses() {
			continue
		}
		message := other.Agent.Name() + " runs unasked what these rules deny to Claude Code. Add the lines " + where + "."
		at := slices.IndexFunc(findings, func(f *fixes.Finding) bool { return f.File == deny.File && f.Message == message })
		if at < 0 {
			at = len(findings)
			findings = append(findings, &fixes.Finding{File: deny.File, Offset: deny.Offset, Tag: "ELSEWHERE", Message: message})
			findings[at].Kind = other.Agent.ID() + " " + deny.Tool
		}
		if !verdict.IsSandboxed || call.Tool != rule.Bash {
			findings[at].Severity = fixes.Warning
		}
		evidence := "`" + call.Shown(a.Stack) + "` runs; add " + redact.Show(line)
		findings[at].Items = append(findings[at].Items, fixes.Item{Other: deny.Entry, Why: evidence})
	}
	return findings
}
