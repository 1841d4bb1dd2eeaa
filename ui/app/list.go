package app

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/ui/styled"
)

// The list and the scroll ask only for the rows in view. Bubbles' own list and viewport hold every row as text,
// which takes too long for 100,000 rules.

// The keys that move through anything long.
const (
	upKeys       = "up k"
	downKeys     = "down j"
	pageUpKeys   = "pgup ctrl+u"
	pageDownKeys = "pgdown ctrl+d"
	firstKeys    = "home <"
	lastKeys     = "end >"

	moveKeys = upKeys + " " + downKeys + " " + pageUpKeys + " " + pageDownKeys + " " + firstKeys + " " + lastKeys
)

// bindMoves calls move with how many rows a key goes down, among count rows of which page are in view.
func bindMoves(hint string, page, count int, move func(rows int)) binding {
	page = max(page-1, 1)
	steps := map[string]int{
		upKeys:       -1,
		downKeys:     1,
		pageUpKeys:   -page,
		pageDownKeys: page,
		firstKeys:    -count,
		lastKeys:     count,
	}
	return bindEach(moveKeys, hint, "", func(pressed tea.KeyMsg) tea.Cmd {
		for keys, rows := range steps {
			if key.Matches(pressed, keysNamed(keys)) {
				move(rows)
			}
		}
		return nil
	}).as("↑↓")
}

// clamp keeps an index among count items.
func clamp(index, count int) int { return max(min(index, count-1), 0) }

// around keeps an index among count items by going round the ends.
func around(index, count int) int { return (index%count + count) % count }

// A list is a cursor in rows that may not all fit.
type list struct {
	cursor, top   int
	count, height int
}

// fit scrolls as little as brings the cursor into view.
func (l *list) fit(count, height int) {
	l.count = count
	l.height = height
	l.cursor = clamp(l.cursor, count)
	l.top = min(l.top, l.cursor, count-height)
	l.top = max(l.top, l.cursor-height+1, 0)
}

func (l *list) move(rows int) { l.cursor = clamp(l.cursor+rows, l.count) }

func (l *list) moving(hint string) binding {
	b := bindMoves(hint, l.height, l.count, l.move)
	b.help = "Move; also j k, PgUp PgDn, Home End and the wheel"
	return b
}

// rows draws what is in view. row gets the width that the cursor leaves.
func (l *list) rows(width int, row func(i, width int) styled.Line) (rows []styled.Row) {
	for i := l.top; i < min(l.count, l.top+l.height); i++ {
		pointer := styled.Indent(2)
		if i == l.cursor {
			pointer = styled.Key.Of("► ")
		}
		rows = append(rows, styled.Row{Line: pointer.Join(row(i, width-pointer.Width()))})
	}
	return rows
}

// groupedRows is rows with a heading above each group in view. Rows give way to them, but never that of the cursor.
func (l *list) groupedRows(
	width int,
	groupOf func(i int) string,
	row func(i, width int) styled.Line,
) (rows []styled.Row) {
	title, cursorAt := "", 0
	for i, drawn := range l.rows(width, row) {
		if group := groupOf(l.top + i); group != title {
			rows, title = append(rows, heading(group)...), group
		}
		if l.top+i == l.cursor {
			cursorAt = len(rows)
		}
		rows = append(rows, drawn)
	}
	return atMost(rows[min(max(cursorAt-l.height+1, 0), len(rows)):], l.height)
}

// position tells where the cursor is, if the list is longer than its pane.
func (l *list) position() string {
	if l.count <= l.height {
		return ""
	}
	return "  " + phrase.Number(l.cursor+1) + " of " + phrase.Number(l.count)
}

// A scroll is a place in rows that may not all fit.
type scroll struct{ top, count, height int }

func (s *scroll) fit(count, height int) {
	s.count = count
	s.height = max(height, 0)
	s.move(0)
}

func (s *scroll) move(rows int) { s.top = clamp(s.top+rows, s.count-s.height+1) }

func (s *scroll) moving() binding { return bindMoves("scroll", s.height, s.count, s.move) }

// rows draws what is in view, and says how many more there are.
func (s *scroll) rows(row func(i int) styled.Row) (rows []styled.Row) {
	for i := s.top; i < min(s.count, s.top+s.height); i++ {
		rows = append(rows, row(i))
	}
	return markingMore(rows, s.count-s.top-s.height)
}

// markingMore gives the last row up to a count of what is below, if anything is.
func markingMore(rows []styled.Row, hidden int) []styled.Row {
	if hidden > 0 && len(rows) > 1 {
		rows[len(rows)-1] = moreBelow(hidden + 1)
	}
	return rows
}
