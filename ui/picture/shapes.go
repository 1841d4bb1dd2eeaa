package picture

import (
	"image"
	"math"
	"strings"
)

const (
	stroke       = 2
	cornerRadius = cellWidth / 2
)

// shapes draws a border or a block as rectangles, which join whatever the font. It is nil for any other text.
func (r run) shapes() []image.Rectangle {
	patch, middle := r.patch(), r.box.Min.Add(image.Pt(cellWidth/2, cellHeight/2))
	switch r.Text {
	case "▌":
		return []image.Rectangle{image.Rect(patch.Min.X, patch.Min.Y, middle.X, patch.Max.Y)}
	case "▐":
		return []image.Rectangle{image.Rect(middle.X, patch.Min.Y, patch.Max.X, patch.Max.Y)}
	case "╭":
		return corner(middle, 1, 1)
	case "╮":
		return corner(middle, -1, 1)
	case "╰":
		return corner(middle, 1, -1)
	case "╯":
		return corner(middle, -1, -1)
	}
	var rects []image.Rectangle
	for _, arm := range []struct {
		glyphs string
		to     image.Point
	}{
		{"─┤", image.Pt(-cellWidth/2, 0)},
		{"─├", image.Pt(cellWidth/2, 0)},
		{"│├┤", image.Pt(0, -cellHeight/2)},
		{"│├┤", image.Pt(0, cellHeight/2)},
	} {
		if strings.Contains(arm.glyphs, r.Text) {
			rects = append(rects, segment(middle, middle.Add(arm.to)))
		}
	}
	return rects
}

// segment is a level or upright stroke.
func segment(from, to image.Point) image.Rectangle {
	return image.Rectangle{from, to}.Canon().Inset(-stroke / 2)
}

// corner is a rounded one, whose arms leave to the right and downward, or with -1 the other way.
func corner(middle image.Point, right, down int) []image.Rectangle {
	centre := middle.Add(image.Pt(right*cornerRadius, down*cornerRadius))
	rects := []image.Rectangle{segment(image.Pt(middle.X, centre.Y), middle.Add(image.Pt(0, down*cellHeight/2)))}
	const steps = 12
	for step := range steps + 1 {
		sin, cos := math.Sincos(math.Pi / 2 * float64(step) / steps)
		dot := centre.Sub(image.Pt(right*int(math.Round(cos*cornerRadius)), down*int(math.Round(sin*cornerRadius))))
		rects = append(rects, segment(dot, dot))
	}
	return rects
}
