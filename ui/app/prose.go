package app

import (
	"strings"

	"github.com/charmbracelet/bubbles/viewport"

	"permtui/ui/styled"
)

// A prose is text that may not all fit, and that is short enough to be drawn whole.
type prose struct{ viewport viewport.Model }

func (p *prose) fit(m *Model, lines []styled.Line, room size) {
	cut := make([]styled.Line, len(lines))
	for i, line := range lines {
		cut[i] = line.Cut(room.width)
	}
	p.viewport.Width = room.width
	p.viewport.Height = max(room.height, 0)
	p.viewport.SetContent(strings.TrimSuffix(m.terminal.Painter.Paint(cut), "\n"))
	p.move(0)
}

func (p *prose) move(rows int) { p.viewport.SetYOffset(p.viewport.YOffset + rows) }

func (p *prose) moving() binding {
	return bindMoves("scroll", p.viewport.Height, p.viewport.TotalLineCount(), p.move)
}

// rows draws what is in view, and says how many more there are.
func (p *prose) rows() (rows []styled.Row) {
	for line := range strings.SplitSeq(p.viewport.View(), "\n") {
		rows = append(rows, styled.Row{Line: styled.Painted.Of(line)})
	}
	rows = atMost(rows, min(p.viewport.Height, p.viewport.VisibleLineCount()))
	return markingMore(rows, p.viewport.TotalLineCount()-p.viewport.YOffset-p.viewport.Height)
}
