package plan

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/git"
)

// PlaceholderHeading starts the lines of git's private ignore file that keep the sandbox's placeholders out of git.
// A blank line ends them.
const PlaceholderHeading = "# permtui: placeholders of Claude Code's sandbox. To commit such a file, delete its line."

// Exclude adds to git's private ignore file those of some lines that it lacks, below a heading if there is one.
func (p *Plan) Exclude(heading string, lines ...string) {
	f := p.stack.GitExclude()
	if f == nil {
		return
	}
	text := f.Source()
	have := map[string]bool{}
	for line := range strings.Lines(text) {
		have[strings.TrimSpace(line)] = true
	}
	if lines = fresh(lines, have); lines == nil {
		return
	}
	if heading != "" {
		lines = slices.Concat([]string{heading}, lines, []string{""})
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	p.SetText(f, text+strings.Join(lines, "\n")+"\n")
}

// PlaceholderLines returns the offset of each line below a [PlaceholderHeading], by its text.
func PlaceholderLines(exclude *layers.File) map[string]int {
	lines := map[string]int{}
	offset, isBelowHeading := 0, false
	for line := range strings.Lines(exclude.Source()) {
		switch text := strings.TrimSpace(line); {
		case text == "" || text[0] == '#':
			isBelowHeading = text == PlaceholderHeading
		case isBelowHeading:
			lines[text] = offset
		}
		offset += len(line)
	}
	return lines
}

// ShowInGit removes the line that hides a placeholder from git, since the real file is there now.
func (p *Plan) ShowInGit(file string) {
	f := p.stack.GitExclude()
	if f == nil {
		return
	}
	if start, isThere := PlaceholderLines(f)[p.stack.Checkout.PatternFor(file)]; isThere {
		_, rest, _ := strings.Cut(f.Source()[start:], "\n")
		p.SetText(f, f.Source()[:start]+rest)
	}
}

// tellGitOf keeps a new personal file out of git, and lets git see any other.
func (p *Plan) tellGitOf(created *layers.File) {
	switch created.Layer {
	case layers.Local:
		p.Exclude("", git.ExcludeLocal)
	case layers.Flags:
		p.Exclude("", "**/"+layers.UnattendedFile)
	case layers.Project:
		p.ShowInGit(created.Path)
	default:
	}
}
