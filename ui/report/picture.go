package report

import (
	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

const (
	// pictureWidth gives a picture more room than a terminal, and still suits a post.
	pictureWidth = 100
	// mostLines of one block are drawn, so that thousands of rules do not make a picture too large to open.
	mostLines = 60
)

// pictureOf draws each section in a box, below a title with badges that can be read at a glance.
func pictureOf(d *view.Document, names redact.NameHider, origin redact.Text) []styled.Line {
	command := styled.Key.Badge(d.Command).Add(styled.Plain, " ")
	lines := []styled.Line{titleLine(command, d.Subject, d.Badges, names, pictureWidth)}
	for i, section := range d.Sections {
		pane := paneOf(section, names)
		if i == len(d.Sections)-1 {
			pane.Rows = append(pane.Rows, blockRows(view.Prose(d.ToCopy), names)...)
		}
		lines = append(lines, pane.Draw(pictureWidth, pane.Height())...)
	}
	return append(lines, styled.Faint.Of(" "+origin))
}

func paneOf(section view.Section, names redact.NameHider) styled.Pane {
	pane := styled.Titled(section.Title)
	needsGap := false
	for _, block := range section.Blocks {
		rows := blockRows(block, names)
		if len(rows) == 0 {
			continue
		}
		_, isHeading := block.(view.Heading)
		if isHeading {
			rows[0].Kind = styled.Rule
		} else if needsGap {
			pane.Rows = append(pane.Rows, styled.Row{})
		}
		pane.Rows = append(pane.Rows, rows...)
		needsGap = !isHeading
	}
	return pane
}

// blockRows hides the user's name before a line is left out or boxed, which would part the name.
func blockRows(block view.Block, names redact.NameHider) []styled.Row {
	lines := hideNames(names, block.Lines(styled.Inside(pictureWidth)))
	if more := len(lines) - mostLines; more > 1 {
		lines = append(
			lines[:mostLines],
			styled.Faint.Of("… and "+phrase.Number(more)+" more lines, which are in the text report"),
		)
	}
	return styled.Rows(lines...)
}
