package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/layers/extension"
	"permtui/layers/host"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// chooseWithin lets the user decide calls inside a skill or a subagent.
func (s *whyScreen) chooseWithin(m *Model) tea.Cmd {
	choices := &menu{title: "Who makes the call?"}
	choose := func(skill, subagent string) func() tea.Cmd {
		return func() tea.Cmd {
			s.skill, s.subagent = skill, subagent
			s.refresh(m)
			return m.close()
		}
	}
	choices.add(styled.Plain.Of("The conversation itself"), "", choose("", ""))
	for _, e := range slices.Concat(m.project.Skills(), m.project.Subagents()) {
		const widest = 30
		label := styled.Faint.Of(e.Kind.String()).Fit(9).Join(styled.Plain.Of(e.Shown()).Cut(widest))
		summary := view.Summary(m.project.Resolution, e)
		switch {
		case summary == "" || e.File.State != layers.Loaded: // the answer would be the conversation's, or unknown
		case e.Kind == extension.Subagent:
			choices.add(label, summary, choose("", e.Names[0]))
		default:
			choices.add(label, summary, choose(e.Names[0], ""))
		}
	}
	return m.open(choices)
}

// offerHooks shows the commands of the hooks that would see the call, and runs them on a yes.
func (s *whyScreen) offerHooks(m *Model) tea.Cmd {
	switch {
	case s.answer == nil:
		return m.cannot("Type a call first: Enter.")
	case len(s.answer.Hooks) == 0:
		return m.cannot("No hook would see this call.")
	}
	if err := s.answer.WhyHooksStayOff(); err != nil {
		return m.cannot("Not run: " + err.Error() + ".")
	}
	return m.open(&hookDialog{asked: s.answer})
}

// A hookDialog shows what would run. It keeps the answer that it was opened on, so that what is shown is what runs.
type hookDialog struct {
	asked *view.Answer
	text  scroll
}

func (d *hookDialog) bindings(m *Model) []binding {
	return []binding{
		bind("y", "yes", "", func() tea.Cmd { return d.run(m) }).deliberate(),
		d.text.moving(),
		m.decline(),
	}
}

func (d *hookDialog) content(_ *Model, most size) styled.Pane {
	width := most.inside()
	intro := "These commands get the call on their input, as they would from Claude Code, for at most " +
		resolve.HookTimeLimit.String() + ". The call itself is not run, but a hook may do anything."
	lines := spaced(styled.Plain.Wrap(intro, width), d.asked.HookCommandLines(width), keyLine("y", "Run them", width))
	rows := d.text.show(styled.Rows(lines...), most.rows())
	return styled.Pane{Title: styled.Strong.Of("Run these hooks?"), Rows: rows, Foot: d.text.more()}
}

func (d *hookDialog) run(m *Model) tea.Cmd {
	if d.text.hidden() > 0 {
		return m.cannot("Scroll down first: there are more commands.")
	}
	asked, machine := d.asked, m.project.Source.Machine
	m.close()
	m.tell(styled.Plain, "Running the hooks…")
	lifetime := m.lifetime
	return func() tea.Msg {
		m.runningHooks.RLock()
		defer m.runningHooks.RUnlock()
		heard, err := asked.RunHooks(asked.Call, asked.In, func(job host.Job) host.Outcome {
			return machine.Run(lifetime, job)
		})
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				return m.fail(err)
			}
			m.status = nil
			if !m.why.stillAsks(asked) {
				return m.cannot("The call or the settings changed while the hooks ran, so their answers are dropped.")
			}
			m.why.answer = view.Ask(asked.Resolution, asked.Call, heard)
			return nil
		})
	}
}

// stillAsks reports whether the screen shows the same call, situation and files as an earlier answer.
func (s *whyScreen) stillAsks(earlier *view.Answer) bool {
	now := s.answer
	return now != nil && now.Call == earlier.Call && now.In == earlier.In &&
		slices.Equal(now.Stack.Files, earlier.Stack.Files)
}
