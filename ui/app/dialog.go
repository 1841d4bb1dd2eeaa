package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A dialog lies over the screen, and is as large as its content.
type dialog interface {
	keyHandler
	// content fits the dialog's lists to the most room that it can have. It runs after every message.
	content(m *Model, most size) styled.Pane
}

// A fullWidth dialog is a table, which may take all the width.
type fullWidth interface{ isFullWidth() }

// A dialogBox is the size of the dialog on top. It only grows, so that it holds still while its content changes.
type dialogBox struct {
	of     dialog
	window size
	size   size
}

func (b *dialogBox) layOver(screen []styled.Line, m *Model, d dialog, room size) []styled.Line {
	const widest = 100
	most := size{min(room.width, widest), room.height}
	if _, isFullWidth := d.(fullWidth); isFullWidth {
		most = room
	}
	if b.of != d || b.window != m.window {
		*b = dialogBox{of: d, window: m.window}
	}
	pane := focused(d.content(m, most))
	b.size = size{
		min(max(b.size.width, pane.Width()), most.width),
		min(max(b.size.height, pane.Height()), most.height),
	}
	// It hangs from near the top, so that growing does not move what is being read.
	y := min(room.height/6, (room.height-b.size.height)/2)
	return styled.Over(screen, b.size.draw(pane), (room.width-b.size.width)/2, y)
}

// A page is a dialog of text to read.
type page struct {
	title redact.Text
	lines func(width int) []styled.Line
	final bool // the end of the wizard: Enter leaves it
	text  scroll
}

func (d *page) bindings(m *Model) []binding {
	done := bind("enter ?", "", "", m.close)
	if d.final {
		done = bind("enter", "done", "", m.backToScreen)
	}
	return []binding{d.text.moving(), done, m.back(), m.leave()}
}

func (d *page) content(_ *Model, most size) styled.Pane {
	lines := d.lines(most.inside())
	rows := d.text.show(styled.Rows(lines...), most.rows())
	if rows != nil { // the box is as wide as any line, in view or not
		rows[0].Line = rows[0].Fit(styled.Widest(lines))
	}
	return styled.Pane{Title: styled.Strong.Of(d.title), Rows: rows, Foot: d.text.more()}
}

const modeTableTitle = "What each mode does with your rules"

func (m *Model) modeTable(surface resolve.Surface, width int) []styled.Line {
	return view.ModeTable(advise.ModeTable(m.project.Resolution, surface), width)
}

func (m *Model) openModeTable() tea.Cmd {
	return m.open(&page{
		title: modeTableTitle,
		lines: func(width int) []styled.Line { return m.modeTable(m.project.Source.Surface, width) },
	})
}

func (m *Model) openDeciders() tea.Cmd {
	if len(m.project.Deciders) == 0 {
		return m.cannot("permtui found no sandbox, hook, skill or subagent that changes what runs.")
	}
	const most = 200
	return m.open(&page{
		title: m.project.DecidersTitle(),
		lines: func(width int) []styled.Line { return m.project.DeciderList(most).Lines(width) },
	})
}
