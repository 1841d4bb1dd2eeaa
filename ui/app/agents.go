package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/styled"
)

// The agentsScreen puts Claude Code and the other agents side by side.
type agentsScreen struct {
	selected   int // among the cards, of which Claude Code's is the first
	recordings []*layers.Recording
	scroll     scroll
}

func (s *agentsScreen) name() redact.Text { return "Agents" }
func (s *agentsScreen) refresh(*Model)    {}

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
	next := func() { s.selected = wrapIndex(s.selected+1, count) }
	previous := func() { s.selected = wrapIndex(s.selected-1, count) }
	numbered := func(pressed tea.KeyMsg) tea.Cmd {
		if digitOf(pressed) > count {
			return m.cannot("There is no agent " + redact.Show(pressed.String()) + ".")
		}
		s.selected = digitOf(pressed) - 1
		return nil
	}
	open := func() tea.Cmd {
		if s.selected == 0 {
			return m.layers.showAgent(m, nil)
		}
		return m.layers.showAgent(m, m.project.OtherAgents()[s.selected-1].Agent)
	}
	return []binding{
		bind("right l tab", "select", "Select an agent (also h, l and 1-3)", does(next)).as("←→"),
		bind("left h shift+tab", "", "", does(previous)),
		bindEach(digitKeys, "", "", numbered),
		bind("enter", "its settings", "Show its settings files on the Layers screen (Escape goes back)", open),
		s.scroll.moving(),
	}
}

// layOut shows only the selected card where they do not fit side by side.
func (s *agentsScreen) layOut(m *Model, room size) []styled.Line {
	const sideBySideWidth = 60
	cards := m.project.AgentCards(s.recordings)
	s.selected = clamp(s.selected, len(cards))
	selected := s.selected
	card := size{room.width / len(cards), room.height}
	if room.width < sideBySideWidth {
		cards, selected, card = cards[selected:selected+1], 0, room
	}
	lines := make([]styled.Line, room.height)
	for i := range cards {
		if i == len(cards)-1 {
			card.width = room.width - i*card.width // the odd cells too
		}
		pane := cards[i].Pane(card.inside())
		if i == selected {
			pane = focused(pane)
			pane.Title = styled.Key.Badge(cards[i].Name)
			pane.Rows = s.scroll.show(pane.Rows, card.rows())
			pane.Foot = s.scroll.more()
		}
		lines = styled.Beside(lines, card.draw(pane))
	}
	return lines
}
