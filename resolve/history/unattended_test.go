package history_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/history"
)

func TestUnattended(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		// The call that was made in bypass counts too, since the run has a mode of its own.
		"-p":                                "10 0 [3 Bash(npm test *) 2 Bash(make check *) 1 Bash(cargo build *) 1 Bash(git push *) 1 Bash(make lint *) 1 python3 … 1 touch …]",
		"-p --dangerously-skip-permissions": "1 0 [1 Bash(git push *)]",
		"-p --permission-mode auto":         "1 9 [1 Bash(git push *)]",
		"-p --tools Read":                   "13 0 [13 Bash]",
	} {
		r, calls := past(t)
		stack := *r.Stack
		stack.Launch, _ = layers.ParseLaunch(strings.Fields(flags))
		run := history.Summarize(resolve.New(&stack), calls).Unattended
		var groups []string
		for _, g := range run.Groups {
			groups = append(groups, fmt.Sprint(g.Count, " ", g.Label))
		}
		if got := fmt.Sprint(run.Refused, run.Reviewed, groups); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", flags, got, want)
		}
	}
}
