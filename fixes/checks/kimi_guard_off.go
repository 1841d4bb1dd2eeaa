package checks

import (
	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/rule"
)

var kimiGuardOff = fixes.Check{
	ID:    "kimi-guard-off",
	Title: "Kimi Code's check for dangerous commands is off",
	Explanation: `
Kimi Code asks before rm -rf, a shutdown, a write to a device or a change to git's own files.
	dangerous_command_guard = false, or KIMI_CODE_DANGEROUS_COMMAND_GUARD=false, turns those prompts off.`,
	Find: findKimiGuardOff,
}

func findKimiGuardOff(a *fixes.Audit) {
	kimi := a.Agent(agent.Kimi{})
	if kimi == nil || kimi.DangerCheckOff() == nil || !kimi.Stack.Configured() {
		return
	}
	finding := fixes.Finding{Severity: fixes.Warning, File: kimi.Stack.Files[0], Tag: "CHECK IS OFF"}
	cause := redact.Text("KIMI_CODE_DANGEROUS_COMMAND_GUARD")
	if off := kimi.DangerCheckOff(); off.File != nil {
		finding.File, finding.Offset, cause = off.File, off.Offset, "This setting"
	}
	dangerous := []resolve.Call{resolve.ShellCall("rm -rf build"), {Tool: rule.Write, Subject: ".git/hooks/pre-commit"}}
	for _, call := range dangerous {
		if kimi.Decide(call).Decision == resolve.Allow {
			finding.Message = cause + " switches off Kimi Code's check for dangerous commands, so " + quoted(call.Typed()) +
				" runs without asking."
			a.Report(finding)
			return
		}
	}
}
