package app

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/ui/ink"
)

// A binding is a key, what it does, and how help and the footer name it.
type binding struct {
	keys  string // Bubble Tea's names, parted by spaces
	label string // the keys as shown; empty for the first of them
	hint  string // a word for the footer; empty to leave it out
	help  string // empty to leave it out of help
	run   func(key string) tea.Cmd
	care  care
}

// A care is how sure the app must be that a key was typed, and not pasted.
type care uint8

const (
	actsAtOnce       care = iota
	mustComeLast          // no more keys may follow at once
	mustBeDeliberate      // nor may it end a burst
)

// deliberate is for a key that writes, grants or starts something.
func (b binding) deliberate() binding {
	b.care = mustBeDeliberate
	return b
}

func bind(keys, hint, help string, run func() tea.Cmd) binding {
	return binding{keys: keys, hint: hint, help: help, run: func(string) tea.Cmd { return run() }}
}

func (b binding) as(label string) binding {
	b.label = label
	return b
}

func (b binding) shown() string {
	if b.label != "" {
		return b.label
	}
	return strings.Fields(b.keys)[0]
}

// keyLine offers one key inside a pane.
func keyLine(key, label string, width int) []ink.Line {
	return ink.Hang(ink.Key.Of(key+"  "), ink.Plain.Of(label), width)
}

func (m *Model) globalBindings() []binding {
	return []binding{
		bind("]", "screen", "Next or previous screen", func() tea.Cmd { return m.show(m.screen + 1) }).as("[ ]"),
		bind("[", "", "", func() tea.Cmd { return m.show(m.screen - 1) }),
		bind("w", "wizard", "Start from what is bothering you", m.openWizard),
		bind("W", "", "What this repository allows", m.openRepository),
		bind("t", "", "What each mode does, under your rules", m.openModeTable),
		bind("g", "", "Read your own settings and conversations", m.offerConsent),
		bind("A", "", "The prompt that Claude is showing now", m.showPrompt),
		bind("R", "", "Look from the git root", m.lookFromRoot),
		bind("u", "undo", "Undo this project's last change", m.undo),
		bind("s", "save", "Save or copy a report", m.openSave),
		bind("?", "help", "These keys", m.openHelp),
		bind("ctrl+z", "", "Suspend; fg brings it back", func() tea.Cmd { return tea.Suspend }),
		// Text that followed a pasted q would go to the shell.
		{keys: "q", hint: "quit", help: "Quit", care: mustComeLast, run: func(string) tea.Cmd { return tea.Quit }},
	}
}

// activeBindings are the keys that work now. A dialog has only its own.
func (m *Model) activeBindings() []binding {
	if len(m.dialogs) > 0 || m.typing() != nil && m.typing().text() != "" {
		return m.top().bindings(m)
	}
	return append(m.top().bindings(m), m.globalBindings()...)
}

// hinted leaves out the bindings whose key would only be typed.
func (m *Model) hinted() []binding {
	f := m.typing()
	return slices.DeleteFunc(m.activeBindings(), func(b binding) bool { return f != nil && f.takes(strings.Fields(b.keys)[0]) })
}

// A typist is a pane with a line to type in.
type typist interface {
	// field is nil while the pane is not taking text.
	field() *field
	typed(m *Model)
}

func (m *Model) typing() *field {
	if t, types := m.top().(typist); types {
		return t.field()
	}
	return nil
}

// keys splits what arrived at once into single keys. Pasted text is never taken for commands.
func (m *Model) keys(message tea.KeyMsg) tea.Cmd {
	if message.Type != tea.KeyRunes || len(message.Runes) == 1 && !message.Paste {
		return m.press(message)
	}
	if message.Paste {
		if f := m.typing(); f != nil {
			m.typeInto(f, message)
		}
		return nil
	}
	var commands []tea.Cmd
	for _, r := range message.Runes {
		commands = append(commands, m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}))
	}
	return tea.Batch(commands...)
}

func (m *Model) typeInto(f *field, message tea.KeyMsg) {
	f.update(message)
	m.top().(typist).typed(m)
}

func (m *Model) press(message tea.KeyMsg) tea.Cmd {
	key := strings.Replace(message.String(), " ", "space", 1)
	m.status = nil
	m.pace.arrives(key, m.clock.now())
	switch key {
	case "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	}
	// Whether the user is typing is settled here, once, before any shortcut.
	if f := m.typing(); f != nil && f.takes(key) {
		m.typeInto(f, message)
		return nil
	}
	for _, b := range m.activeBindings() {
		if slices.Contains(strings.Fields(b.keys), key) {
			return m.runAtPace(b, key)
		}
	}
	if message.Type == tea.KeyRunes || message.Type == tea.KeySpace {
		m.pace.meansNothing()
	}
	if m.pace.suspicion == pasting {
		return m.cannot(pastedText)
	}
	return nil
}

// wheel scrolls as the arrows do. It sends many events at once, which are no sign of pasted text.
func (m *Model) wheel(message tea.MouseMsg) tea.Cmd {
	key := map[tea.MouseButton]string{tea.MouseButtonWheelUp: "up", tea.MouseButtonWheelDown: "down"}[message.Button]
	for _, b := range m.activeBindings() {
		if key != "" && slices.Contains(strings.Fields(b.keys), key) {
			m.status = nil
			return b.run(key)
		}
	}
	return nil
}
