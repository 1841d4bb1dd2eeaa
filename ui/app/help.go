package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/redact"
	"permtui/ui/styled"
)

func helpLines(title redact.Text, bindings []binding, width int) []styled.Line {
	const keyWidth = 7
	lines := []styled.Line{styled.Strong.Of(title)}
	for _, b := range bindings {
		if b.help != "" {
			key := styled.Key.Of(redact.Show(b.Help().Key)).Fit(keyWidth + 1)
			lines = append(lines, styled.Hang(key, styled.Plain.Of(b.help), width)...)
		}
	}
	return lines
}

func (m *Model) openHelp() tea.Cmd {
	own := m.top().bindings(m)
	return m.open(&page{
		title: "Keys",
		lines: func(width int) []styled.Line {
			return paragraphs(
				helpLines(m.screen.name(), own, width),
				helpLines("Everywhere", m.globalBindings(), width),
			)
		},
	})
}
