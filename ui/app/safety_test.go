package app

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/ui/report"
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
	d.hit("y").sees("Saved")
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
			d.sized(width, height)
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

func TestAYHeldSinceBeforeThePreviewWritesNothing(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Allowing("Bash(make *)")})
	before := w.Snapshot()
	d := start(t, w, all).hit("]")
	d.now = d.now.Add(time.Second)
	_, working := d.Update(runeKey('d'))
	d.typeKey(runeKey('y')) // y goes down during "Working it out…"
	d.run(working)
	d.stream("yyyyyyyyyy", 40*time.Millisecond) // the keyboard's first delay, then 25 repeats a second
	if !maps.Equal(before, w.Snapshot()) {
		t.Error("a y held since before the preview opened wrote")
	}
}

func TestNoHookRunsUnseen(t *testing.T) {
	t.Parallel()
	var hooks []string
	for i := range 20 {
		hooks = append(hooks, fmt.Sprintf(`{"type":"command","command":": > ran%d; true"}`, i))
	}
	w := With(t, Files{Shared: `{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[` + strings.Join(hooks, ",") + `]}]}}`})
	d := start(t, w, all).hit("] ] make enter x")
	seen := d.View() + d.hit("end").View()
	d.hit("y")
	for i := range 20 {
		if name := fmt.Sprintf("ran%d", i); d.Exists(Project+"/"+name) && !strings.Contains(seen, name+";") {
			t.Errorf("%s ran unseen", name)
		}
	}
}

func TestWideningTheWindowShowsNoHookByItself(t *testing.T) {
	t.Parallel()
	var hooks []string
	for i := range 20 {
		hooks = append(hooks, fmt.Sprintf(`{"type":"command","command":": > ran%d; : %s"}`, i, strings.Repeat("word ", 14)))
	}
	w := With(t, Files{Shared: `{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[` + strings.Join(hooks, ",") + `]}]}}`})
	d := start(t, w, all).hit("] ] make enter x").sized(40, 12)
	seen := d.View()
	for range 8 {
		seen += d.hit("pgdown").View()
	}
	seen += d.hit("<").sized(120, 12).View()
	if strings.Contains(seen, "ran19;") {
		t.Fatal("the last hook was in view, so this tests nothing")
	}
	d.hit("y").sees("Scroll down to see every command")
	if d.Exists(Project + "/ran19") {
		t.Error("a hook ran unseen")
	}
}

var svgText = regexp.MustCompile(`>([^<]+)</text>`)

func TestAWrappedOrCutNameIsHiddenInAPicture(t *testing.T) {
	t.Parallel()
	const name, home = "bartholomew", "/home/bartholomew"
	cut, wrapped := false, false
	for pad := 0; pad < 80; pad += 3 {
		path := "/mnt/" + strings.Repeat("x", pad) + home + "/notes/and/a/long/way/further/down/the/tree/of/folders/todo.txt"
		w := Case{Env: map[string]string{"USER": name}, Files: Files{Local: Allowing("Bash(tool " + path + ")")}}.LayOut(t)
		d := start(t, w, all).hit("] ]").paste("tool " + path)
		words := func(svg []byte, _ error) (text string) {
			for _, m := range svgText.FindAllSubmatch(svg, -1) {
				text += string(m[1]) + "\n"
			}
			return text
		}
		style := report.Style{Format: report.SVG}
		if text := words(style.Project(d.project)); !cut && strings.Contains(text, name[:9]) {
			cut = true
			t.Errorf("report picture, pad %d: %q", pad, regexp.MustCompile(`.*barth.*\n.*`).FindString(text))
		}
		if text := words(style.Answer(d.why.answer)); !wrapped && strings.Contains(strings.ReplaceAll(text, "\n", ""), name) {
			wrapped = true
			t.Errorf("why picture, pad %d: %q", pad, regexp.MustCompile(`.*home/b.*\n.*\n.*`).FindAllString(text, -1))
		}
	}
}

func TestACopiedAnswerHidesTheName(t *testing.T) {
	t.Parallel()
	w := Case{Env: map[string]string{"USER": "bartholomew"}}.LayOut(t)
	d := start(t, w, all).hit("] ]").paste("/home/bartholomew/bin/build --all").hit("enter s").sees("user name and any").hit("1")
	if strings.Contains(d.copied, "bartholomew") {
		t.Error(d.copied)
	}
}
