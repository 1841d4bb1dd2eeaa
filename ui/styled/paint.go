package styled

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Painter turns lines into terminal text.
type Painter struct {
	styles map[look]lipgloss.Style // a look with none is written as it is
}

type look struct {
	tone   Tone
	ground Ground
}

// NoColour paints plain text.
func NoColour() *Painter { return &Painter{} }

// The terminal's own colours suit light and dark themes alike.
var inks = [Tones]lipgloss.Color{Key: "6", Good: "2", Caution: "3", Danger: "1", Yes: "12", No: "5", Focus: "6"}

// The bar brings its own colours, since no colour of a theme is sure to be legible on another.
const barColour = lipgloss.Color("24")

var inksOnBar = [Tones]lipgloss.Color{
	Plain:   "231",
	Faint:   "152",
	Strong:  "231",
	Key:     "123",
	Good:    "157",
	Caution: "222",
	Danger:  "217",
	Yes:     "195",
	No:      "225",
}

// Colours paints in colour.
func Colours() *Painter {
	p := Monochrome()
	for i := range Tones {
		tone := Tone(i)
		if inks[tone] != "" {
			for _, each := range []look{{tone, Paper}, {tone, Solid}} {
				p.styles[each] = p.styles[each].Foreground(inks[tone])
			}
		}
		p.styles[look{tone, Bar}] = p.styles[look{Plain, Paper}].
			Bold(tone.IsBold()).Foreground(inksOnBar[tone]).Background(barColour)
	}
	return p
}

// Monochrome paints with weight and reverse video alone.
func Monochrome() *Painter {
	// Lip Gloss's default renderer would question the terminal.
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	p := &Painter{styles: map[look]lipgloss.Style{}}
	for i := range Tones {
		tone := Tone(i)
		weight := renderer.NewStyle().Bold(tone.IsBold())
		p.styles[look{tone, Paper}] = weight.Faint(tone == Faint || tone == Border)
		p.styles[look{tone, Bar}] = weight.Reverse(true)
		p.styles[look{tone, Solid}] = weight.Reverse(true)
	}
	return p
}

// Paint writes each line, less its trailing spaces, with a newline after it.
func (p *Painter) Paint(lines []Line) string {
	const usualLength = 100
	var out strings.Builder
	out.Grow(usualLength * len(lines))
	for _, line := range lines {
		for _, span := range defused(line.Trimmed()) {
			if style, found := p.styles[look{span.Tone, span.Ground}]; found && (span.Tone != Plain || span.Ground != Paper) {
				out.WriteString(style.Render(span.Text))
			} else {
				out.WriteString(span.Text)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// defused changes a line that starts with ::, which a CI runner would obey. Wrapping could make one of a rule's text.
func defused(line Line) Line {
	for i, span := range line {
		switch text := strings.TrimLeft(span.Text, " "); {
		case strings.HasPrefix(text, "::"):
			return line[:i].Add(span.Tone, strings.Replace(span.Text, ":", "∶", 1)).Join(line[i+1:])
		case text != "":
			return line
		}
	}
	return line
}
