package app

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/ui/ink"
)

// A list is a cursor in rows that may not all fit.
type list struct {
	cursor, top int
	page        int // how many rows were last drawn
}

const moveKeys = "up down k j pgup pgdown ctrl+u ctrl+d home end < >"

func step(key string, page, count int) int {
	switch key {
	case "up", "k":
		return -1
	case "down", "j":
		return 1
	case "pgup", "ctrl+u":
		return -max(page-1, 1)
	case "pgdown", "ctrl+d":
		return max(page-1, 1)
	case "home", "<":
		return -count
	}
	return count
}

func clamp(value, count int) int { return max(min(value, count-1), 0) }

func (l *list) moving(hint string, count int) binding {
	return binding{keys: moveKeys, label: "↑↓", hint: hint, help: "Move; also j k, PgUp PgDn, Home End and the wheel", run: func(key string) tea.Cmd {
		l.cursor = clamp(l.cursor+step(key, l.page, count), count)
		return nil
	}}
}

// draw asks only for the rows in view. row gets the width that the cursor leaves.
func (l *list) draw(count, width, height int, row func(i, width int) ink.Line) (rows []ink.Row) {
	l.cursor, l.page = clamp(l.cursor, count), height
	l.top = max(min(l.top, l.cursor, count-height), l.cursor-height+1, 0)
	for i := l.top; i < min(count, l.top+height); i++ {
		rows = append(rows, ink.Row{Line: pointer(i == l.cursor).Join(row(i, width-2))})
	}
	return rows
}

func pointer(here bool) ink.Line {
	if here {
		return ink.Key.Of("► ")
	}
	return ink.Indent(2)
}

// position tells where the cursor is, if the list is longer than its pane.
func (l *list) position(count, height int) string {
	if count <= height {
		return ""
	}
	return "  " + fixes.Number(clamp(l.cursor, count)+1) + " of " + fixes.Number(count)
}

// A scroll is a place in text that may not all fit.
type scroll struct{ top, page, count int }

func (s *scroll) moving() binding {
	return binding{keys: moveKeys, label: "↑↓", hint: "scroll", run: func(key string) tea.Cmd {
		s.top = clamp(s.top+step(key, s.page, s.count), s.count-s.page+1)
		return nil
	}}
}

// window asks only for the rows in view, and says how many more there are.
func (s *scroll) window(count, height int, row func(i int) ink.Row) (rows []ink.Row) {
	s.count, s.page = count, height
	s.top = clamp(s.top, count-height+1)
	for i := s.top; i < min(count, s.top+height); i++ {
		rows = append(rows, row(i))
	}
	if more := count - s.top - height; more > 0 && height > 1 {
		rows[height-1] = ink.Row{Line: ink.Faint.Of("↓ " + fixes.Number(more+1) + " more")}
	}
	return rows
}

func (s *scroll) lines(lines []ink.Line, height int) []ink.Row {
	return s.window(len(lines), height, func(i int) ink.Row { return ink.Row{Line: lines[i]} })
}

// padded makes rows exactly height long.
func padded(rows []ink.Row, height int) []ink.Row {
	height = max(height, 0)
	return append(rows[:min(len(rows), height):min(len(rows), height)], make([]ink.Row, max(height-len(rows), 0))...)
}

func heading(text string) []ink.Row { return []ink.Row{ink.Heading(ink.Strong.Of(text))} }

// focusHeading marks the pane that the arrows move, in a way that needs no colour.
func focusHeading(text string, focused bool) []ink.Row {
	if focused {
		return []ink.Row{ink.Heading(ink.Key.Of("[" + text + "]"))}
	}
	return heading(text)
}

// box draws one pane over the whole width.
func box(width, height int, parts ...[]ink.Row) []ink.Line {
	return ink.Frame(height, ink.Column{Width: ink.Inside(width, 1), Rows: slices.Concat(parts...)})
}

// A field is a line to type in. The text input does the editing; drawing is ours.
type field struct {
	input textinput.Model
	// passes lists printable keys that keep their usual meaning while the field is empty.
	passes string
}

func newField(passes string) *field {
	f := &field{input: textinput.New(), passes: passes}
	f.input.Cursor.SetMode(cursor.CursorStatic)
	f.input.Focus()
	return f
}

func (f *field) text() string { return f.input.Value() }

func (f *field) takes(key string) bool {
	return !slices.Contains([]string{"enter", "esc", "tab", "shift+tab", "up", "down", "pgup", "pgdown"}, key) &&
		(f.text() != "" || !slices.Contains(strings.Fields(f.passes), key))
}

func (f *field) update(message tea.KeyMsg) { f.input, _ = f.input.Update(message) }

// line keeps the caret in view.
func (f *field) line(width int, placeholder string) ink.Line {
	typed := []rune(f.text())
	before, after := redact.Printable(string(typed[:f.input.Position()])), redact.Printable(string(typed[f.input.Position():]))
	line := ink.Strong.Of(ink.CutStart(before, max(width-2, 1))).Add(ink.Key, "█").Add(ink.Strong, after)
	if len(typed) == 0 {
		line = line.Add(ink.Faint, placeholder)
	}
	return line.Cut(width)
}

// A filter narrows a list to the rows that hold some text.
type filter struct {
	typing *field
	text   string
}

func (f *filter) field() *field { return f.typing }

func (f *filter) matches(text string) bool {
	return f.text == "" || strings.Contains(strings.ToLower(text), strings.ToLower(f.text))
}

// bindings calls changed whenever the filter is cleared. While typing, they are the only keys.
func (f *filter) bindings(changed func()) []binding {
	reset := bind("esc", "", "Clear the filter", func() tea.Cmd {
		*f = filter{}
		changed()
		return nil
	})
	if f.typing == nil {
		return []binding{reset, bind("/", "filter", "Filter", func() tea.Cmd {
			f.typing = newField("")
			f.typing.input.SetValue(f.text)
			return nil
		})}
	}
	reset.hint = "clear"
	return []binding{reset, bind("enter", "keep", "", func() tea.Cmd {
		f.typing = nil
		return nil
	})}
}

// title adds the filter to a pane's heading.
func (f *filter) title(name string, width int) []ink.Row {
	title := ink.Strong.Of(name)
	if f.typing != nil {
		title = title.Add(ink.Key, "  /").Join(f.typing.line(width/2, ""))
	} else if f.text != "" {
		title = title.Add(ink.Key, "  /"+redact.Printable(f.text))
	}
	return []ink.Row{ink.Heading(title)}
}
