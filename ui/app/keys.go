package app

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
)

// globalBindings are in the order in which the footer finds room for them.
func (m *Model) globalBindings() []binding {
	review := func() tea.Cmd { return m.openReview() }
	nextScreen := func() tea.Cmd { return m.showNeighbour(1) }
	return []binding{
		bind("]", "screen", "Go to the previous or next screen (or click its tab)", nextScreen).as("[ ]").pinned(),
		bind("[", "", "", func() tea.Cmd { return m.showNeighbour(-1) }),
		bind("S", "set up", "Choose a setup that prompts you less and protects your secrets", m.openSetup),
		bind("w", "wizard", "Say what is bothering you, and get a fix", m.openWizard),
		bind("N", "next", "Show the finding to deal with next, and its fixes", m.showMainFinding).unhinted(),
		bind("u", "undo", "Undo permtui's last change to this project", m.undo).unhinted(),
		bind("T", "tidy", "Rebuild your allow rules from what you really use", m.openTidy).unhinted(),
		bind("C", "changes", "See what uncommitted changes or a branch let Claude do", review).unhinted(),
		bind("P", "projects", "List your projects, and open one", m.openProjects).unhinted(),
		bind("s", "save", "Save or copy a report", m.openSave).unhinted(),
		bind("X", "reach", "See what Claude can do without asking", func() tea.Cmd { return m.show(&m.reach) }).unhinted(),
		bind("W", "repository", "See the hooks, MCP servers and rules that this repository adds", m.openRepository).
			unhinted(),
		bind("t", "modes", "See what each mode does with your rules", m.openModeTable).unhinted(),
		bind("D", "details", "See the sandbox, hooks, skills, subagents and workflows", m.openDeciders).unhinted(),
		bind("g", "read mine", "Let permtui read your own settings and conversations", m.offerConsent).unhinted(),
		bind("A", "asking", "See why Claude is asking right now", m.showPrompt).unhinted(),
		bind("R", "root", "Show the answers for the git root", m.lookFromRoot).unhinted(),
		bind("?", "keys", "Show this list", m.openHelp).pinned(),
		bind("ctrl+z", "", "Suspend permtui (fg brings it back)", func() tea.Cmd { return tea.Suspend }),
		// Text that followed a pasted q would go to the shell.
		bind("q", "quit", "Quit, or close the open dialog", func() tea.Cmd { return tea.Quit }).
			with(mustComeLast).pinned(),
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
func (m *Model) hints() (hints []binding) {
	f := m.typing()
	for _, b := range m.activeBindings() {
		isTyped := f != nil && f.takes(b.Keys()[0])
		if !b.isUnhinted && !isTyped {
			hints = append(hints, b)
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

// A textEntry is a screen or dialog with a line to type in.
type textEntry interface {
	// field is nil while it is not taking text.
	field() *field
	typed(m *Model)
}

func (m *Model) typing() *field {
	if t, types := m.top().(textEntry); types {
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
			return nil
		}
		return m.cannot("There is no text field to paste into here.")
	}
	var commands []tea.Cmd
	for _, r := range message.Runes {
		commands = append(commands, m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}))
		m.layOut()
	}
	return tea.Batch(commands...)
}

func (m *Model) typeInto(f *field, message tea.KeyMsg) {
	f.update(message)
	m.top().(textEntry).typed(m)
}

func (m *Model) press(pressed tea.KeyMsg) tea.Cmd {
	m.status = nil
	m.paste.noteKey(pressed.String(), m.clock.now())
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
		return m.runUnlessPasted(b, pressed)
	}
	if pressed.Type == tea.KeyRunes || pressed.Type == tea.KeySpace {
		m.paste.noteStrayLetter()
	}
	if m.paste.suspicion == pasting {
		return m.cannot(pastedText)
	}
	if pressed.Type == tea.KeyEsc { // it backs out of whatever is there, which may be nothing
		return nil
	}
	return m.cannot(m.whyNothingHappens(pressed))
}

// whyNothingHappens is for a key that is not bound here.
func (m *Model) whyNothingHappens(pressed tea.KeyMsg) redact.Text {
	name := redact.Printable(keyName(pressed))
	if len(m.dialogs) > 0 {
		return redact.Show(name) + " does nothing in this dialog. Its keys are listed below."
	}
	for _, s := range m.screens() {
		for _, b := range s.bindings(m) {
			if b.help != "" && key.Matches(pressed, b.Binding) {
				return redact.Show(name) + " only works on the " + s.name() + " screen: " + b.help + "."
			}
		}
	}
	return redact.Show(name) + " does nothing here. Press ? for the list of keys."
}

func keyName(pressed tea.KeyMsg) string {
	if pressed.Type == tea.KeySpace {
		return "Space"
	}
	if pressed.Type == tea.KeyRunes {
		return pressed.String()
	}
	return string(phrase.Capitalised(redact.Show(pressed.String())))
}
