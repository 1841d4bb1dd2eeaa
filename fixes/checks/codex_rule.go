package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
)

var codexRule = fixes.Check{
	ID:    "codex-rule",
	Title: "A Codex rule that does not do what it seems to",
	Explanation: `
Each item of a pattern is one whole word, so ["go test"] and ["cargo", "*"] match nothing.
Codex applies rules only to a line of plain words. A line with a redirect, variable, wildcard or comment gets past
	them and runs. That is only a note if it runs in the sandbox.
An allow rule skips the prompt, and also runs the command outside the sandbox. That is a warning if the command can
	run any code, install, destroy or publish.`,
	Topics: []fixes.TopicLink{{Topic: fixes.OtherAgentsReach, If: isWarningOrError}},
	Find:   func(a *fixes.Audit) { reportAgentRules(a, agent.Codex{}, judgeCodexRule) },
}

func judgeCodexRule(codex *agent.Resolved, r *agent.Rule) ruleFault {
	if r.Status != resolve.InEffect {
		return ruleFault{}
	}
	switch words := r.Words(); {
	case slices.Contains(words, "*"):
		return neverMatches(r, "* is not a wildcard here. Leave it out, since any words may follow a pattern")
	case strings.Contains(words[0], " "):
		return neverMatches(r, "write each word as an item of its own")
	case r.List == settings.Allow:
		return judgeCodexAllow(codex, r)
	}
	const redirect = " 2>&1"
	verdict := codex.Decide(resolve.ShellCall(r.Example() + redirect))
	if verdict.Decision != resolve.Allow {
		return ruleFault{}
	}
	severity, where := fixes.Warning, redact.Text("with no sandbox")
	if verdict.IsSandboxed {
		severity, where = fixes.Note, "in the sandbox"
	}
	const remedy = `. A prompt rule for ["/bin/bash", "-lc"] catches every such line`
	summary := "misses a line with a redirect, which then runs " + where + remedy
	return ruleFault{severity, "HAS GAPS", summary, "it misses `" + r.ShownExample() + redirect + "`"}
}

func judgeCodexAllow(codex *agent.Resolved, r *agent.Rule) ruleFault {
	verdict := codex.Decide(resolve.ShellCall(r.Example()))
	if verdict.Rule != nil && verdict.Rule.List != settings.Allow {
		why := "`" + r.ShownExample() + "` is decided otherwise, because " + codex.Explain(verdict.Reason)
		return ruleFault{fixes.Note, "OVERRULED", "loses to a stricter one", why}
	}
	if !codex.HasSandbox() || verdict.Decision != resolve.Allow || verdict.IsSandboxed {
		return ruleFault{}
	}
	const summary = "runs its command outside the sandbox. Without it, the command runs inside"
	why := "`" + r.ShownExample() + "` runs outside the sandbox (" + redact.Name(r.Risk()) + ")"
	fault := ruleFault{fixes.Note, "NO SANDBOX", summary, why}
	if r.Risk().IsKnownDanger() {
		fault.severity = fixes.Warning
	}
	return fault
}
