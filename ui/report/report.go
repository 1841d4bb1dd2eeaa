// Package report prints a project, an answer or a list of findings in each of permtui's formats.
package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/ui/ink"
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
	Painter   *ink.Painter // for Text; nil for no colour
	KeepNames bool         // leave the user's name in rules and commands
}

// A document is something that can be printed for people.
type document struct {
	stack    *layers.Stack
	text     func() []ink.Line
	picture  func() []ink.Line
	markdown func() string
}

func (s Style) print(d document) ([]byte, error) {
	hide := func(text string) string { return text }
	if !s.KeepNames {
		hide = nameHider(d.stack.Home)
	}
	hideAll := func(lines []ink.Line) []ink.Line {
		for _, line := range lines {
			for i := range line {
				line[i].Text = hide(line[i].Text)
			}
		}
		return lines
	}
	switch s.Format {
	case Markdown:
		return []byte(hide(d.markdown())), nil
	case SVG:
		return drawSVG(hideAll(d.picture())), nil
	case PNG:
		return drawPNG(hideAll(d.picture()))
	}
	return []byte(cmp.Or(s.Painter, &ink.Painter{}).Paint(hideAll(d.text()))), nil
}

// nameHider blots out the user's name where a rule or command spells out the
// home directory. It keeps the width, and does not write ~, since a rule with ~ means something else.
func nameHider(home string) func(string) string {
	parent, name := path.Base(path.Dir(home)), path.Base(home)
	if home == "" || parent == "/" {
		return func(text string) string { return text }
	}
	blot := strings.Repeat("•", ink.Width(name))
	replacer := strings.NewReplacer(parent+"/"+name, parent+"/"+blot, parent+`\`+name, parent+`\`+blot, parent+`\\`+name, parent+`\\`+blot,
		parent+"-"+name, parent+"-"+blot, name+"@", blot+"@")
	return func(text string) string {
		if !strings.Contains(text, name) {
			return text
		}
		return replacer.Replace(text)
	}
}
