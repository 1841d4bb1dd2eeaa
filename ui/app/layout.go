package app

import (
	"slices"

	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A size is counted in cells.
type size struct{ width, height int }

// inside is the width for text in a pane of this size.
func (s size) inside() int { return styled.Inside(s.width) }

// prose is inside, but no wider than is easy to read.
func (s size) prose() int {
	const longestLine = 100
	return min(s.inside(), longestLine)
}

// rows is how many rows a pane of this size shows.
func (s size) rows() int { return max(s.height-styled.BoxHeight, 0) }

func (s size) draw(pane styled.Pane) []styled.Line { return pane.Draw(s.width, s.height) }

// smallestPane is the height of a pane with one row.
const smallestPane = styled.BoxHeight + 1

// column stacks panes, each made for the room that is left. The last that fits is stretched to the end.
func column(room size, panes ...paneMaker) (lines []styled.Line) {
	for i, makePane := range panes {
		pane := makePane(room)
		if i == len(panes)-1 || room.height-pane.Height() < smallestPane {
			return append(lines, room.draw(pane)...)
		}
		lines = append(lines, pane.Draw(room.width, pane.Height())...)
		room.height -= pane.Height()
	}
	return lines
}

// A split shares a room between a list and the detail of its selected row.
type split struct {
	list, detail size
	isBeside     bool
}

// beside gives the list at most widest cells, and all other width to the detail.
func beside(room size, widest int) split {
	const narrowestDetail = 42
	widest = min(widest, room.width-narrowestDetail)
	return split{size{widest, room.height}, size{room.width - widest, room.height}, true}
}

// below gives the detail at most detailRows rows, once the list has a few.
func below(room size, detailRows int) split {
	const smallestList = styled.BoxHeight + 2
	height := min(detailRows+styled.BoxHeight, room.height-smallestList)
	if height < smallestPane {
		height = 0
	}
	return split{list: size{room.width, room.height - height}, detail: size{room.width, height}}
}

// wide is the width from which a list has its detail beside it.
const wide = 120

func besideOrBelow(room size, widest, detailRows int) split {
	if room.width >= wide {
		return beside(room, widest)
	}
	return below(room, detailRows)
}

func (s split) draw(list, detail styled.Pane) []styled.Line {
	return s.join(s.list.draw(list), s.detail.draw(detail))
}

// join puts together both parts, once they are drawn.
func (s split) join(list, detail []styled.Line) []styled.Line {
	if s.isBeside {
		return styled.Beside(list, detail)
	}
	return append(list, detail...)
}

// edge is the tone of a pane's border.
func edge(hasKeys bool) styled.Tone {
	if hasKeys {
		return styled.Focus
	}
	return styled.Border
}

func focused(pane styled.Pane) styled.Pane {
	pane.Edge = styled.Focus
	return pane
}

func heading(text redact.Text) styled.Row { return styled.Heading(styled.Strong.Of(text)) }

// divider is a rule across a pane.
var divider = []styled.Row{styled.Heading(nil)}

// blank is an empty line, to join with others.
var blank = []styled.Line{nil}

// paragraphs joins runs of lines, with a blank line between those that are there.
func paragraphs(all ...[]styled.Line) (lines []styled.Line) {
	for _, paragraph := range all {
		if len(lines) > 0 && len(paragraph) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, paragraph...)
	}
	return lines
}

// textWithKeys joins text and the keys that act on it, in at most height lines of width cells.
// The keys matter more than the end of a long text.
func textWithKeys(keys, text []styled.Line, width, height int) []styled.Line {
	const fewestLines = 2
	if lines := paragraphs(text, keys); len(lines) <= height {
		return lines
	}
	kept := slices.Clone(view.AtMost(text, max(height-len(keys), min(fewestLines, height-1), 1)))
	if last := len(kept) - 1; len(kept) < len(text) {
		kept[last] = kept[last].Add(styled.Faint, " …").CutAtWord(width)
	}
	return append(kept, keys...)
}

// A paneMaker makes a pane for a room.
type paneMaker = func(room size) styled.Pane

// thatFit joins the first part with as many of the next as fit whole in height lines.
func thatFit(height int, parts ...[]styled.Line) (lines []styled.Line) {
	for _, part := range parts {
		if lines != nil && len(lines)+len(part) > height {
			break
		}
		lines = append(lines, part...)
	}
	return lines
}
