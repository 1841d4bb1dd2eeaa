package plan

import (
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"permtui/layers"
)

// A DiffLine is one line of a change, masked and ready for display.
type DiffLine struct {
	Mark   byte // '+', '-', ' ', or 0 for a gap between hunks
	Number int
	Text   string
}

// Diff lists the changed lines with some context. It compares the real text and
// shows the masked one, so a change to a secret shows as a change but not as the secret.
func (c Change) Diff() (lines []DiffLine) {
	// This diff is O(n log n) and stays exact when hundreds of rules go at once, where go-udiff gives up and
	// shows kept lines as removed and added.
	unified := string(diff.Diff("", []byte(c.Old.Source()), "", []byte(c.New.Source())))
	_, hunks, _ := strings.Cut(unified, "\n+++ \n")
	var oldLine, newLine int
	for line := range strings.Lines(hunks) {
		switch mark := line[0]; mark {
		case '@':
			var count int
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &oldLine, &count, &newLine) // the format is fixed
		case '-':
			lines = append(lines, DiffLine{Mark: mark, Number: oldLine})
			oldLine++
		case ' ':
			oldLine++
			fallthrough
		case '+':
			lines = append(lines, DiffLine{Mark: mark, Number: newLine})
			newLine++
		}
	}
	lines = withLittleContext(lines)
	var oldLines, newLines []*DiffLine
	for i := range lines {
		if line := &lines[i]; line.Mark == '-' {
			oldLines = append(oldLines, line)
		} else if line.Mark != 0 {
			newLines = append(newLines, line)
		}
	}
	fill(c.Old, oldLines)
	fill(c.New, newLines)
	return lines
}

// withLittleContext keeps one unchanged line on each side of a change, so that two files' diffs fit a small screen.
func withLittleContext(all []DiffLine) (lines []DiffLine) {
	changed := func(i int) bool { return i >= 0 && i < len(all) && all[i].Mark != ' ' }
	gap := false
	for i, line := range all {
		if !changed(i-1) && !changed(i) && !changed(i+1) {
			gap = lines != nil
			continue
		}
		if gap {
			lines = append(lines, DiffLine{})
			gap = false
		}
		lines = append(lines, line)
	}
	return lines
}

func fill(f *layers.File, lines []*DiffLine) {
	numbers := make([]int, len(lines))
	for i, line := range lines {
		numbers[i] = line.Number
	}
	for i, text := range f.MaskedLines(numbers) {
		lines[i].Text = text
	}
}
