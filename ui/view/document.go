package view

import (
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/ui/styled"
)

// A Document is a report in no format yet. Package report prints it as text, Markdown or a picture.
//
// Apart from its title, all its text is a [styled.Line], and is masked before it gets here.
type Document struct {
	Command redact.Text
	Subject redact.Text // the title, such as "permtui diff" and the two sides
	IsReply bool        // text leaves the title out, since the user has just typed it
	// Text sets Aside beside the title. A picture sets Badges there, which repeat what the sections say.
	Aside, Badges styled.Line
	Sections      []Section
	ToCopy        []styled.Line // comes last; text does not wrap it
}

// A Section is a main part of a document. One that stands alone has no title.
type Section struct {
	Title  redact.Text
	Blocks []Block
}

// A Block is a [Heading], [Prose], a [List], a [LongList] or a [Table]. An empty one is left out.
type Block interface {
	// Lines draws the block in width cells.
	Lines(width int) []styled.Line
}

// Draw sets blocks below each other, with a blank line between them but for after a heading.
func Draw(width int, blocks ...Block) (lines []styled.Line) {
	followsHeading := false
	for _, block := range blocks {
		drawn := block.Lines(width)
		if len(drawn) == 0 {
			continue
		}
		_, isHeading := block.(Heading)
		if lines != nil && (isHeading || !followsHeading) {
			lines = append(lines, nil)
		}
		lines = append(lines, drawn...)
		followsHeading = isHeading
	}
	return lines
}

// A Heading names the block that follows.
type Heading styled.Line

// Lines implements [Block].
func (h Heading) Lines(width int) []styled.Line { return styled.Hang(nil, styled.Line(h), width) }

func heading(text redact.Text) Heading { return Heading(styled.Strong.Of(text)) }

// Prose is paragraphs, each of which starts a new line.
type Prose []styled.Line

// Lines implements [Block].
func (p Prose) Lines(width int) (lines []styled.Line) {
	for _, paragraph := range p {
		lines = append(lines, styled.Hang(nil, paragraph, width)...)
	}
	return lines
}

func prose(tone styled.Tone, sentences ...redact.Text) (p Prose) {
	for _, sentence := range sentences {
		p = append(p, tone.Of(sentence))
	}
	return p
}

// A List is text whose layout matters: each entry wraps beside its label.
type List []Entry

// An Entry is one item of a list. The empty one is a blank line.
type Entry struct{ Label, Text styled.Line }

// Lines implements [Block].
func (l List) Lines(width int) (lines []styled.Line) {
	for _, entry := range l {
		lines = append(lines, styled.Hang(entry.Label, entry.Text, width)...)
	}
	return lines
}

// add appends an entry, with any further texts below its first.
func (l *List) add(label styled.Line, texts ...styled.Line) {
	for _, text := range texts {
		*l = append(*l, Entry{label, text})
		label = styled.Indent(label.Width())
	}
}

// addIndented appends another list, set in from the edge.
func (l *List) addIndented(other List) {
	for _, entry := range other {
		l.add(styled.Indent(2).Join(entry.Label), entry.Text)
	}
}

// A LongList is a list that Markdown folds away behind its summary.
type LongList struct {
	List
	Summary redact.Text
}

// A Table is rows of cells. Markdown always shows it in columns, under its titles.
type Table struct {
	Titles []string
	Rows   [][]styled.Line
	Layout Layout
}

// A Layout says how text and pictures draw a table.
type Layout uint8

// The layouts.
const (
	Columns         Layout = iota // without the titles; the last cell of a row wraps
	IndentedColumns               // the same, set in from the edge
	Stacked                       // each cell on a line of its own
)

// Lines implements [Block].
func (t Table) Lines(width int) []styled.Line {
	var list List
	switch t.Layout {
	case Columns:
		list = t.inColumns(width)
	case IndentedColumns:
		list.addIndented(t.inColumns(width))
	case Stacked:
		for _, row := range t.Rows {
			isEmpty := func(cell styled.Line) bool { return cell.Width() == 0 }
			list.add(styled.Faint.Of("- "), slices.DeleteFunc(slices.Clone(row), isEmpty)...)
		}
	}
	return list.Lines(width)
}

// inColumns makes a label of all cells but the last. A row may have fewer cells than there are titles.
func (t Table) inColumns(width int) (list List) {
	const gap = 2
	widths := make([]int, len(t.Titles))
	for _, row := range t.Rows {
		for i, cell := range row[:len(row)-1] {
			widths[i] = max(widths[i], min(cell.Width(), width/3))
		}
	}
	for _, row := range t.Rows {
		var label styled.Line
		for i, cell := range row[:len(row)-1] {
			label = label.Join(cell.Fit(widths[i]), styled.Indent(gap))
		}
		last := row[len(row)-1]
		if isOneWord := !strings.Contains(last.String(), " "); isOneWord && label.Width()+last.Width() > width {
			list.add(nil, label) // a path goes below, so that it is not broken
			label = styled.Indent(max(width-last.Width(), 0))
		}
		list.add(label, last)
	}
	return list
}
