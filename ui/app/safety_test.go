package app

import (
	"maps"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
)

func TestTextPastedAsKeysChangesNothing(t *testing.T) {
	t.Parallel()
	prose := []string{
		"why does it keep asking? yes, really!\n", "you may fix it by deleting the line, ready?!",
		"First, run `git diff` in your repo.\ny\n",
	}
	// These are all commands, so only their pace gives them away.
	commands := []string{"by", "fy!", "]dy!", "y", "gr", "i", "s3", "w5ay", "]aBash(x)\ny!"}
	for gap, texts := range map[time.Duration][]string{0: append(commands, prose...), 2 * time.Millisecond: commands,
		20 * time.Millisecond: prose} {
		for _, text := range texts {
			for _, consent := range []host.Consent{none, all} {
				for _, lead := range []string{"", "]", "F 2"} {
					if len(text) == 1 {
						text += "es" // a lone key is typing
					}
					w := ignoredBypass(t)
					before := w.Snapshot()
					d := start(t, w, consent).hit(lead).stream(text, gap)
					if !maps.Equal(w.Snapshot(), before) || w.Exists(w.StateDir()) || d.project.Stack.Consent != consent {
						t.Fatalf("%q after %q, a key every %s, changed something:\n%s", text, lead, gap, d.View())
					}
				}
			}
		}
	}
}

func TestAKeyTypedAfterAPasteWorks(t *testing.T) {
	t.Parallel()
	w := ignoredBypass(t)
	d := start(t, w, all).hit("F 2").stream("yes please", 0).sees("looked like pasted text")
	d.hit("y").sees("Written")
	if !strings.Contains(w.Text(Local), `"default"`) {
		t.Errorf("got %s", w.Text(Local))
	}
}

func TestNothingIsWrittenUnlessAChangedLineIsInView(t *testing.T) {
	t.Parallel()
	written := 0
	for _, width := range []int{20, 30, 45, 80} {
		for height := 3; height <= 24; height++ {
			w := ignoredBypass(t)
			before, d := w.Text(Local), start(t, w, all)
			d.send(tea.WindowSizeMsg{Width: width, Height: height})
			screen := d.hit("F 2").View()
			d.hit("y")
			if w.Text(Local) == before {
				continue
			}
			written++
			if !strings.Contains(screen, "3 - ") {
				t.Errorf("at %dx%d, y writes with this in view:\n%s", width, height, screen)
			}
		}
	}
	if written < 20 {
		t.Errorf("y writes at only %d sizes", written)
	}
}

func TestCtrlZSuspendsEvenWhileTyping(t *testing.T) {
	t.Parallel()
	for _, lead := range []string{"", "] ]", "w"} {
		_, command := start(t, With(t, nil), all).hit(lead).Update(tea.KeyMsg{Type: tea.KeyCtrlZ})
		if command == nil || command() != tea.Suspend() {
			t.Errorf("after %q it does not suspend", lead)
		}
	}
}
