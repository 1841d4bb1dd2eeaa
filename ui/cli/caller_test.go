package cli_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
)

// Under Claude Code a fix is refused if it loosens, and a bare fix does what it does for a person.
func TestClaudeMayTakeOnlyFixesThatDoNotLoosen(t *testing.T) {
	t.Parallel()
	refusals := 0
	for _, c := range slices.Concat(Recorded(t, "trouble.jsonl"), Recorded(t, "guards.jsonl"), Recorded(t, "reported*.jsonl")) {
		c.Env = map[string]string{"CLAUDECODE": "1"}
		for _, fix := range slices.Compact([]string{"fix ", "fix " + strings.Join(c.Fix, " ")}) {
			w := c.LayOut(t)
			before := w.Snapshot()
			got := permtui(w, fix+" --host --yes --allow-loosening --claude-version "+c.Claude, "")
			isRefused := strings.Contains(got.text, "Claude Code started permtui")
			if isRefused != strings.Contains(got.text, "This lets Claude do more without asking:") {
				t.Errorf("%s: %s: %s", c.ID, fix, got.text)
			}
			if isRefused {
				refusals++
				if got.code != 1 || !maps.Equal(w.Snapshot(), before) {
					t.Errorf("%s: %s exits %d and leaves %v", c.ID, fix, got.code, w.Snapshot())
				}
			}
		}
	}
	if refusals == 0 {
		t.Error("no fix was refused")
	}
}
