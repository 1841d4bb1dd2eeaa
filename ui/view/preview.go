package view

import (
	"fmt"
	"path"
	"sync"

	"permtui/fixes"
	"permtui/resolve/history"
	"permtui/ui/ink"
)

// A Preview is what a plan would do, worked out once. Its lines are drawn on demand.
type Preview struct {
	Plan    *fixes.Plan
	Effects fixes.Effects
	Diff    []DiffRow
}

// A DiffRow is a file's name, or one line of its diff.
type DiffRow struct {
	File string
	fixes.DiffLine
}

// NewPreview resolves the plan again and compares.
func NewPreview(plan *fixes.Plan) *Preview {
	preview := &Preview{Plan: plan}
	var diffs sync.WaitGroup
	diffs.Go(func() {
		for _, change := range plan.Changes {
			name := plan.Before.Stack.NameOf(change.Old)
			if target := plan.Before.Stack.Short(change.Old.Real); path.Base(change.Old.Real) != path.Base(change.Old.Path) || change.Old.Linked {
				name += " → " + target
			}
			if !change.Old.Present() {
				name += " (new file)"
			} else if !change.New.Present() {
				name += " (removed)"
			}
			preview.Diff = append(preview.Diff, DiffRow{File: name})
			for _, line := range change.Diff() {
				preview.Diff = append(preview.Diff, DiffRow{DiffLine: line})
			}
		}
	})
	preview.Effects = plan.Effects()
	diffs.Wait()
	return preview
}

// Lines draws a row, wrapped so that nothing of a change is hidden.
func (row *DiffRow) Lines(width int) []ink.Line {
	switch {
	case row.File != "":
		return ink.Strong.Wrap(row.File, width)
	case row.Mark == 0:
		return []ink.Line{ink.Faint.Of("   …")}
	}
	tone := map[byte]ink.Tone{'+': ink.Good, '-': ink.Danger, ' ': ink.Faint}[row.Mark]
	body := tone.Of(row.Text)
	if row.Mark == ' ' {
		body = body.Cut(width - 7)
	}
	return ink.Hang(ink.Faint.Of(fmt.Sprintf("%4d ", row.Number)).Add(tone, string(row.Mark)+" "), body, width)
}

// EffectLines says what changes in effect, and what stays.
func (p *Preview) EffectLines(width int) (lines []ink.Line) {
	const longest = 400
	for _, effect := range p.Effects.List {
		label, tone := ink.Good.Of("Changes  "), ink.Plain
		if effect.Loosens {
			label, tone = ink.Danger.Of("LOOSENS  "), ink.Danger
		}
		lines = append(lines, ink.Hang(label, tone.Of(effect.Text).Cut(longest).Add(tone, ", "+effect.Reach).Join(dangerOf(effect.Risk)), width)...)
		if effect.Example != "" {
			lines = append(lines, ink.Hang(ink.Indent(label.Width()), ink.Faint.Of("such as "+effect.Example).Cut(longest), width)...)
		}
	}
	if lines == nil {
		lines = ink.Good.Wrap("No mode changes, and nothing is newly allowed or stopped.", width)
	}
	if p.Effects.Unchanged != "" {
		lines = append(lines, ink.Hang(ink.Faint.Of("Leaves   "), ink.Plain.Of(p.Effects.Unchanged), width)...)
	}
	return lines
}

// ReplaySentence says what a change would have done to past calls.
func ReplaySentence(replay history.Replay) string {
	sentence := fmt.Sprintf("Of your last %s, %s would no longer ask and %s would newly run that you refused",
		fixes.Count(replay.Calls, "call"), fixes.Number(replay.NoLongerAsk), fixes.Number(replay.RunsRefused))
	if replay.NewlyStopped > 0 {
		sentence += "; " + fixes.Number(replay.NewlyStopped) + " that ran would ask or be denied"
	}
	return sentence + "."
}
