package view

import (
	"math"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/reach"
	"permtui/ui/styled"
	"slices"
)

// cellsOf has a cell for each of [settings.Modes].
func cellsOf[T any](values [len(settings.Modes)]T, word func(T) styled.Line) (row []styled.Line) {
	for _, value := range values {
		row = append(row, word(value))
	}
	return row
}

// underModes sets rows in columns under the names of the modes. The names wrap if the table is wider than room.
func underModes(rows [][]styled.Line, room int) (header, lines []styled.Line) {
	under := func(headings ...[]styled.Line) (header, lines []styled.Line) {
		all := inColumns(append(headings, rows...))
		for i, line := range all {
			all[i] = line.Trimmed()
		}
		return all[:len(headings)], all[len(headings):]
	}
	names := cellsOf(settings.Modes, Mode)
	if header, lines = under(names); styled.Widest(slices.Concat(header, lines)) <= room {
		return header, lines
	}
	above := make([]styled.Line, len(names))
	for i, name := range names {
		if words := styled.Hang(nil, name, len("Accept")); len(words) > 1 {
			above[i], names[i] = words[0], words[1]
		}
	}
	return under(above, names)
}

// inColumns pads each cell to the widest of its column, and a gap.
func inColumns(rows [][]styled.Line) []styled.Line {
	const gap = 2
	lines := make([]styled.Line, len(rows))
	for column := range rows[0] {
		width := 0
		for _, row := range rows {
			width = max(width, row[column].Width())
		}
		for i, row := range rows {
			lines[i] = lines[i].Join(row[column].Fit(width + gap))
		}
	}
	return lines
}

// LevelsUnderModes has a line for each target, with its level in each mode.
func LevelsUnderModes(levels [][len(settings.Modes)]reach.Level, room int) (header, lines []styled.Line) {
	var rows [][]styled.Line
	for _, each := range levels {
		rows = append(rows, cellsOf(each, Level))
	}
	return underModes(rows, room)
}

func decisionsByMode(decisions [len(settings.Modes)]resolve.Decision) List {
	header, lines := underModes([][]styled.Line{cellsOf(decisions, decisionWord)}, math.MaxInt)
	return List{{Text: header[0]}, {Text: lines[0]}}
}

// ModeTable draws what each mode does with each kind of action, under the user's own rules.
func ModeTable(actions []advise.TableRow, width int) (table []styled.Line) {
	const actionWidth = 21
	const legend = "The classifier is auto mode's model. Deny and ask rules apply in Bypass too."
	var rows [][]styled.Line
	for _, action := range actions {
		rows = append(rows, cellsOf(action.Decisions, decisionWord))
	}
	header, lines := underModes(rows, width-actionWidth)
	for _, line := range header {
		table = append(table, styled.Indent(actionWidth).Join(line).Cut(width))
	}
	for i, line := range lines {
		table = append(table, styled.Plain.Of(actions[i].Action).Fit(actionWidth).Join(line).Cut(width))
	}
	return append(table, styled.Faint.Wrap(legend, width)...)
}
