package app

import (
	"strings"
	"testing"
	"time"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

func eventful(t *testing.T) *World {
	w := With(t, Files{Project + "/.env": Secret, Shared: Denying("Bash(curl *)")})
	w.Save((&Transcript{ID: "first", Time: time.Now().Add(-72 * time.Hour)}).Prompt(settings.Auto, "go").
		Call("cat .en?", "config", Secret).Call("tail -1 .env", "config", Secret).
		Settled("git push origin fix", BlockedByClassifier).Settled("curl a", DeniedByRule))
	return w
}

func TestOneKeyProtectsAgainstWhatRanWithoutAsking(t *testing.T) {
	t.Parallel()
	d := start(t, eventful(t), all).hit("[").sees("Could have read a secret", "tail -1 .env", "in conversation")
	d.hit("p").sees("[x] Reading secrets in this project")
}

func TestTheClassifiersRefusalBecomesAPrompt(t *testing.T) {
	t.Parallel()
	d := start(t, eventful(t), all).hit("[ tab").sees("Refused by auto mode's classifier", "Refused by a deny rule")
	d.hit("f").sees("Ask me each time", "it can publish or send data").hit("1 y")
	if text := d.Text(Local); !strings.Contains(text, `"ask"`) || !strings.Contains(text, "Bash(git push origin fix)") {
		t.Errorf("it wrote %s", text)
	}
	d.sees("Today, in Auto mode, it asks.")
}

func TestReachMarksARouteThatWasTaken(t *testing.T) {
	t.Parallel()
	d := start(t, eventful(t), all).hit("X").sees("happened   tail -1 .env", "This happened 1 time", "in conversation")
	for _, line := range strings.Split(d.View(), "\n") {
		target, _, _ := strings.Cut(strings.TrimPrefix(line, "│"), "│")
		if strings.Contains(target, "read .env ") != strings.Contains(target, "happened") && strings.HasPrefix(line, "│") {
			t.Errorf("the wrong target is marked: %s", line)
		}
	}
	d.hit("enter enter").sees("▐Why▌", "cat .en?")
}
