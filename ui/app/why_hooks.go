package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/hooks"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// offerHooks shows the commands of the hooks that would see the call, and runs them on a yes.
func (s *whyScreen) offerHooks(m *Model) tea.Cmd {
	if len(s.answer.Hooks) == 0 {
		return m.cannot("No hook would see this call.")
	}
	if err := hooks.WhyOff(s.answer.Resolution); err != nil {
		return m.cannot(phrase.Sentence(redact.Show(err.Error())))
	}
	return m.open(newHookDialog(s.answer))
}

// A hookDialog shows what would run. It keeps the answer that it was opened on, so that what is shown is what runs.
type hookDialog struct {
	page
	asked *project.Answer
}

func newHookDialog(asked *project.Answer) *hookDialog {
	intro := "permtui will run these commands for at most " + redact.Name(hooks.TimeLimit) + ", and tell them " +
		"about the call as Claude Code would. The call itself is not run, but a hook can do anything."
	lines := func(width int) []styled.Line {
		commands := view.HookCommands(asked).Lines(width)
		return paragraphs(styled.Plain.Wrap(intro, width), commands, keyLine("y", "Run them", width))
	}
	return &hookDialog{page{title: "Run these hooks?", lines: lines}, asked}
}

func (d *hookDialog) bindings(m *Model) []binding {
	return []binding{
		bind("y", "yes", "", func() tea.Cmd { return d.run(m) }).deliberate(),
		d.text.moving(),
		m.decline(),
	}
}

func (d *hookDialog) run(m *Model) tea.Cmd {
	if d.text.read < d.text.count {
		return m.cannot("Scroll down to see every command first.")
	}
	asked, source := d.asked, m.project.Source
	m.close()
	m.tell(styled.Plain, "Running the hooks…")
	lifetime := m.lifetime
	return func() tea.Msg {
		m.runningHooks.RLock()
		defer m.runningHooks.RUnlock()
		heard, err := source.RunHooks(lifetime, asked.Resolution, asked.Call, asked.In)
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				return m.fail(err)
			}
			m.status = nil
			if !m.why.stillAsks(asked) {
				return m.cannot("The call or the settings changed while the hooks ran, so their answers are dropped.")
			}
			m.why.answer = project.Ask(asked.Resolution, asked.Call, heard)
			return nil
		})
	}
}

// stillAsks reports whether the screen shows the same call, situation and files as an earlier answer.
func (s *whyScreen) stillAsks(earlier *project.Answer) bool {
	now := s.answer
	return now != nil && now.Call == earlier.Call && now.In == earlier.In &&
		slices.Equal(now.Stack.Files, earlier.Stack.Files)
}
