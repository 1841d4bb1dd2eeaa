package view

import (
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// underModes draws a cell in the column of each of the six modes.
func underModes(cell func(i int) styled.Line) (line styled.Line) {
	const longestWord, gap = 6, 2
	for i, mode := range settings.Modes {
		line = line.Join(cell(i).Fit(max(Mode(mode).Width(), longestWord) + gap))
	}
	return line
}

// ModesHeader names those columns.
func ModesHeader() styled.Line {
	return underModes(func(i int) styled.Line { return Mode(settings.Modes[i]) })
}

// LevelsUnderModes is a target's level in each column.
func LevelsUnderModes(levels [len(settings.Modes)]reach.Level) styled.Line {
	return underModes(func(i int) styled.Line { return Level(levels[i]) })
}

// modeGrid draws decisions under the six modes, after labels of labelWidth cells.
func modeGrid(width, labelWidth int, rows []advise.TableRow) []styled.Line {
	lines := []styled.Line{styled.Indent(labelWidth).Join(ModesHeader())}
	for _, row := range rows {
		decisions := underModes(func(i int) styled.Line { return decisionWord(row.Decisions[i]) })
		lines = append(lines, styled.Plain.Of(row.Action).Fit(labelWidth).Join(decisions))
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
			ElevatedLegend+". review: auto mode's model decides. Deny rules, "+
				"ask rules and critical removals hold even in bypass.",
			width,
		)...)
}
