package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/ui/styled"
)

// box draws one pane over the whole width.
func box(room size, parts ...[]styled.Row) []styled.Line {
	return styled.Frame(room.height, styled.Column{Width: room.inside(), Rows: slices.Concat(parts...)})
}

// borders is how many lines a box takes beyond its rows: the first heading and the bottom edge.
const borders = 2

func heading(text string) []styled.Row { return []styled.Row{styled.Heading(styled.Strong.Of(text))} }

// focusedHeading marks the pane that the arrows move, in a way that needs no colour.
func focusedHeading(text string) []styled.Row {
	return []styled.Row{styled.Heading(styled.Key.Of("[" + text + "]"))}
}

// divider is a rule across a box.
func divider() []styled.Row { return []styled.Row{styled.Heading(nil)} }

// padded makes rows exactly height long.
func padded(rows []styled.Row, height int) []styled.Row {
	fitted := make([]styled.Row, max(height, 0))
	copy(fitted, rows)
	return fitted
}

// atMost keeps the first items. The limit may be negative.
func atMost[T any](items []T, limit int) []T { return items[:max(min(len(items), limit), 0)] }

// blank is an empty line, to join with others.
var blank = []styled.Line{nil}

func moreBelow(count int) styled.Row {
	return styled.Row{Line: styled.Faint.Of("↓ " + phrase.Number(count) + " more")}
}
