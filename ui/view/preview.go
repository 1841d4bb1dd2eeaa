package view

import (
	"strings"
	"sync"
	"time"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/resolve/history"
	"permtui/ui/styled"
)

// A Preview is what a proposal would do, worked out once. Its lines are drawn on demand.
type Preview struct {
	*project.Proposal
	Files []FileDiff
}

// NewPreview works out a proposal's diff and its effects, side by side.
func NewPreview(proposal *project.Proposal) *Preview {
	preview := &Preview{Proposal: proposal}
	var diffs sync.WaitGroup
	diffs.Go(func() {
		for _, change := range proposal.Plan.Changes {
			preview.Files = append(preview.Files, diffOf(proposal.Plan.Before.Stack, change))
		}
	})
	proposal.Effects()
	diffs.Wait()
	return preview
}

// Title names the change in a few words.
func (p *Preview) Title() string {
	switch steps := p.Plan.Titles; {
	case p.Plan.Undoes() != nil:
		return "Undo the last change, made " + justNowOrAgo(time.Since(p.Plan.Undoes().Time))
	case len(steps) > 1:
		return phrase.Count(len(steps), "change") + " to " + phrase.Count(len(p.Files), "file")
	}
	label, _ := stepOf(p.Plan.Title())
	return label
}

func justNowOrAgo(since time.Duration) string {
	if words := ago(since); words != ago(0) {
		return words
	}
	return "just now"
}

// stepOf parts a step's title into what it does and, if it is a fix, the check that it answers.
func stepOf(title string) (label string, check *fixes.Check) {
	id, label, _ := strings.Cut(title, ": ")
	if check, err := checks.Lookup(fixes.CheckID(id)); err == nil {
		return label, check
	}
	return title, nil
}

// StepLines lists the steps, each with the fault that it mends. It is nil where the title says it all.
func (p *Preview) StepLines(width int) (lines []styled.Line) {
	label := styled.Faint.Of("Steps").Fit(effectLabelWidth)
	if p.Plan.Undoes() != nil {
		label = styled.Faint.Of("Undoes").Fit(effectLabelWidth)
	} else if len(p.Plan.Titles) == 1 {
		return nil
	}
	for _, title := range p.Plan.Titles {
		does, check := stepOf(title)
		step := styled.Plain.Of(does)
		if check != nil {
			step = styled.Faint.Of(check.Title + ": ").Join(step)
		}
		lines = append(lines, styled.Hang(label, step, width)...)
		label = styled.Indent(effectLabelWidth)
	}
	return lines
}

const effectLabelWidth = 9

// EffectLines says what changes in effect, and what stays: first the lead and what loosens, and then the rest.
func (p *Preview) EffectLines(width int) (first, rest []styled.Line) {
	if p.Plan.Lead != "" {
		first = styled.Strong.Wrap(p.Plan.Lead, width)
	}
	effects := p.Effects()
	if effects.List == nil {
		rest = styled.Good.Wrap("No mode changes, and nothing is newly allowed or stopped.", width)
	}
	for _, effect := range effects.List {
		if effect.Loosens {
			first = append(first, effectLines(effect, width)...)
		} else {
			rest = append(rest, effectLines(effect, width)...)
		}
	}
	if effects.Unchanged != "" {
		label := styled.Faint.Of("Leaves").Fit(effectLabelWidth)
		rest = append(rest, styled.Hang(label, styled.Plain.Of(effects.Unchanged), width)...)
	}
	return first, rest
}

func effectLines(effect plan.Effect, width int) []styled.Line {
	const longest = 400
	label := styled.Key.Of("Changes")
	if effect.Loosens {
		label = styled.Danger.Of("LOOSENS")
	}
	text := styled.Plain.Of(effect.Text).Cut(longest).Add(styled.Plain, ", "+effect.Reach).Join(DangerOf(effect.Risk))
	lines := styled.Hang(label.Fit(effectLabelWidth), text, width)
	if effect.Example != "" {
		example := styled.Faint.Of("such as " + effect.Example).Cut(longest)
		lines = append(lines, styled.Hang(styled.Indent(effectLabelWidth), example, width)...)
	}
	return lines
}

// ReplaySentence says what a change would have done to past calls.
func ReplaySentence(replay history.Replay) string {
	var parts []string
	add := func(count int, fate string) {
		if count > 0 {
			parts = append(parts, phrase.Number(count)+fate)
		}
	}
	add(replay.NoLongerAsk, " would no longer ask")
	add(replay.RunsRefused, " that you refused would run")
	add(replay.NewlyStopped, " that ran would ask or be denied")
	calls := "your last " + phrase.Count(replay.Calls, "call")
	if parts == nil {
		return "It would have ended no prompt among " + calls + ", and stopped none of them."
	}
	return "Of " + calls + ", " + strings.Join(parts, "; ") + "."
}
