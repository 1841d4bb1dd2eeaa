package app

import (
	"github.com/charmbracelet/bubbles/key"

	tea "github.com/charmbracelet/bubbletea"
)

func (m *Model) globalBindings() []binding {
	return []binding{
		bind("]", "screen", "Next or previous screen", func() tea.Cmd { return m.showNeighbour(1) }).as("[ ]"),
		bind("[", "", "", func() tea.Cmd { return m.showNeighbour(-1) }),
		bind("w", "wizard", "Start from what is bothering you", m.openWizard),
		bind("X", "", "What Claude can do without you", func() tea.Cmd { return m.show(&m.reach) }),
		bind("T", "", "Tidy: rebuild your allow rules from what is really used", m.openTidy),
		bind("P", "", "List your projects, and open one", m.openProjects),
		bind("C", "", "What the uncommitted change, or a branch's, lets Claude do", func() tea.Cmd { return m.openReview() }),
		bind("W", "", "What this repository allows", m.openRepository),
		bind("t", "", "What each mode does, under your rules", m.openModeTable),
		bind("D", "", "The sandbox, hooks, skills and subagents that also decide", m.openDeciders),
		bind("g", "", "Read your own settings and conversations", m.offerConsent),
		bind("A", "", "The prompt that Claude is showing now", m.showPrompt),
		bind("R", "", "Look from the git root", m.lookFromRoot),
		bind("u", "undo", "Undo this project's last change", m.undo),
		bind("s", "save", "Save or copy a report", m.openSave),
		bind("?", "help", "These keys", m.openHelp),
		bind("ctrl+z", "", "Suspend; fg brings it back", func() tea.Cmd { return tea.Suspend }),
		// Text that followed a pasted q would go to the shell.
		bind("q", "quit", "Quit", func() tea.Cmd { return tea.Quit }).with(mustComeLast),
	}
}

// activeBindings are the keys that work now. A dialog has only its own.
func (m *Model) activeBindings() []binding {
	if len(m.dialogs) > 0 || m.typing() != nil && m.typing().text() != "" {
		return m.top().bindings(m)
	}
	return append(m.top().bindings(m), m.globalBindings()...)
}

// hints are the footer's bindings. A key that would only be typed is not among them.
func (m *Model) hints() (hints []key.Binding) {
	f := m.typing()
	for _, b := range m.activeBindings() {
		isTyped := f != nil && f.takes(b.Keys()[0])
		if b.Help().Desc != "" && !isTyped {
			hints = append(hints, b.Binding)
		}
	}
	return hints
}

func (m *Model) bindingOf(pressed tea.KeyMsg) (b binding, found bool) {
	for _, b := range m.activeBindings() {
		if key.Matches(pressed, b.Binding) {
			return b, true
		}
	}
	return binding{}, false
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
		m.arrange()
	}
	return tea.Batch(commands...)
}

func (m *Model) typeInto(f *field, message tea.KeyMsg) {
	f.update(message)
	m.top().(typist).typed(m)
}

func (m *Model) press(pressed tea.KeyMsg) tea.Cmd {
	m.status = nil
	m.pace.noteKey(pressed.String(), m.clock.now())
	switch pressed.Type {
	case tea.KeyCtrlC:
		return tea.Quit
	case tea.KeyCtrlZ:
		return tea.Suspend
	}
	// Whether the user is typing is settled here, once, before any shortcut.
	if f := m.typing(); f != nil && f.takes(pressed.String()) {
		m.typeInto(f, pressed)
		return nil
	}
	if b, found := m.bindingOf(pressed); found {
		return m.runAtPace(b, pressed)
	}
	if pressed.Type == tea.KeyRunes || pressed.Type == tea.KeySpace {
		m.pace.noteStrayLetter()
	}
	if m.pace.suspicion == pasting {
		return m.cannot(pastedText)
	}
	return nil
}

// wheel scrolls as the arrows do. It sends many events at once, which are no sign of pasted text.
func (m *Model) wheel(message tea.MouseMsg) tea.Cmd {
	var arrow tea.KeyMsg
	switch message.Button {
	case tea.MouseButtonWheelUp:
		arrow.Type = tea.KeyUp
	case tea.MouseButtonWheelDown:
		arrow.Type = tea.KeyDown
	default:
		return nil
	}
	b, found := m.bindingOf(arrow)
	if !found {
		return nil
	}
	m.status = nil
	return b.run(arrow)
}
