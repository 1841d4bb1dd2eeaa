// Package report prints a project, an answer or a list of findings in each of permtui's formats.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/ui/picture"
	"permtui/ui/view"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/styled"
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
		return "", fmt.Errorf("--format takes %s, not %q", Names(offered), name)
	}
	return Format(name), nil
}

// Names lists formats as help text does.
func Names(formats []Format) string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = string(format)
	}
	return strings.Join(names, "|")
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

// A document is something that can be printed for people.
type document struct {
	stack    *layers.Stack
	text     func() []styled.Line
	picture  func(canvas) []styled.Line
	markdown func(redact.NameHider) string
}

func (s Style) print(d document) ([]byte, error) {
	names := s.hider(d.stack.UserNames)
	switch s.Format {
	case Markdown:
		return []byte(d.markdown(names) + "\n<sub>" + s.origin(d.stack) + "</sub>\n"), nil
	case SVG:
		return picture.SVG(s.signed(d, names)), nil
	case PNG:
		return picture.PNG(s.signed(d, names))
	}
	return s.paint(hideNames(names, d.text())), nil
}

func (s Style) paint(lines []styled.Line) []byte {
	return []byte(cmp.Or(s.Painter, styled.NoColour()).Paint(lines))
}

// origin is what a reader of a bug report asks first.
func (s Style) origin(stack *layers.Stack) string {
	return "permtui " + s.Version + " on " + stack.OS.Name() + ", for " + view.Release(stack)
}

// signed is the document's picture, with its origin below.
func (s Style) signed(d document, names redact.NameHider) []styled.Line {
	return append(d.picture(canvas{names}), styled.Faint.Of(" "+s.origin(d.stack)))
}
