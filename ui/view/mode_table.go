package view

import (
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/ui/styled"
)

// modeGrid draws decisions under the six modes, after labels of labelWidth cells.
func modeGrid(width, labelWidth int, rows []advise.TableRow) []styled.Line {
	grid := func(label styled.Line, cell func(i int) styled.Line) styled.Line {
		line := label.Fit(labelWidth)
		for i, mode := range settings.Modes {
			line = line.Join(cell(i).Fit(max(Mode(mode).Width(), 6) + 2))
		}
		return line
	}
	lines := []styled.Line{grid(nil, func(i int) styled.Line { return Mode(settings.Modes[i]) })}
	for _, row := range rows {
		lines = append(lines,
			grid(styled.Plain.Of(row.Action), func(i int) styled.Line { return decisionWord(row.Decisions[i]) }))
	}
	for i := range lines {
		lines[i] = lines[i].Trimmed().Cut(width)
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
