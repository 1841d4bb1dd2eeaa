package resolve_test

import (
	"cmp"
	"os"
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
			calls = calls + asked
			misses = misses + missed
		}
	}
	t.Logf("%d of %d calls agree", calls-misses, calls)
}

// The gaps are recorded calls that permtui is known to get wrong. One that it gets right must move to the
// conformance cases, so that the file can only shrink.
func TestTheKnownGapsAreStillWrong(t *testing.T) {
	t.Parallel()
	const most = 6
	gaps := 0
	for _, c := range layerstest.Recorded(t, "../gaps.jsonl") {
		r := resolve.New(c.LayOut(t).Load())
		for _, answer := range resolvetest.Answers(r, c) {
			if answer.Agrees() {
				t.Errorf("%s: %q is now right: move it to testdata/conformance, and lower the bound", c.ID, answer.Call.Typed())
			}
			gaps++
		}
	}
	if gaps != most {
		t.Errorf("there are %d gaps, and the bound is %d", gaps, most)
	}
}
