package layerstest

import "fmt"

// What a transcript records of some ways to settle a call.
const (
	AllowedByHook       = `"permissionDecision":{"decision":"accept","source":"hook","reasonType":"hook"}`
	DeniedByRule        = `"permissionDecision":{"decision":"reject","source":"config","reasonType":"rule"}`
	BlockedByClassifier = `"toolDenialKind":"automode-blocked"`
	FailedInSandbox     = `"sandboxed":true,"permissionDecision":{"source":"config","reasonType":"other"}`
)

// Settled adds a shell call whose result is an error, with one of those.
func (t *Transcript) Settled(command, fields string) *Transcript {
	t.Attempt(command)
	const form = `"message":{"content":[{"tool_use_id":"toolu_%s_%d","type":"tool_result","is_error":true}]},%s`
	t.record("user", fmt.Sprintf(form, t.ID, t.calls, fields))
	return t
}
