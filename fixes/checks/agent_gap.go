package checks

import (
	"fmt"
	"slices"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

var agentGap = fixes.Check{
	ID:    "agent-gap",
	Title: "Another agent runs what you deny to Claude Code",
	Explanation: `
Each agent has its own rules. For each of your deny rules, permtui tries a call on the other agents that are set up
	here, and gives the line that would stop it. This is only a note if Codex runs the command in its sandbox.
The line for Kimi Code denies any command that contains its text, so the one for curl also denies cat curly.ts.`,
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
	if len(denies) > mostDenies {
		name := other.Agent.Name()
		finding := unchecked(*denies[mostDenies].Place(),
			redact.Sprintf("permtui tries only the first %d deny rules on %s.", mostDenies, name))
		finding.Kind = fmt.Sprintf("Only the first %d denies are tried on %s.", mostDenies, name) // as marks store it
		a.Report(finding)
	}
	for _, deny := range denies[:min(len(denies), mostDenies)] {
		if deny.Status != resolve.InEffect || deny.Negated() || deny.File.Layer == layers.Flags {
			continue
		}
		example := naturalForBoth(a, other, compare.MatchingCall(a.Resolution, deny))
		findings = withGap(findings, a, other, deny, example)
		if deny.Tool == rule.Read && deny.Form == rule.Path {
			findings = withGap(findings, a, other, deny, resolve.ShellCall("cat "+shell.Quote(example.Subject)))
		}
	}
	return findings
}

// naturalForBoth is the natural form of a call, where neither agent decides that differently.
func naturalForBoth(a *fixes.Audit, other *agent.Resolved, call resolve.Call) resolve.Call {
	natural := compare.DecidedAlike(a.Resolution, call, resolve.Situation{})
	if natural != call && other.Decide(natural).Reason != other.Decide(call).Reason {
		return call
	}
	return natural
}

// withGap adds a call that a deny rule stops and the other agent runs to the finding for its file, if it is one.
func withGap(
	findings []*fixes.Finding, a *fixes.Audit, other *agent.Resolved, deny *resolve.Rule, call resolve.Call,
) []*fixes.Finding {
	verdict := other.Decide(call)
	line, where := other.Agent.DenyLine(other, a.Resolution, deny, call)
	if line == "" || verdict.Decision != resolve.Allow || !a.Decide(call, resolve.Situation{}).Cause.Refuses() {
		return findings
	}
	message := "These deny rules do not stop " + other.Agent.Name() + ". To stop it too, add the suggested lines " +
		where + "."
	at := slices.IndexFunc(findings, func(f *fixes.Finding) bool { return f.File == deny.File && f.Message == message })
	if at < 0 {
		at = len(findings)
		findings = append(findings, &fixes.Finding{
			File: deny.File, Offset: deny.Offset, Tag: "CLAUDE ONLY", Message: message,
			Kind: other.Agent.ID() + " " + deny.Tool, HasLinesToCopy: true,
		})
	}
	if !verdict.IsSandboxed || call.Tool != rule.Bash {
		findings[at].Severity = fixes.Warning
	}
	why := "`" + call.Shown(a.Stack) + "` runs without asking"
	findings[at].Items = append(findings[at].Items, fixes.Item{Other: deny.Entry, Why: why, Rewrites: []string{line}})
	return findings
}
