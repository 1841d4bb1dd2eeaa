package report

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"

	"permtui/ui/styled"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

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
const shades = 256 / len(palette)

func shadedPalette() (colours color.Palette) {
	for _, tone := range palette {
		for step := range shades {
			mix := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*step/(shades-1)) }
			colours = append(colours, color.RGBA{mix(paper.R, tone.R), mix(paper.G, tone.G), mix(paper.B, tone.B), 0xff})
		}
	}
	return colours
}

func drawPNG(lines []styled.Line) ([]byte, error) {
	regular, err := newTypeface(gomono.TTF)
	bold, boldErr := newTypeface(gomonobold.TTF)
	err = errors.Join(err, boldErr)
	if err != nil {
		return nil, err
	}
	canvas := image.NewPaletted(image.Rectangle{Max: sizeOf(lines)}, shadedPalette())
	for r := range runsOf(lines) {
		face, glyphs := regular, []rune(r.Text)
		if isBold(r.Tone) {
			face = bold
		}
		if r.Tone == styled.Border {
			for _, rect := range r.strokes() {
				shade(canvas, rect, r.Tone, func(int, int) uint8 { return 0xff })
			}
			continue
		}
		for i, glyph := range glyphs[:min(len(glyphs), r.cells)] {
			mask := face.mask(glyph)
			shade(canvas, mask.Rect.Add(r.at.Add(image.Pt(i*cellWidth, 0))), r.Tone,
				func(x, y int) uint8 { return mask.Pix[y*mask.Stride+x] })
		}
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}

// shade inks a rectangle, each pixel as densely as cover says.
func shade(canvas *image.Paletted, rect image.Rectangle, tone styled.Tone, cover func(x, y int) uint8) {
	for y := range rect.Dy() {
		for x := range rect.Dx() {
			if step := int(cover(x, y)) * (shades - 1) / 0xff; step > 0 {
				canvas.SetColorIndex(rect.Min.X+x, rect.Min.Y+y, uint8(int(tone)*shades+step))
			}
		}
	}
}
