package app

import (
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/ui/ink"
	"permtui/ui/view"
)

func helpLines(title string, bindings []binding, width int) []ink.Line {
	lines := []ink.Line{ink.Strong.Of(title)}
	for _, b := range bindings {
		if b.help != "" {
			lines = append(lines, ink.Hang(ink.Key.Of(b.shown()).Fit(8), ink.Plain.Of(b.help), width)...)
		}
	}
	return append(lines, nil)
}

func (m *Model) openHelp() tea.Cmd {
	own := m.top().bindings(m)
	return m.open(&page{title: "Keys", lines: func(width int) []ink.Line {
		lines := append(helpLines(screenNames[m.screen], own, width), helpLines("Everywhere", m.globalBindings(), width)...)
		return append(lines, ink.Faint.Wrap("After a mode, "+view.ElevatedLegend+". The digit after a rule is its layer.", width)...)
	}})
}

// KeyReference is the Markdown tables of keys, for the docs.
func (m *Model) KeyReference() string {
	var out strings.Builder
	table := func(title string, bindings []binding) {
		fmt.Fprintf(&out, "\n## %s\n\n| Key | Does |\n|---|---|\n", title)
		for _, b := range bindings {
			if b.help != "" {
				fmt.Fprintf(&out, "| `%s` | %s |\n", b.shown(), b.help)
			}
		}
	}
	table("Everywhere", m.globalBindings())
	for i, screen := range m.screens() {
		table(screenNames[i], screen.bindings(m))
	}
	return out.String()
}
