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

func decisionsUnderModes(decisions [len(settings.Modes)]resolve.Decision) styled.Line {
	return underModes(func(i int) styled.Line { return decisionWord(decisions[i]) }).Trimmed()
}

func decisionsByMode(decisions [len(settings.Modes)]resolve.Decision) List {
	return List{{Text: ModesHeader().Trimmed()}, {Text: decisionsUnderModes(decisions)}}
}

// ModeTable draws what each mode does with each kind of action, under the user's own rules.
func ModeTable(rows []advise.TableRow, width int) []styled.Line {
	const actionWidth = 21
	const legend = `"review" means that auto mode's classifier decides. ` +
		"Deny and ask rules still apply in Bypass."
	lines := []styled.Line{styled.Indent(actionWidth).Join(ModesHeader().Trimmed()).Cut(width)}
	for _, row := range rows {
		action := styled.Plain.Of(row.Action).Fit(actionWidth)
		lines = append(lines, action.Join(decisionsUnderModes(row.Decisions)).Cut(width))
	}
	return append(lines, styled.Faint.Wrap(legend, width)...)
}
