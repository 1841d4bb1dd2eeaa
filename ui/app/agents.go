package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// The agentsScreen puts the three agents side by side.
type agentsScreen struct {
	selected   layers.Agent
	recordings []*layers.Recording
	scroll     scroll
}

func (s *agentsScreen) load(m *Model) tea.Cmd {
	p := m.project
	return func() tea.Msg {
		recordings := p.Recordings()
		return event(func(*Model) tea.Cmd {
			s.recordings = recordings
			return nil
		})
	}
}

func (s *agentsScreen) bindings(m *Model) []binding {
	const count = layers.Kimi + 1
	return []binding{
		{keys: "right l tab left h shift+tab 1 2 3", label: "←→", hint: "agent", help: "Select an agent; also h l and 1-3", run: func(key string) tea.Cmd {
			switch key {
			case "right", "l", "tab":
				s.selected = (s.selected + 1) % count
			case "left", "h", "shift+tab":
				s.selected = (s.selected + count - 1) % count
			default:
				s.selected = layers.Agent(key[0] - '1')
			}
			return nil
		}},
		bind("enter", "its layers", "Open its stack on the Layers screen; Escape comes back to Claude Code's", func() tea.Cmd { return m.layers.showAgent(m, s.selected) }),
		{keys: moveKeys, run: s.scroll.moving().run},
	}
}

func (s *agentsScreen) draw(m *Model, width, height int) []ink.Line {
	const sideBySide = 60
	columns := m.project.AgentColumns(s.recordings, width)
	if width < sideBySide {
		columns = m.project.AgentColumns(s.recordings, 3*width)[s.selected : s.selected+1]
		columns[0].Width = ink.Inside(width, 1)
	} else {
		columns[s.selected].Rows[0] = focusHeading(s.selected.String(), true)[0]
	}
	longest := 0
	for _, column := range columns {
		longest = max(longest, len(column.Rows)-1)
	}
	for i := range columns {
		body := padded(columns[i].Rows[1:], longest)
		columns[i].Rows = append(columns[i].Rows[:1:1], s.scroll.window(longest, max(height-3, 0), func(y int) ink.Row { return body[y] })...)
	}
	return append(ink.Frame(height-1, columns...), ink.Faint.Of(" "+view.ElevatedLegend))
}
