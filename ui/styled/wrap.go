package styled

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"permtui/layers/redact"
)

// Wrap breaks text into lines of at most width cells.
func (t Tone) Wrap(text redact.Text, width int) []Line { return Hang(nil, t.Of(text), width) }

// Hang wraps body after label, with later lines indented to match.
func Hang(label, body Line, width int) []Line {
	room := width - label.Width()
	if body.Width() <= room {
		return []Line{label.Join(body)}
	}
	indent := min(label.Width(), width/2)
	w := wrapper{lines: []Line{label}, indent: indent, room: room, fullRoom: max(width-indent, 2)}
	for i, span := range body {
		for word := range strings.SplitAfterSeq(span.Text, " ") {
			if word != "" && !strings.HasSuffix(word, " ") && i+1 < len(body) {
				// The word goes on in another tone, as before a full stop, and must not be parted there.
				ending, _, _ := strings.Cut(body[i+1].Text, " ")
				w.makeRoom(Width(word + ending))
			}
			for word != "" {
				word = w.place(span.Tone, word)
			}
		}
	}
	return w.lines
}

// A wrapper fills lines word by word.
type wrapper struct {
	lines    []Line
	indent   int
	room     int // left on the last line
	fullRoom int // on a new line
	started  bool
}

// place adds as much of a word as fits, and returns the rest.
func (w *wrapper) place(tone Tone, word string) (rest string) {
	// Measuring only the head keeps a huge word from being measured once for each of its lines.
	const mostBytesPerCell = 8
	head := word[:min(len(word), mostBytesPerCell*w.fullRoom)]
	wordWidth := Width(strings.TrimSuffix(head, " "))
	w.makeRoom(wordWidth)
	piece := word
	if wordWidth > w.room {
		// One character can be wider than all the room, and must still go somewhere.
		piece = cmp.Or(ansi.Truncate(head, w.room, ""), head)
	}
	last := &w.lines[len(w.lines)-1]
	*last = last.extend(tone, piece)
	w.room -= Width(piece)
	w.started = w.started || piece != " " // indentation alone does not fill a line
	return word[len(piece):]
}

// makeRoom starts a new line for a word that does not fit, unless it must be cut there too.
func (w *wrapper) makeRoom(wordWidth int) {
	fitsNewLine := w.started && wordWidth <= w.fullRoom
	if wordWidth > w.room && (fitsNewLine || w.room < 2) {
		w.breakLine()
	}
}

func (w *wrapper) breakLine() {
	ended := &w.lines[len(w.lines)-1]
	if last := len(*ended) - 1; last >= 0 {
		span := (*ended)[last]
		*ended = (*ended)[:last].with(span.withText(strings.TrimRight(span.Text, " ")))
	}
	w.lines = append(w.lines, Indent(w.indent))
	w.room = w.fullRoom
}

func (l Line) extend(tone Tone, text string) Line {
	if last := len(l) - 1; last >= 0 && l[last].Tone == tone {
		return l[:last].with(Span{Text: l[last].Text + text, Tone: tone})
	}
	return l.with(Span{Text: text, Tone: tone})
}

// Paragraphs wraps prose: a blank line parts paragraphs, and "- " starts a list item.
func (t Tone) Paragraphs(text redact.Text, width int) (lines []Line) {
	for _, paragraph := range redact.Split(text, "\n") {
		if item := redact.TrimPrefix(paragraph, "- "); item != paragraph {
			lines = append(lines, Hang(t.Of("- "), t.Of(item), width)...)
		} else {
			lines = append(lines, t.Wrap(paragraph, width)...)
		}
	}
	return lines
}
