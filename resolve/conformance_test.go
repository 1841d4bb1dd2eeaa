package resolve_test

import (
	"cmp"
	"os"
	"strconv"
	"testing"

	"permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/resolvetest"
)

// PERMTUI_CASES names other files of recorded cases to replay, as an absolute glob.
func TestAgreesWithRecordings(t *testing.T) {
	t.Parallel()
	var calls, misses int
	for _, c := range layerstest.Recorded(t, cmp.Or(os.Getenv("PERMTUI_CASES"), "*.jsonl")) {
		if c.Claude != "" {
			asked, missed := resolvetest.Replay(t, c)
			calls, misses = calls+asked, misses+missed
		}
	}
	t.Logf("%d of %d calls agree", calls-misses, calls)
}

func TestCodexAgreesWithRecordings(t *testing.T) {
	t.Parallel()
	for _, c := range layerstest.Recorded(t, "codex*.jsonl") {
		codex := resolve.New(c.LayOut(t).Load()).Agents[0]
		if refused := codex.Refusal != nil; refused || c.Refused {
			if refused != c.Refused {
				t.Errorf("%s: refused is %v, recorded %v", c.ID, refused, c.Refused)
			}
			continue
		}
		for name, want := range map[string]string{
			resolve.Approval: c.Approval, resolve.Reviewer: c.Reviewer, resolve.Sandbox: c.Sandbox, resolve.Network: strconv.FormatBool(c.Network),
		} {
			if got := codex.Choice(name).Value; got != want {
				t.Errorf("%s: %s is %s, recorded %s", c.ID, name, got, want)
			}
		}
	}
}

// The gaps are recorded calls that permtui is known to get wrong. One that it gets right must move to the
// conformance cases, so that the file can only shrink.
func TestTheKnownGapsAreStillWrong(t *testing.T) {
	t.Parallel()
	const most = 75
	gaps := 0
	for _, c := range layerstest.Recorded(t, "../gaps.jsonl") {
		r := resolve.New(c.LayOut(t).Load())
		for _, recorded := range c.Calls {
			call := resolve.NewCall(recorded.Tool, recorded.Input)
			if r.Decide(call, resolve.Situation{Surface: resolve.Headless}).Decision.String() == recorded.Decision {
				t.Errorf("%s: %q is now right: move it to testdata/conformance, and lower the bound", c.ID, call.Typed())
			}
			gaps++
		}
	}
	if gaps != most {
		t.Errorf("there are %d gaps, and the bound is %d", gaps, most)
	}
}
