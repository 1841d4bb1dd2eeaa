package view

import (
	"math"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// A modeRow has a cell for each of [settings.Modes].
type modeRow [len(settings.Modes)]styled.Line

func modeRowOf[T any](values [len(settings.Modes)]T, word func(T) styled.Line) (row modeRow) {
	for i, value := range values {
		row[i] = word(value)
	}
	return row
}

// underModes sets rows in columns under the names of the modes. The names wrap if the table is wider than room.
func underModes(rows []modeRow, room int) (header, lines []styled.Line) {
	names := modeRowOf(settings.Modes, Mode)
	if all := inModeColumns(append([]modeRow{names}, rows...)); styled.Widest(all) <= room {
		return all[:1], all[1:]
	}
	var above, below modeRow
	for i, name := range names {
		words := styled.Hang(nil, name, len("Accept"))
		below[i] = words[len(words)-1]
		if len(words) > 1 {
			above[i] = words[0]
		}
	}
	all := inModeColumns(append([]modeRow{above, below}, rows...))
	return all[:2], all[2:]
}

func inModeColumns(rows []modeRow) []styled.Line {
	const gap = 2
	lines := make([]styled.Line, len(rows))
	for column := range settings.Modes {
		width := 0
		for _, row := range rows {
			width = max(width, row[column].Width())
		}
		for i, row := range rows {
			lines[i] = lines[i].Join(row[column].Fit(width + gap))
		}
	}
	for i, line := range lines {
		lines[i] = line.Trimmed()
	}
	return lines
}

// LevelsUnderModes has a line for each target, with its level in each mode.
func LevelsUnderModes(levels [][len(settings.Modes)]reach.Level, room int) (header, lines []styled.Line) {
	var rows []modeRow
	for _, each := range levels {
		rows = append(rows, modeRowOf(each, Level))
	}
	return underModes(rows, room)
}

func decisionsByMode(decisions [len(settings.Modes)]resolve.Decision) List {
	header, lines := underModes([]modeRow{modeRowOf(decisions, decisionWord)}, math.MaxInt)
	return List{{Text: header[0]}, {Text: lines[0]}}
}

// ModeTable draws what each mode does with each kind of action, under the user's own rules.
func ModeTable(actions []advise.TableRow, width int) (table []styled.Line) {
	const actionWidth = 21
	const legend = "The classifier is auto mode's model, which answers in your place. " +
		"Deny and ask rules still apply in Bypass."
	var rows []modeRow
	for _, action := range actions {
		rows = append(rows, modeRowOf(action.Decisions, decisionWord))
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
