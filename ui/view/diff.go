package view

import (
	"path"
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/styled"
)

// A FileDiff is the change to one file.
type FileDiff struct {
	Title styled.Line
	Lines []plan.DiffLine
}

func diffOf(s *layers.Stack, change plan.Change) FileDiff {
	diff := FileDiff{Lines: change.Diff()}
	diff.Title = styled.Strong.Of(nameOfChange(s, change))
	counts := map[byte]int{}
	for _, line := range diff.Lines {
		counts[line.Mark]++
	}
	for _, mark := range []byte{'+', '-'} {
		if counts[mark] > 0 {
			diff.Title = diff.Title.Add(diffTones[mark], "  "+redact.Show(string(mark))+phrase.Number(counts[mark]))
		}
	}
	if slices.ContainsFunc(diff.Lines, func(line plan.DiffLine) bool { return line.IsPiece }) {
		diff.Title = diff.Title.Add(styled.Faint, "  (a long line, shown item by item)")
	}
	return diff
}

func nameOfChange(s *layers.Stack, change plan.Change) redact.Text {
	name := s.NameOf(change.Old)
	if path.Base(change.Old.Real) != path.Base(change.Old.Path) || change.Old.Linked {
		name += ", a link to " + s.Short(change.Old.Real)
	}
	switch {
	case !change.Old.Present():
		return name + " (new file)"
	case !change.New.Present():
		return name + " (removed)"
	}
	return name
}

// An added line is not green, since it may well be an allow rule.
var diffTones = map[byte]styled.Tone{'+': styled.Yes, '-': styled.No, ' ': styled.Faint}

// DiffLines draws one line of a diff, wrapped so that nothing of a change is hidden.
func DiffLines(line plan.DiffLine, width int) []styled.Line {
	if line.Mark == 0 {
		return []styled.Line{styled.Faint.Of("   …")}
	}
	tone := diffTones[line.Mark]
	label := styled.Faint.Of(redact.Sprintf("%4d ", line.Number)).Add(tone, redact.Show(string(line.Mark))+" ")
	body := tone.Of(line.Text)
	if !line.Changes() {
		body = body.Cut(width - label.Width())
	} else if line.List != "" {
		body = body.Add(styled.Faint, "  (in the "+line.List+" list)")
	}
	return styled.Hang(label, body, width)
}
