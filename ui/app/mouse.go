package app

import tea "github.com/charmbracelet/bubbletea"

// mouse lets a click pick a tab, and the wheel scroll as the arrows do.
func (m *Model) mouse(message tea.MouseMsg) tea.Cmd {
	switch message.Button {
	case tea.MouseButtonWheelUp:
		return m.wheel(tea.KeyMsg{Type: tea.KeyUp})
	case tea.MouseButtonWheelDown:
		return m.wheel(tea.KeyMsg{Type: tea.KeyDown})
	case tea.MouseButtonLeft:
		if s := m.screenAt(message.X); s != nil && message.Y == 0 && len(m.dialogs) == 0 {
			return m.show(s)
		}
	}
	return nil
}

// wheel sends many events at once, which are no sign of pasted text.
func (m *Model) wheel(arrow tea.KeyMsg) tea.Cmd {
	b, found := m.bindingOf(arrow)
	if !found {
		return nil
	}
	m.status = nil
	return b.run(arrow)
}

// screenAt is the screen whose tab is in a column, or nil.
func (m *Model) screenAt(x int) screen {
	x -= len(appName)
	if m.window.height < roomForTabs || x < 0 || m.header()[0].Text != appName {
		return nil
	}
	for _, s := range m.screens() {
		if x -= m.tab(s).Width(); x < 0 {
			return s
		}
	}
	return nil
}
