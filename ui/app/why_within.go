package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/layers/extension"
	"permtui/layers/redact"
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
	choices.add(styled.Plain.Of("Claude, in the main conversation"), "", choose("", ""))
	for _, e := range slices.Concat(m.project.Skills(), m.project.Subagents()) {
		const widest = 30
		label := styled.Faint.Of(redact.Name(e.Kind)).Fit(9).Join(styled.Plain.Of(e.Shown()).Cut(widest))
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
