package ink

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Painter turns lines into terminal text. The zero value uses no colour.
type Painter struct {
	on, off [Tones]string
}

// Colours paints with the terminal's own 16 colours, which suit light and dark themes alike.
func Colours() *Painter {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	base, painter := renderer.NewStyle(), &Painter{}
	for tone, style := range map[Tone]lipgloss.Style{
		Faint: base.Faint(true), Strong: base.Bold(true), Border: base.Faint(true),
		Key: base.Foreground(lipgloss.Color("6")).Bold(true), Good: base.Foreground(lipgloss.Color("2")),
		Caution: base.Foreground(lipgloss.Color("3")).Bold(true), Danger: base.Foreground(lipgloss.Color("1")).Bold(true),
	} {
		// Rendering once keeps a style's cost out of every frame.
		painter.on[tone], painter.off[tone], _ = strings.Cut(style.Render("x"), "x")
	}
	return painter
}

// Paint writes each line, less its trailing spaces, with a newline after it.
func (p *Painter) Paint(lines []Line) string {
	var out strings.Builder
	out.Grow(100 * len(lines))
	for _, line := range lines {
		for len(line) > 0 && strings.TrimRight(line[len(line)-1].Text, " ") == "" {
			line = line[:len(line)-1]
		}
		blank := true
		for i, span := range line {
			// A CI runner obeys a line that starts with ::, which wrapping could make of a rule's text.
			if text := strings.TrimLeft(span.Text, " "); blank && text != "" {
				if blank = false; strings.HasPrefix(text, "::") {
					span.Text = strings.Replace(span.Text, ":", "∶", 1)
				}
			}
			if i == len(line)-1 {
				span.Text = strings.TrimRight(span.Text, " ")
			}
			out.WriteString(p.on[span.Tone])
			out.WriteString(span.Text)
			out.WriteString(p.off[span.Tone])
		}
		out.WriteByte('\n')
	}
	return out.String()
}
