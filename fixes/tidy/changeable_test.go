package tidy_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/resolve/history"
)

func TestTheOutcomeIsThatOfReplayingEveryCall(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	commands := []string{
		"go test ./...", "git add a", `git commit -m "$(date)"`, "ls", "cat /etc/hosts", "cd web", "rm -rf a", "tool run",
		"npm test > out", "python3 a.py", "git push", "mkdir a", "A=1 make lint", "(make lint)",
	}
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var changed history.Replay
	for range 12 {
		var past []string
		for range 120 {
			line := pick("", "", "", "", "!") + pick(commands...)
			for range random.IntN(3) {
				line += pick(" && ", " | ", "; ") + pick(commands...)
			}
			past = append(past, line)
		}
		exact := "Bash(" + strings.TrimPrefix(pick(past...), "!") + ")"
		list, p := tidied(t, Files{Local: Allowing(exact, pick("Bash(python3 *)", "Bash(git *)", "Bash(tool run)"))}, past...)
		want := history.Compare(p.Before, p.After(), list.Past)
		if got := list.Outcome(p.Before, p).Replay; got != want {
			t.Errorf("got %+v, want %+v for %q", got, want, past)
		}
		changed.NoLongerAsk += want.NoLongerAsk
		changed.NewlyStopped += want.NewlyStopped
	}
	if changed.NoLongerAsk == 0 || changed.NewlyStopped == 0 {
		t.Errorf("the lists changed too little to tell: %+v", changed)
	}
}
