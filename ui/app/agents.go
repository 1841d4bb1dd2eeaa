package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The agentsScreen puts Claude Code and the other agents side by side.
type agentsScreen struct {
	selected   int // among the cards, of which Claude Code's is the first
	recordings []*layers.Recording
	columns    []styled.Column
	scroll     scroll
}

func (s *agentsScreen) name() string   { return "Agents" }
func (s *agentsScreen) refresh(*Model) {}

func (s *agentsScreen) enter(m *Model) tea.Cmd {
	shown := m.project
	return func() tea.Msg {
		recordings := shown.Recordings()
		return event(func(*Model) tea.Cmd {
			s.recordings = recordings
			return nil
		})
	}
}

func (s *agentsScreen) bindings(m *Model) []binding {
	count := 1 + len(m.project.OtherAgents())
	next := func() { s.selected = around(s.selected+1, count) }
	previous := func() { s.selected = around(s.selected-1, count) }
	numbered := func(pressed tea.KeyMsg) tea.Cmd {
		if digitOf(pressed) <= count {
			s.selected = digitOf(pressed) - 1
		}
		return nil
	}
	open := func() tea.Cmd {
		if s.selected == 0 {
			return m.layers.showAgent(m, nil)
		}
		return m.layers.showAgent(m, m.project.OtherAgents()[s.selected-1].Agent)
	}
	return []binding{
		bind("right l tab", "agent", "Select an agent; also h l and 1-3", does(next)).as("←→"),
		bind("left h shift+tab", "", "", does(previous)),
		bindEach(digitKeys, "", "", numbered),
		bind("enter", "its layers", "Open its stack on the Layers screen; Escape comes back to Claude Code's", open),
		s.scroll.moving().hinting(""),
	}
}

const legendHeight = 1

func (s *agentsScreen) arrange(m *Model, room size) {
	const sideBySideWidth = 60
	cards := m.project.AgentCards(s.recordings)
	s.selected = clamp(s.selected, len(cards))
	if room.width < sideBySideWidth {
		s.columns = view.AgentColumns(cards[s.selected:s.selected+1], room.width)
	} else {
		s.columns = view.AgentColumns(cards, room.width)
		s.columns[s.selected].Rows[0] = focusedHeading(cards[s.selected].Name)[0]
	}
	longest := 0
	for _, column := range s.columns {
		longest = max(longest, len(column.Rows)-1)
	}
	s.scroll.fit(longest, room.height-borders-legendHeight)
}

func (s *agentsScreen) draw(_ *Model, room size) []styled.Line {
	columns := slices.Clone(s.columns)
	for i, column := range columns {
		body := padded(column.Rows[1:], s.scroll.count)
		inView := s.scroll.rows(func(y int) styled.Row { return body[y] })
		columns[i].Rows = slices.Concat(column.Rows[:1], inView)
	}
	legend := styled.Faint.Of(" " + view.ElevatedLegend).Cut(room.width)
	return append(styled.Frame(room.height-legendHeight, columns...), legend)
}
