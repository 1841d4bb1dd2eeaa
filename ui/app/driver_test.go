package app

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/project"
	"permtui/layers/host"
	"permtui/layers/layerstest"
	"permtui/ui/styled"
)

// A driver plays the user. It runs each command to its end before the next key, so no test sleeps.
type driver struct {
	*Model
	*layerstest.World
	tb      testing.TB
	pressed int
	copied  string
	now     time.Time

	paints       bool // each frame, as a terminal would have it
	slowestFrame time.Duration
}

func start(tb testing.TB, w *layerstest.World, consent host.Consent) *driver {
	tb.Helper()
	request := w.Request()
	request.Consent = consent
	m, err := New(project.Source{Machine: w.Machine, Request: request}, Terminal{Painter: styled.NoColour(), Dir: w.Root})
	layerstest.Must(tb, err)
	d := &driver{Model: m, World: w, tb: tb}
	m.copy = func(text string) { d.copied = text }
	m.clock = clock{
		now:   func() time.Time { return d.now },
		after: func(_ time.Duration, message tea.Msg) tea.Cmd { return func() tea.Msg { return message } },
	}
	return d
}

func (d *driver) run(command tea.Cmd) {
	if command == nil {
		return
	}
	switch message := command().(type) {
	case tea.BatchMsg:
		for _, each := range message {
			d.run(each)
		}
	default:
		d.send(message)
	}
}

func (d *driver) send(message tea.Msg) {
	began := time.Now()
	_, command := d.Update(message)
	if d.paints {
		d.View()
		d.slowestFrame = max(d.slowestFrame, time.Since(began))
	}
	d.run(command)
}

var namedKeys = map[string]tea.KeyType{
	"enter":  tea.KeyEnter,
	"esc":    tea.KeyEsc,
	"tab":    tea.KeyTab,
	"up":     tea.KeyUp,
	"down":   tea.KeyDown,
	"right":  tea.KeyRight,
	"pgdown": tea.KeyPgDown,
	"end":    tea.KeyEnd,
	"space":  tea.KeySpace,
}

// hit presses keys that spaces part.
func (d *driver) hit(keys string) *driver {
	for key := range strings.FieldsSeq(keys) {
		d.pressed++
		if named, found := namedKeys[key]; found {
			message := tea.KeyMsg{Type: named}
			if named == tea.KeySpace {
				message.Runes = []rune{' '}
			}
			d.typeKey(message)
			continue
		}
		for _, letter := range key {
			d.typeKey(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}})
		}
	}
	return d
}

func (d *driver) paste(text string) *driver {
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
	return d
}

func (d *driver) sees(texts ...string) *driver {
	d.tb.Helper()
	screen := d.View()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			d.tb.Fatalf("no %q on\n%s", text, screen)
		}
	}
	return d
}

// typeKey sends a key at a person's pace.
func (d *driver) typeKey(key tea.KeyMsg) {
	d.now = d.now.Add(150 * time.Millisecond)
	d.send(key)
}

// stream sends text as a terminal without bracketed paste does, one character every gap.
// Each command's work ends at once, which is the worst case; only the app's own delays take time.
func (d *driver) stream(text string, gap time.Duration) *driver {
	type timer struct {
		due     time.Time
		message tea.Msg
	}
	var timers []timer
	immediate := d.clock.after
	d.clock.after = func(delay time.Duration, message tea.Msg) tea.Cmd {
		timers = append(timers, timer{d.now.Add(delay), message})
		return nil
	}
	wait := func(pause time.Duration) {
		d.now = d.now.Add(pause)
		for len(timers) > 0 && !timers[0].due.After(d.now) {
			next := timers[0]
			timers = timers[1:]
			d.send(next.message)
		}
	}
	wait(time.Second)
	for _, letter := range text {
		key := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}}
		if named, found := map[rune]tea.KeyType{' ': tea.KeySpace, '\n': tea.KeyEnter}[letter]; found {
			key = tea.KeyMsg{Type: named}
		}
		d.send(key)
		wait(gap)
	}
	wait(time.Second)
	d.clock.after = immediate
	return d
}

func (d *driver) sized(width, height int) *driver {
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	return d
}

func runeKey(r rune) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}} }
