package view

import (
	"fmt"
	"path"
	"sync"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/resolve/history"
	"permtui/ui/styled"
)

// A Preview is what a proposal would do, worked out once. Its lines are drawn on demand.
type Preview struct {
	*project.Proposal
	Diff []DiffRow
}

// A DiffRow is a file's name, or one line of its diff.
type DiffRow struct {
	File string
	plan.DiffLine
}

// NewPreview works out a proposal's diff and its effects, side by side.
func NewPreview(proposal *project.Proposal) *Preview {
	preview := &Preview{Proposal: proposal}
	var diffs sync.WaitGroup
	diffs.Go(func() {
		for _, change := range proposal.Plan.Changes {
			preview.Diff = append(preview.Diff, DiffRow{File: nameOfChange(proposal.Plan.Before.Stack, change)})
			for _, line := range change.Diff() {
				preview.Diff = append(preview.Diff, DiffRow{DiffLine: line})
			}
		}
	})
	proposal.Effects()
	diffs.Wait()
	return preview
}

func nameOfChange(s *layers.Stack, change plan.Change) string {
	name := s.NameOf(change.Old)
	if path.Base(change.Old.Real) != path.Base(change.Old.Path) || change.Old.Linked {
		name += " → " + s.Short(change.Old.Real)
	}
	switch {
	case !change.Old.Present():
		return name + " (new file)"
	case !change.New.Present():
		return name + " (removed)"
	}
	return name
}

// Lines draws a row, wrapped so that nothing of a change is hidden.
func (row *DiffRow) Lines(width int) []styled.Line {
	switch {
	case row.File != "":
		return styled.Strong.Wrap(row.File, width)
	case row.Mark == 0:
		return []styled.Line{styled.Faint.Of("   …")}
	}
	tone := map[byte]styled.Tone{'+': styled.Good, '-': styled.Danger, ' ': styled.Faint}[row.Mark]
	body := tone.Of(row.Text)
	if row.Mark == ' ' {
		body = body.Cut(width - 7)
	}
	return styled.Hang(styled.Faint.Of(fmt.Sprintf("%4d ", row.Number)).Add(tone, string(row.Mark)+" "), body, width)
}

// EffectLines says what changes in effect, and what stays.
func (p *Preview) EffectLines(width int) (lines []styled.Line) {
	const longest = 400
	for _, effect := range p.Effects().List {
		label := styled.Good.Of("Changes  ")
		tone := styled.Plain
		if effect.Loosens {
			label = styled.Danger.Of("LOOSENS  ")
			tone = styled.Danger
		}
		lines = append(
			lines,
			styled.Hang(label, tone.Of(effect.Text).Cut(longest).Add(tone, ", "+effect.Reach).Join(DangerOf(effect.Risk)),
				width)...)
		if effect.Example != "" {
			lines = append(
				lines,
				styled.Hang(styled.Indent(label.Width()), styled.Faint.Of("such as "+effect.Example).Cut(longest), width)...)
		}
	}
	if lines == nil {
		lines = styled.Good.Wrap("No mode changes, and nothing is newly allowed or stopped.", width)
	}
	if p.Plan.Lead != "" {
		lines = append(styled.Strong.Wrap(p.Plan.Lead, width), lines...)
	}
	if p.Effects().Unchanged != "" {
		lines = append(lines, styled.Hang(styled.Faint.Of("Leaves   "), styled.Plain.Of(p.Effects().Unchanged), width)...)
	}
	return lines
}

// ReplaySentence says what a change would have done to past calls.
func ReplaySentence(replay history.Replay) string {
	sentence := fmt.Sprintf("Of your last %s, %s would no longer ask and %s would newly run that you refused",
		phrase.Count(replay.Calls, "call"), phrase.Number(replay.NoLongerAsk), phrase.Number(replay.RunsRefused))
	if replay.NewlyStopped > 0 {
		sentence += "; " + phrase.Number(replay.NewlyStopped) + " that ran would ask or be denied"
	}
	return sentence + "."
}
