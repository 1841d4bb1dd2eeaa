package styled

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Painter turns lines into terminal text.
type Painter struct {
	styles map[Tone]lipgloss.Style // a tone with none is written as it is
}

// NoColour paints plain text.
func NoColour() *Painter { return &Painter{} }

// Colours paints with the terminal's own 16 colours, which suit light and dark themes alike.
func Colours() *Painter {
	const red, green, yellow, cyan = lipgloss.Color("1"), lipgloss.Color("2"), lipgloss.Color("3"), lipgloss.Color("6")
	base := baseStyle(termenv.ANSI)
	return &Painter{styles: map[Tone]lipgloss.Style{
		Faint:   base.Faint(true),
		Strong:  base.Bold(true),
		Border:  base.Faint(true),
		Key:     base.Foreground(cyan).Bold(true),
		Good:    base.Foreground(green),
		Caution: base.Foreground(yellow).Bold(true),
		Danger:  base.Foreground(red).Bold(true),
	}}
}

// baseStyle has a renderer of its own, since Lip Gloss's default one would question the terminal.
func baseStyle(profile termenv.Profile) lipgloss.Style {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	return renderer.NewStyle()
}

// Style is a tone's style, for a Bubbles component.
func (p *Painter) Style(tone Tone) lipgloss.Style {
	if style, found := p.styles[tone]; found {
		return style
	}
	return baseStyle(termenv.Ascii)
}

// Paint writes each line, less its trailing spaces, with a newline after it.
func (p *Painter) Paint(lines []Line) string {
	const usualLength = 100
	var out strings.Builder
	out.Grow(usualLength * len(lines))
	for _, line := range lines {
		for _, span := range defused(line.Trimmed()) {
			if style, found := p.styles[span.Tone]; found {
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
