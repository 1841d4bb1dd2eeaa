package report

import (
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// textOf draws a document for the terminal, less what is to be copied.
func textOf(d *view.Document, names redact.NameHider) (lines []styled.Line) {
	if !d.IsReply {
		lines = append(lines, titleLine(styled.Strong.Of(d.Command+"  "), d.Subject, d.Aside, names, Width))
	}
	for _, section := range d.Sections {
		if section.Title != "" {
			lines = append(lines, nil, styled.Key.Of("=== "+redact.ToUpper(section.Title)+" ==="))
		}
		lines = append(lines, view.Draw(Width, section.Blocks...)...)
	}
	return lines
}

// titleLine hides the user's name in the subject, and cuts that to make room for what stands at the right.
func titleLine(
	command styled.Line,
	subject redact.Text,
	right styled.Line,
	names redact.NameHider,
	width int,
) styled.Line {
	subject = redact.Verbatim(names.Hide(string(subject)))
	subject = styled.CutStart(subject, width-command.Width()-right.Width()-2)
	return styled.Spread(command.Add(styled.Plain, subject), right, width)
}
