package report

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"image"
	"image/color"

	"image/png"
	"iter"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"permtui/ui/ink"
)

// The picture's grid in pixels, at twice the usual density so that it stays sharp when posted.
const (
	cellWidth, cellHeight = 18, 40
	fontSize, baseline    = 30, 29
	margin, stroke        = 36, 2
)

var (
	paper   = color.RGBA{0x16, 0x1a, 0x22, 0xff}
	palette = [ink.Tones]color.RGBA{
		ink.Plain: {0xd5, 0xda, 0xe3, 0xff}, ink.Faint: {0x8b, 0x95, 0xa7, 0xff}, ink.Strong: {0xf5, 0xf7, 0xfa, 0xff}, ink.Key: {0x6c, 0xc7, 0xe8, 0xff},
		ink.Good: {0x7f, 0xd1, 0x8b, 0xff}, ink.Caution: {0xf0, 0xc0, 0x5a, 0xff}, ink.Danger: {0xff, 0x7b, 0x72, 0xff}, ink.Border: {0x41, 0x4a, 0x5c, 0xff},
	}
)

func isBold(tone ink.Tone) bool {
	return tone == ink.Strong || tone == ink.Danger || tone == ink.Caution
}

func sizeOf(lines []ink.Line) image.Point {
	columns := 0
	for _, line := range lines {
		columns = max(columns, line.Width())
	}
	return image.Pt(columns*cellWidth+2*margin, len(lines)*cellHeight+2*margin)
}

// A run is text at its place on the grid: ASCII, or one other character. Placing
// each run keeps a character that a font lacks, or draws wider, from moving the rest.
type run struct {
	ink.Span
	at    image.Point
	cells int
}

func runsOf(lines []ink.Line) iter.Seq[run] {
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
					if shown = strings.TrimRight(shown, " "); shown != "" && !yield(run{ink.Span{Text: shown, Tone: span.Tone}, at, ink.Width(shown)}) {
						return
					}
					x, rest = x+ink.Width(text), rest[len(text):]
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

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func drawSVG(lines []ink.Line) []byte {
	var texts, borders bytes.Buffer
	for r := range runsOf(lines) {
		if r.Tone == ink.Border {
			for _, rect := range r.strokes() {
				fmt.Fprintf(&borders, "M%d %dh%dv%dh-%[3]dz", rect.Min.X, rect.Min.Y, rect.Dx(), rect.Dy())
			}
			continue
		}
		weight := ""
		if isBold(r.Tone) {
			weight = ` font-weight="bold"`
		}
		fmt.Fprintf(&texts, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n",
			r.at.X, r.at.Y+baseline, r.cells*cellWidth, hex(palette[r.Tone]), weight, html.EscapeString(r.Text))
	}
	size := sizeOf(lines)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" xml:space="preserve" `+
		`font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="%d">`+"\n"+
		`<rect width="100%%" height="100%%" rx="16" fill="%s"/>`+"\n"+`<path fill="%s" shape-rendering="crispEdges" d="%s"/>`+"\n%s</svg>\n",
		size.X/2, size.Y/2, size.X, size.Y, fontSize, hex(paper), hex(palette[ink.Border]), &borders, &texts)
}

// A typeface draws each glyph once.
type typeface struct {
	font.Face
	masks map[rune]*image.Alpha
}

func newTypeface(ttf []byte) (*typeface, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	return &typeface{face, map[rune]*image.Alpha{}}, err
}

func (t *typeface) mask(r rune) *image.Alpha {
	if t.masks[r] == nil {
		glyph := r
		if _, has := t.GlyphAdvance(r); !has {
			glyph = '□'
		}
		t.masks[r] = image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
		(&font.Drawer{Dst: t.masks[r], Src: image.Opaque, Face: t.Face, Dot: fixed.P(0, baseline)}).DrawString(string(glyph))
	}
	return t.masks[r]
}

// shades is how many steps each tone has between paper and ink. All of them fit
// one palette, which makes the file small and quick to write.
const shades = 256 / int(ink.Tones)

func shadedPalette() (colours color.Palette) {
	for _, tone := range palette {
		for step := range shades {
			mix := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*step/(shades-1)) }
			colours = append(colours, color.RGBA{mix(paper.R, tone.R), mix(paper.G, tone.G), mix(paper.B, tone.B), 0xff})
		}
	}
	return colours
}

func drawPNG(lines []ink.Line) ([]byte, error) {
	regular, err := newTypeface(gomono.TTF)
	bold, boldErr := newTypeface(gomonobold.TTF)
	if err = errors.Join(err, boldErr); err != nil {
		return nil, err
	}
	canvas := image.NewPaletted(image.Rectangle{Max: sizeOf(lines)}, shadedPalette())
	for r := range runsOf(lines) {
		face, glyphs := regular, []rune(r.Text)
		if isBold(r.Tone) {
			face = bold
		}
		if r.Tone == ink.Border {
			for _, rect := range r.strokes() {
				shade(canvas, rect, r.Tone, func(int, int) uint8 { return 0xff })
			}
			continue
		}
		for i, glyph := range glyphs[:min(len(glyphs), r.cells)] {
			mask := face.mask(glyph)
			shade(canvas, mask.Rect.Add(r.at.Add(image.Pt(i*cellWidth, 0))), r.Tone, func(x, y int) uint8 { return mask.Pix[y*mask.Stride+x] })
		}
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}

// shade inks a rectangle, each pixel as densely as cover says.
func shade(canvas *image.Paletted, rect image.Rectangle, tone ink.Tone, cover func(x, y int) uint8) {
	for y := range rect.Dy() {
		for x := range rect.Dx() {
			if step := int(cover(x, y)) * (shades - 1) / 0xff; step > 0 {
				canvas.SetColorIndex(rect.Min.X+x, rect.Min.Y+y, uint8(int(tone)*shades+step))
			}
		}
	}
}
