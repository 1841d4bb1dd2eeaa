package resolve_test

import (
	"cmp"
	"os"
	"testing"

	"permtui/layers/layerstest"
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
