// Package report prints a project, an answer or a list of findings in each of permtui's formats.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/picture"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A Format is a way to print.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	SVG      Format = "svg"
	PNG      Format = "png"
	SARIF    Format = "sarif"
	GitHub   Format = "github"
)

// Shareable lists the formats of a report or an answer.
var Shareable = []Format{Text, JSON, Markdown, SVG, PNG}

// Extension ends the name of a file in this format.
func (f Format) Extension() string {
	switch f {
	case Text:
		return ".txt"
	case Markdown:
		return ".md"
	}
	return "." + string(f)
}

// ParseFormat accepts one of offered.
func ParseFormat(name string, offered []Format) (Format, error) {
	if !slices.Contains(offered, Format(name)) {
		return "", fmt.Errorf("--format takes %s, not %q", Choices(offered), name)
	}
	return Format(name), nil
}

// Names spells formats as --format takes them.
func Names(formats []Format) []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = string(format)
	}
	return names
}

// Choices lists formats in a sentence, as in "text, json or sarif".
func Choices(formats []Format) string {
	names := Names(formats)
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Width is the width of every text report.
const Width = 80

// A Style says how to print.
type Style struct {
	Format    Format
	Painter   *styled.Painter // for Text; nil for no colour
	Version   string          // permtui's own
	IsShared  bool            // it is to be posted, so not even the rules that an answer offers are whole
	KeepNames bool            // leave the user's name in rules and commands
}

// print prints a document about a stack for people.
func (s Style) print(stack *layers.Stack, d *view.Document) ([]byte, error) {
	names := s.hider(stack.UserNames)
	// It is what a reader of a bug report asks first.
	origin := "permtui " + redact.Verbatim(s.Version) + " on " + stack.OS.Name() + ", for " + view.Release(stack)
	switch s.Format {
	case Markdown:
		return markdownOf(d, names, origin), nil
	case SVG:
		return picture.SVG(pictureOf(d, names, origin)), nil
	case PNG:
		return picture.PNG(pictureOf(d, names, origin))
	}
	if s.IsShared {
		return s.lines(stack, append(textOf(d, names), d.ToCopy...)), nil
	}
	return append(s.lines(stack, textOf(d, names)), s.paint(d.ToCopy)...), nil
}

// lines prints lines that are already drawn.
func (s Style) lines(stack *layers.Stack, lines []styled.Line) []byte {
	return s.paint(hideNames(s.hider(stack.UserNames), lines))
}

func (s Style) paint(lines []styled.Line) []byte {
	return []byte(cmp.Or(s.Painter, styled.NoColour()).Paint(lines))
}
