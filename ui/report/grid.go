package report

import (
	"image"
	"image/color"

	"iter"
	"strings"

	"github.com/rivo/uniseg"

	"permtui/ui/styled"
)

// The picture's grid in pixels, at twice the usual density so that it stays sharp when posted.
const (
	cellWidth, cellHeight = 18, 40
	fontSize, baseline    = 30, 29
	margin, stroke        = 36, 2
)

var (
	paper   = color.RGBA{0x16, 0x1a, 0x22, 0xff}
	palette = [...]color.RGBA{
		styled.Plain:   {0xd5, 0xda, 0xe3, 0xff},
		styled.Faint:   {0x8b, 0x95, 0xa7, 0xff},
		styled.Strong:  {0xf5, 0xf7, 0xfa, 0xff},
		styled.Key:     {0x6c, 0xc7, 0xe8, 0xff},
		styled.Good:    {0x7f, 0xd1, 0x8b, 0xff},
		styled.Caution: {0xf0, 0xc0, 0x5a, 0xff},
		styled.Danger:  {0xff, 0x7b, 0x72, 0xff},
		styled.Border:  {0x41, 0x4a, 0x5c, 0xff},
	}
)

func isBold(tone styled.Tone) bool {
	return tone == styled.Strong || tone == styled.Danger || tone == styled.Caution
}

func sizeOf(lines []styled.Line) image.Point {
	columns := 0
	for _, line := range lines {
		columns = max(columns, line.Width())
	}
	return image.Pt(columns*cellWidth+2*margin, len(lines)*cellHeight+2*margin)
}

// A run is text at its place on the grid: ASCII, or one other character. Placing
// each run keeps a character that a font lacks, or draws wider, from moving the rest.
type run struct {
	styled.Span
	at    image.Point
	cells int
}

func runsOf(lines []styled.Line) iter.Seq[run] {
	return func(yield func(run) bool) {
		for y, line := range lines {
			x := 0
			for _, span := range line {
				for rest := span.Text; rest != ""; {
					text := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return r < 0x80 }))]
					if text == "" {
						text, _, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
					}
					shown := strings.TrimLeft(text, " ")
					at := image.Pt(margin+(x+len(text)-len(shown))*cellWidth, margin+y*cellHeight)
					shown = strings.TrimRight(shown, " ")
					if shown != "" && !yield(run{styled.Span{Text: shown, Tone: span.Tone}, at, styled.Width(shown)}) {
						return
					}
					x = x + styled.Width(text)
					rest = rest[len(text):]
				}
			}
		}
	}
}

// strokes draws a border character as rectangles, which join whatever the line height.
func (r run) strokes() (rects []image.Rectangle) {
	middle := r.at.Add(image.Pt((cellWidth-stroke)/2, (cellHeight-stroke)/2))
	for _, arm := range []struct {
		glyphs string
		rect   image.Rectangle
	}{
		{"─┤┼┐┬┘┴", image.Rect(r.at.X, middle.Y, middle.X+stroke, middle.Y+stroke)},
		{"─├┼┌┬└┴", image.Rect(middle.X, middle.Y, r.at.X+cellWidth, middle.Y+stroke)},
		{"│├┤┼└┘┴", image.Rect(middle.X, r.at.Y, middle.X+stroke, middle.Y+stroke)},
		{"│├┤┼┌┐┬", image.Rect(middle.X, middle.Y, middle.X+stroke, r.at.Y+cellHeight)},
	} {
		if strings.Contains(arm.glyphs, r.Text) {
			rects = append(rects, arm.rect)
		}
	}
	return rects
}
