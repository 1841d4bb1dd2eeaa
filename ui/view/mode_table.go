package view

import (
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/ui/styled"
)

// underModes draws a cell for each of the six modes, after a label of labelWidth cells.
func underModes(label styled.Line, labelWidth, width int, cell func(i int) styled.Line) styled.Line {
	line := label.Fit(labelWidth)
	for i, mode := range settings.Modes {
		line = line.Join(cell(i).Fit(max(Mode(mode).Width(), 6) + 2))
	}
	return line.Trimmed().Cut(width)
}

// modeGrid draws decisions under the six modes.
func modeGrid(width, labelWidth int, rows []advise.TableRow) []styled.Line {
	lines := []styled.Line{underModes(nil, labelWidth, width, func(i int) styled.Line { return Mode(settings.Modes[i]) })}
	for _, row := range rows {
		decision := func(i int) styled.Line { return decisionWord(row.Decisions[i]) }
		lines = append(lines, underModes(styled.Plain.Of(row.Action), labelWidth, width, decision))
	}
	return lines
}

// ModeTable draws what each mode does with each kind of action, under the user's own rules.
func ModeTable(r *resolve.Resolution, surface resolve.Surface, width int) []styled.Line {
	return append(
		modeGrid(width, 21, advise.ModeTable(r, surface)),
		styled.Faint.Wrap(
			Elevated+" acts without asking: elevated risk. review: auto mode's model decides. Deny rules, "+
				"ask rules and critical removals hold even in bypass.",
			width,
		)...)
}
