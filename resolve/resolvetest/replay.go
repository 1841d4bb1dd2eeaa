// Package resolvetest replays recorded cases and makes up new ones.
package resolvetest

import (
	"strings"
	"testing"

	"permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/hooks"
	"permtui/resolve/rule"
)

// Replay resolves a case and reports each answer that differs from the recorded one.
func Replay(t *testing.T, c layerstest.Case) (calls, misses int) {
	t.Helper()
	world := c.LayOut(t)
	r := resolve.New(world.Load())
	if got := r.Starts[surfaceOf(c)].Mode.Value(); c.Mode != "" && got != c.Mode {
		t.Errorf("%s (%s): starts in %s, recorded %s", c.ID, c.Claude, got, c.Mode)
	}
	if refusal := string(r.Starts[surfaceOf(c)].Refusal); c.Refused && refusal == "" {
		t.Errorf("%s (%s): starts, but was recorded to refuse", c.ID, c.Claude)
	}
	for _, answer := range Answers(world) {
		calls++
		if answer.Got != answer.Recorded {
			misses++
			t.Errorf("%s: %q: recorded %s, got %s: %s", c.ID, answer.Call.Typed(),
				answer.Recorded, answer.Got, advise.Explain(r, answer.Call, answer.Verdict.Reason))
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

// Answers decides a case's calls in order, as one conversation.
func Answers(world *layerstest.World) (answers []Answer) {
	c := world.Case
	r := resolve.New(world.Load())
	in := resolve.Situation{Surface: surfaceOf(c), FirstCommand: true, OnThisMachine: true}
	if c.Skill != "" {
		in.Skill = r.Skill(c.Skill)
	}
	if c.Subagent != "" {
		in.Subagent = r.Subagent(c.Subagent)
	}
	for _, recorded := range c.Calls {
		call := resolve.NewCall(recorded.Tool, recorded.Input)
		heard := in
		if c.Hooked {
			heard = RunHooks(world, r, call, in)
		}
		verdict := r.Decide(call, heard)
		answers = append(answers, Answer{
			Call:     call,
			Verdict:  verdict,
			Recorded: outcome(recorded.Decision, recorded.Sandboxed),
			Got:      outcome(verdict.Decision.String(), verdict.IsSandboxed()),
		})
		if call.Tool == rule.Skill && recorded.Decision == resolve.Allow.String() {
			in.Skill = r.Skill(strings.Fields(call.Subject)[0])
		}
		if call.Tool == rule.Bash && recorded.Decision == resolve.Allow.String() {
			in.FirstCommand = false
		}
	}
	return answers
}

func surfaceOf(c layerstest.Case) resolve.Surface {
	if c.Surface == "terminal" {
		return resolve.Terminal
	}
	return resolve.Headless
}

func outcome(decision string, sandboxed bool) string {
	if sandboxed {
		return decision + " in the sandbox"
	}
	return decision
}

// RunHooks runs a world's hooks for a call, and returns the situation with their answers.
func RunHooks(
	world *layerstest.World,
	r *resolve.Resolution,
	call resolve.Call,
	in resolve.Situation,
) resolve.Situation {
	for _, event := range hooks.Events {
		round := hooks.Due(r, event, call, in)
		in = round.Answered(world.Run(round.Jobs))
	}
	return in
}
