package report

import (
	"bytes"
	"fmt"
	"html"
	"image/color"

	"permtui/ui/styled"
)

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func drawSVG(lines []styled.Line) []byte {
	var texts, borders bytes.Buffer
	for r := range runsOf(lines) {
		if r.Tone == styled.Border {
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
	return fmt.Appendf(
		nil,
		`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" xml:space="preserve" `+
			`font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="%d">`+"\n"+
			`<rect width="100%%" height="100%%" rx="16" fill="%s"/>`+"\n"+
			`<path fill="%s" shape-rendering="crispEdges" d="%s"/>`+"\n%s</svg>\n",
		size.X/2,
		size.Y/2,
		size.X,
		size.Y,
		fontSize,
		hex(paper),
		hex(palette[styled.Border]),
		&borders,
		&texts,
	)
}
