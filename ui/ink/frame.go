package ink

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
		ruled := false // the cell to the left is a rule
		for x, column := range columns {
			row := Row{Heading: y == 0 || y == height-1}
			if y < len(column.Rows) && y < height-1 {
				row = column.Rows[y]
			}
			line = append(line, Span{junction(y > 0, y < height-1, ruled && x > 0, row.Heading), Border})
			line, ruled = append(line, row.cell(column.Width)...), row.Heading
		}
		lines = append(lines, append(line, Span{junction(y > 0, y < height-1, ruled, false), Border}))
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

func junction(up, down, left, right bool) string {
	glyphs := []string{"│", "├", "┤", "┼"}
	if !up {
		glyphs = []string{"│", "┌", "┐", "┬"}
	} else if !down {
		glyphs = []string{"│", "└", "┘", "┴"}
	}
	at := 0
	if left {
		at += 2
	}
	if right {
		at++
	}
	return glyphs[at]
}
