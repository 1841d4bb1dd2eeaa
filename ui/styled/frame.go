package styled

import "strings"

// A Row is one line of a column, or a rule across it that carries a heading.
type Row struct {
	Line
	Heading bool
}

// Heading makes a rule with a title.
func Heading(title Line) Row { return Row{title, true} }

// Rows makes plain rows.
func Rows(lines ...Line) []Row {
	rows := make([]Row, len(lines))
	for i, line := range lines {
		rows[i].Line = line
	}
	return rows
}

// A Column is a pane of a frame. Its first row is its heading.
type Column struct {
	Width int // of its text
	Rows  []Row
}

// Inside is the width left for text when a frame of width cells has this many columns.
func Inside(width, columns int) int { return max(width-3*columns-1, columns) }

// Frame draws columns side by side in one box of height lines.
func Frame(height int, columns ...Column) []Line {
	lines := make([]Line, 0, height)
	for y := range height {
		var line Line
		joint := junction{up: y > 0, down: y < height-1}
		for _, column := range columns {
			row := Row{Heading: y == 0 || y == height-1}
			if y < len(column.Rows) && y < height-1 {
				row = column.Rows[y]
			}
			joint.right = row.Heading
			line = append(line, joint.span())
			line = append(line, row.cell(column.Width)...)
			joint.left = row.Heading
		}
		joint.right = false
		lines = append(lines, append(line, joint.span()))
	}
	return lines
}

func (r Row) cell(width int) Line {
	if !r.Heading {
		return Indent(1).Join(r.Cut(width)).Fit(width + 2)
	}
	var title Line
	if r.Line != nil {
		title = Indent(1).Join(r.Cut(width), Indent(1))
	}
	return title.Add(Border, strings.Repeat("─", max(width+2-title.Width(), 0)))
}

// A junction is a place on an upright border, with the directions in which lines leave it.
type junction struct{ up, down, left, right bool }

func (j junction) span() Span {
	toRight := "├"
	toLeft := "┤"
	toBoth := "┼"
	if !j.up {
		toRight = "┌"
		toLeft = "┐"
		toBoth = "┬"
	} else if !j.down {
		toRight = "└"
		toLeft = "┘"
		toBoth = "┴"
	}
	switch {
	case j.left && j.right:
		return Span{toBoth, Border}
	case j.left:
		return Span{toLeft, Border}
	case j.right:
		return Span{toRight, Border}
	}
	return Span{"│", Border}
}
