package app

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/layers/layerstest"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// A driver plays the user. It runs each command to its end before the next key, so no test sleeps.
type driver struct {
	*Model
	*layerstest.World
	tb      testing.TB
	pressed int
	copied  string
}

func start(tb testing.TB, w *layerstest.World, consent layers.Consent) *driver {
	tb.Helper()
	request := w.Request()
	request.Consent = consent
	m, err := New(view.Source{Machine: w.Machine, Request: request}, Terminal{Painter: &ink.Painter{}, Dir: w.Root})
	layerstest.Must(tb, err)
	d := &driver{Model: m, World: w, tb: tb}
	m.copy = func(text string) { d.copied = text }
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
	_, command := d.Update(message)
	d.run(command)
}

var namedKeys = map[string]tea.KeyType{"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "up": tea.KeyUp, "down": tea.KeyDown, "end": tea.KeyEnd, "space": tea.KeySpace}

// hit presses keys that spaces part.
func (d *driver) hit(keys string) *driver {
	for key := range strings.FieldsSeq(keys) {
		d.pressed++
		if named, found := namedKeys[key]; found {
			d.send(tea.KeyMsg{Type: named})
		} else {
			d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(key)})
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
