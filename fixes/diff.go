package fixes

import (
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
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
	// This diff is O(n log n) and stays exact when hundreds of rules go at once.
	unified := string(diff.Diff("", []byte(c.Old.Source()), "", []byte(c.New.Source())))
	_, hunks, _ := strings.Cut(unified, "\n+++ \n")
	var oldLine, newLine int
	oldWanted, newWanted := map[int]bool{}, map[int]bool{}
	for line := range strings.Lines(hunks) {
		switch mark := line[0]; mark {
		case '@':
			var count int
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &oldLine, &count, &newLine) // the format is fixed
			if lines != nil {
				lines = append(lines, DiffLine{})
			}
		case '-':
			lines, oldWanted[oldLine-1] = append(lines, DiffLine{Mark: mark, Number: oldLine}), true
			oldLine++
		case ' ':
			oldLine++
			fallthrough
		case '+':
			lines, newWanted[newLine-1] = append(lines, DiffLine{Mark: mark, Number: newLine}), true
			newLine++
		}
	}
	oldText := c.Old.MaskedLines(func(line int) bool { return oldWanted[line] })
	newText := c.New.MaskedLines(func(line int) bool { return newWanted[line] })
	for i := range lines {
		if line := &lines[i]; line.Mark == '-' {
			line.Text = oldText[line.Number-1]
		} else {
			line.Text = newText[line.Number-1]
		}
	}
	return lines
}
