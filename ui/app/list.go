package app

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/ui/styled"
)

// Bubbles' own list and viewport hold their rows as strings with terminal escapes. These take styled lines.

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
func bindMoves(name string, page, count int, move func(rows int)) binding {
	page = max(page-1, 1)
	steps := map[string]int{
		upKeys:       -1,
		downKeys:     1,
		pageUpKeys:   -page,
		pageDownKeys: page,
		firstKeys:    -count,
		lastKeys:     count,
	}
	return bindEach(moveKeys, name, "", func(pressed tea.KeyMsg) tea.Cmd {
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

// wrapIndex keeps an index among count items by going round the ends.
func wrapIndex(index, count int) int { return (index%count + count) % count }

// A list is a cursor in rows that may not all fit.
type list struct {
	cursor, top   int
	count, height int
}

// fit scrolls as little as brings the cursor into view.
func (l *list) fit(count, height int) {
	l.count = count
	l.height = max(height, 1)
	l.cursor = clamp(l.cursor, count)
	l.top = min(l.top, l.cursor, count-l.height)
	l.top = max(l.top, l.cursor-l.height+1, 0)
}

func (l *list) move(rows int) { l.cursor = clamp(l.cursor+rows, l.count) }

func (l *list) moving() binding {
	b := bindMoves("select", l.height, l.count, l.move)
	b.help = "Select a row (or use j, k, PgUp, PgDn, Home, End or the wheel)"
	return b
}

// rows draws what is in view. The cursor's row is a bar while the list has the keys.
func (l *list) rows(hasKeys bool, line func(i int) styled.Line) (rows []styled.Row) {
	for i := l.top; i < min(l.count, l.top+l.height); i++ {
		row := styled.Row{Line: line(i)}
		if i == l.cursor && hasKeys {
			row.Kind = styled.Selected
		} else if i == l.cursor {
			row.Kind = styled.Marked
		}
		rows = append(rows, row)
	}
	return rows
}

// fitGroups is fit for rows in groups, where each group after the first in view takes a row for its heading.
func (l *list) fitGroups(count, height int, groupOf func(i int) redact.Text) {
	l.fit(count, height)
	needed := func() int {
		rows := 1
		for i := l.top + 1; i < l.top+l.height && i < count; i++ {
			if rows++; groupOf(i) != groupOf(i-1) {
				rows++
			}
		}
		return rows
	}
	for l.height > 1 && needed() > height {
		l.height--
		l.top = max(l.top, l.cursor-l.height+1)
	}
}

// groups draws what is in view, with the first group's name as the title and the others' as headings.
func (l *list) groups(hasKeys bool, groupOf func(i int) redact.Text, line func(i int) styled.Line) styled.Pane {
	pane := styled.Pane{Title: styled.Strong.Of(groupOf(l.top)), Foot: l.position(), Edge: edge(hasKeys)}
	for i, row := range l.rows(hasKeys, line) {
		if at := l.top + i; i > 0 && groupOf(at) != groupOf(at-1) {
			pane.Rows = append(pane.Rows, heading(groupOf(at)))
		}
		pane.Rows = append(pane.Rows, row)
	}
	return pane
}

// position tells where the cursor is, if the list is longer than its pane.
func (l *list) position() styled.Line {
	if l.count <= l.height {
		return nil
	}
	return styled.Faint.Of(phrase.Number(l.cursor+1) + " of " + phrase.Number(l.count))
}

// A scroll is a place in rows that may not all fit.
type scroll struct {
	top, count, height int
	read               int // how many rows from the first have all been in view
}

func (s *scroll) fit(count, height int) {
	s.count = count
	s.height = max(height, 0)
	s.move(0)
}

func (s *scroll) move(rows int) { s.top = clamp(s.top+rows, s.count-s.height+1) }

func (s *scroll) moving() binding {
	return bindMoves("scroll", s.height, s.count, s.move).hintedIf(s.count > s.height)
}

// rows draws what is in view.
func (s *scroll) rows(row func(i int) styled.Row) (rows []styled.Row) {
	if s.top <= s.read {
		s.read = max(s.read, min(s.top+s.height, s.count))
	}
	for i := s.top; i < min(s.count, s.top+s.height); i++ {
		rows = append(rows, row(i))
	}
	return rows
}

// show fits the scroll to rows that are all drawn already, and returns those in view.
func (s *scroll) show(rows []styled.Row, height int) []styled.Row {
	if len(rows) != s.count && s.read < s.count { // they were wrapped anew, so those that were read cannot be told
		s.read = 0
	}
	s.fit(len(rows), height)
	return s.rows(func(i int) styled.Row { return rows[i] })
}

func (s *scroll) more() styled.Line { return moreBelow(s.count - s.top - s.height) }

// moreBelow is for a pane's foot. It is nil unless count is above 0.
func moreBelow(count int) styled.Line {
	if count <= 0 {
		return nil
	}
	return styled.Faint.Of("↓ " + phrase.Number(count) + " more")
}
