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

	"permtui/layers/redact"
)

// A Tone is what a piece of text means. Each printer picks its own colour for it.
type Tone uint8

// The tones. None may be the only sign of a state: there is always a word too.
const (
	Plain Tone = iota
	Faint
	Strong
	Key
	Good // safe, and nothing else
	Caution
	Danger
	Yes // what runs, or is added. Like No, it passes no judgement
	No  // what is refused, or removed
	Border
	Focus // the border of the pane that has the keys
)

// Tones is how many tones there are.
const Tones = int(Focus) + 1

// IsBold reports whether the tone is set in a heavier face.
func (t Tone) IsBold() bool { return t == Strong || t == Key || t == Caution || t == Danger }

// A Span is text in one tone. Its text holds no control characters.
type Span struct {
	Text       string
	Tone       Tone
	Background Background
}

// A Background is what lies behind a span.
type Background uint8

// The backgrounds.
const (
	NoBackground Background = iota
	Bar                     // the selected row
	Inverse                 // the span's own tone, with the text cut out of it
)

// withText returns the span with other text.
func (s Span) withText(text string) Span {
	s.Text = text
	return s
}

// A Line is one row of spans.
type Line []Span

// Of makes a line of one span.
func (t Tone) Of(text redact.Text) Line { return Line{{Text: string(text), Tone: t}} }

// Badge sets text on a patch of the tone. Its ends show where there is no colour, too.
func (t Tone) Badge(text redact.Text) Line {
	return Line{{"▐", t, NoBackground}, {string(text), t, Inverse}, {"▌", t, NoBackground}}
}

// Add returns the line with a span added.
func (l Line) Add(tone Tone, text redact.Text) Line {
	return l.with(Span{Text: string(text), Tone: tone})
}

func (l Line) with(span Span) Line { return append(l[:len(l):len(l)], span) }

// Join returns the line with others added.
func (l Line) Join(others ...Line) Line {
	joined := l[:len(l):len(l)]
	for _, other := range others {
		joined = append(joined, other...)
	}
	return joined
}

// In returns the line in a single tone.
func (l Line) In(tone Tone) Line { return tone.Of(l.Text()) }

// On returns the line on one background.
func (l Line) On(background Background) Line {
	moved := slices.Clone(l)
	for i := range moved {
		moved[i].Background = background
	}
	return moved
}

// Text is the line without its tones. Its spans were all made from such text.
func (l Line) Text() redact.Text { return redact.Text(l.String()) }

func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Width is how many cells text takes.
func Width(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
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
func (l Line) Cut(width int) Line { return l.cutWith("…", width) }

// CutAtWord is Cut, but ends after a whole word, or a whole name of a path, wherever one fits.
func (l Line) CutAtWord(width int) Line {
	if l.Width() <= width {
		return l
	}
	kept := l.cutWith("", width-1).String()
	if end := strings.LastIndexAny(kept, " /\\:(,"); end > 0 {
		return l.cutWith("", Width(kept[:end+1])).Add(Faint, "…")
	}
	return l.Cut(width)
}

func (l Line) cutWith(mark string, width int) Line {
	if l.Width() <= width {
		return l
	}
	var cut Line
	for _, span := range l {
		if Width(span.Text) >= width {
			if width > 0 {
				cut = append(cut, span.withText(ansi.Truncate(span.Text, width-Width(mark), "")+mark))
			}
			break
		}
		cut = append(cut, span)
		width -= Width(span.Text)
	}
	return cut
}

// from returns the line without its first cells. A wide character that would be split becomes a space.
func (l Line) from(cell int) Line {
	for i, span := range l {
		width := Width(span.Text)
		if width <= cell {
			cell -= width
			continue
		}
		rest := ansi.TruncateLeft(span.Text, cell, "")
		if Width(rest) > width-cell {
			rest = " " + ansi.TruncateLeft(span.Text, cell+1, "")
		}
		return Line{span.withText(rest)}.Join(l[i+1:])
	}
	return nil
}

// Fit makes the line exactly width cells wide.
func (l Line) Fit(width int) Line {
	l = l.Cut(width)
	if gap := width - l.Width(); gap > 0 {
		return l.Add(Plain, redact.Repeat(" ", gap))
	}
	return l
}

// Pad makes the line at least width cells wide.
func (l Line) Pad(width int) Line { return l.Fit(max(l.Width(), width)) }

// Spread puts right at the end of a line of width cells, and cuts left to make room.
func Spread(left, right Line, width int) Line {
	if right.Width() == 0 {
		return left.Cut(width)
	}
	return left.Fit(max(width-right.Width()-1, 0)).Add(Plain, " ").Join(right).Cut(width)
}

// CutStart shortens text from the front, since a path's end says most.
func CutStart(text redact.Text, width int) redact.Text {
	if over := Width(string(text)) - width; over > 0 {
		return redact.Text(ansi.TruncateLeft(string(text), over+1, "…"))
	}
	return text
}

// Indent is n spaces.
func Indent(n int) Line { return Plain.Of(redact.Repeat(" ", max(n, 0))) }

// Trimmed returns the line without the spaces at its end.
func (l Line) Trimmed() Line {
	for last, span := range slices.Backward(l) {
		switch text := strings.TrimRight(span.Text, " "); text {
		case "":
		case span.Text:
			return l[:last+1]
		default:
			return l[:last].with(span.withText(text))
		}
	}
	return nil
}

// Widest is the width of the longest line.
func Widest(lines []Line) (width int) {
	for _, line := range lines {
		width = max(width, line.Width())
	}
	return width
}
