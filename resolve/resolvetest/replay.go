// Package resolvetest replays recorded cases and makes up new ones.
package resolvetest

import (
	"testing"

	"permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/rule"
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
	for _, answer := range Answers(r, c) {
		calls++
		if !answer.Agrees() {
			misses++
			t.Errorf("%s: %q: recorded %s, got %s: %s", c.ID, answer.Call.Typed(),
				answer.Recorded, answer.Got, r.Explain(answer.Call, answer.Verdict.Reason))
		}
	}
	return calls, misses
}

// An Answer is the engine's verdict on a recorded call.
type Answer struct {
	Call          resolve.Call
	Verdict       resolve.Verdict
	Recorded, Got string
}

// Agrees reports whether the engine says what the real program did.
func (a Answer) Agrees() bool { return a.Recorded == a.Got }

// Answers decides a case's calls in order, as one conversation.
func Answers(r *resolve.Resolution, c layerstest.Case) (answers []Answer) {
	in := resolve.Situation{Surface: resolve.Headless, FirstCommand: true}
	for _, recorded := range c.Calls {
		call := resolve.NewCall(recorded.Tool, recorded.Input)
		verdict := r.Decide(call, in)
		answers = append(answers, Answer{call, verdict, recorded.Decision, verdict.Decision.String()})
		if call.Tool == rule.Bash && recorded.Decision == resolve.Allow.String() {
			in.FirstCommand = false
		}
	}
	return answers
}
