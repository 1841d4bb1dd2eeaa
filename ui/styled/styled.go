// Package styled lays out text as lines of toned spans. Start with [Tone.Of], and end with a [Painter].
//
// The app, the text report and the pictures all draw the same lines. That is why text stays in spans
// until the last moment: a picture cannot be drawn from a string full of terminal escapes.
package styled

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// A Tone is what a piece of text means. Each printer picks its own colour for it.
type Tone uint8

// The tones. None may be the only sign of a state: there is always a word too.
const (
	Plain Tone = iota
	Faint
	Strong
	Key
	Good
	Caution
	Danger
	Border
	Painted // by a Bubbles component, so the text may hold escapes; for the app alone
)

// A Span is text in one tone. Unless it is Painted, its text holds no control characters.
type Span struct {
	Text string
	Tone Tone
}

// A Line is one row of spans.
type Line []Span

// Of makes a line of one span.
func (t Tone) Of(text string) Line { return Line{{text, t}} }

// Add returns the line with a span added.
func (l Line) Add(tone Tone, text string) Line { return append(l[:len(l):len(l)], Span{text, tone}) }

// Join returns the line with others added.
func (l Line) Join(others ...Line) Line {
	joined := l[:len(l):len(l)]
	for _, other := range others {
		joined = append(joined, other...)
	}
	return joined
}

// In returns the line in a single tone.
func (l Line) In(tone Tone) Line { return tone.Of(l.String()) }

func (l Line) String() string {
	if len(l) == 1 {
		return l[0].Text
	}
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Width is how many cells text takes.
func Width(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf || text[i] == ansi.ESC {
			return ansi.StringWidth(text)
		}
	}
	return len(text)
}

// Width is how many cells the line takes.
func (l Line) Width() (width int) {
	for _, span := range l {
		width += Width(span.Text)
	}
	return width
}

// Cut shortens the line to at most width cells, and marks the cut.
func (l Line) Cut(width int) Line {
	if l.Width() <= width {
		return l
	}
	var cut Line
	for _, span := range l {
		if Width(span.Text) >= width {
			if width > 0 {
				cut = cut.Add(span.Tone, ansi.Truncate(span.Text, width-1, "")+"…")
			}
			break
		}
		cut = append(cut, span)
		width = width - Width(span.Text)
	}
	return cut
}

// Fit makes the line exactly width cells wide.
func (l Line) Fit(width int) Line {
	l = l.Cut(width)
	if gap := width - l.Width(); gap > 0 {
		return l.Add(Plain, strings.Repeat(" ", gap))
	}
	return l
}

// Spread puts right at the end of a line of width cells, and cuts left to make room.
func Spread(left, right Line, width int) Line {
	if right.Width() == 0 {
		return left.Cut(width)
	}
	return left.Fit(max(width-right.Width()-1, 0)).Add(Plain, " ").Join(right).Cut(width)
}

// CutStart shortens text from the front, since a path's end says most.
func CutStart(text string, width int) string {
	if over := Width(text) - width; over > 0 {
		return ansi.TruncateLeft(text, over+1, "…")
	}
	return text
}

// Indent is n spaces.
func Indent(n int) Line { return Plain.Of(strings.Repeat(" ", n)) }

// Trimmed returns the line without the spaces at its end.
func (l Line) Trimmed() Line {
	for last, span := range slices.Backward(l) {
		switch text := strings.TrimRight(span.Text, " "); text {
		case "":
		case span.Text:
			return l[:last+1]
		default:
			return l[:last].Add(span.Tone, text)
		}
	}
	return nil
}
