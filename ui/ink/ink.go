// Package ink lays out toned text. The app, the text report and the pictures
// all draw the same lines, each in its own way.
package ink

import (
	"strings"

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
	Tones
)

// A Span is text in one tone. Its text holds no control characters.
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
		if text[i] >= 0x80 {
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
		cut, width = append(cut, span), width-Width(span.Text)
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

// Wrap breaks text into lines of at most width cells.
func (t Tone) Wrap(text string, width int) []Line { return Hang(nil, t.Of(text), width) }

// Hang wraps body after label, with later lines indented to match.
func Hang(label, body Line, width int) []Line {
	indent := min(label.Width(), width/2)
	room, lines := width-label.Width(), []Line{label}
	if body.Width() <= room {
		return []Line{label.Join(body)}
	}
	full, started := max(width-indent, 2), false
	for _, span := range body {
		for word := range strings.SplitAfterSeq(span.Text, " ") {
			for word != "" {
				need := Width(strings.TrimSuffix(word[:min(len(word), 8*full)], " "))
				if need > room && (started && need <= full || room < 2) {
					lines, room = append(lines, Indent(indent)), full
				}
				piece := word
				if need > room {
					// One character can be wider than all the room, and must still go somewhere.
					if piece = ansi.Truncate(word[:min(len(word), 8*full)], room, ""); piece == "" {
						piece = word[:min(len(word), 8*full)]
					}
				}
				lines[len(lines)-1] = lines[len(lines)-1].extend(span.Tone, piece)
				room, word, started = room-Width(piece), word[len(piece):], true
			}
		}
	}
	for i, line := range lines {
		if last := len(line) - 1; last >= 0 && i < len(lines)-1 {
			lines[i] = line[:last].Add(line[last].Tone, strings.TrimRight(line[last].Text, " "))
		}
	}
	return lines
}

func (l Line) extend(tone Tone, text string) Line {
	if last := len(l) - 1; last >= 0 && l[last].Tone == tone {
		return l[:last].Add(tone, l[last].Text+text)
	}
	return l.Add(tone, text)
}

// Indent is n spaces.
func Indent(n int) Line { return Plain.Of(strings.Repeat(" ", n)) }

// Paragraphs wraps prose: a blank line parts paragraphs, and "- " starts a list item.
func (t Tone) Paragraphs(text string, width int) (lines []Line) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		if item, listed := strings.CutPrefix(paragraph, "- "); listed {
			lines = append(lines, Hang(t.Of("- "), t.Of(item), width)...)
		} else {
			lines = append(lines, t.Wrap(paragraph, width)...)
		}
	}
	return lines
}
