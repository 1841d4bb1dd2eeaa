// Package resolvetest replays recorded cases and makes up new ones.
package resolvetest

import (
	"testing"

	"permtui/layers/layerstest"
	"permtui/resolve"
)

// Replay resolves a case and reports each answer that differs from the recorded one.
func Replay(t *testing.T, c layerstest.Case) (calls, misses int) {
	t.Helper()
	r := resolve.New(c.LayOut(t).Load())
	surface := resolve.Headless
	if c.Surface == "terminal" {
		surface = resolve.Terminal
	}
	if got := r.Starts[surface].Mode.Value(); c.Mode != "" && got != c.Mode {
		t.Errorf("%s (%s): starts in %s, recorded %s", c.ID, c.Claude, got, c.Mode)
	}
	for _, recorded := range c.Calls {
		call := resolve.NewCall(recorded.Tool, recorded.Input)
		verdict := r.Decide(call, resolve.Situation{Surface: resolve.Headless})
		calls++
		if verdict.Decision.String() != recorded.Decision {
			misses++
			t.Errorf("%s: %q: recorded %s, got %s: %s",
				c.ID, call.Typed(), recorded.Decision, verdict.Decision, r.Explain(call, verdict.Reason))
		}
	}
	return calls, misses
}
