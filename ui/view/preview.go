package view

import (
	"time"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/ui/styled"
)

// A Preview is what a proposal would do, worked out once. Its lines are drawn on demand.
type Preview struct {
	*project.Proposal
	Files   []FileDiff
	opening project.Opening
}

// NewPreview puts a proposal into words.
func NewPreview(proposal *project.Proposal) *Preview {
	preview := &Preview{Proposal: proposal, opening: proposal.Opens()}
	for _, change := range proposal.Plan.Changes {
		preview.Files = append(preview.Files, diffOf(proposal.Plan.Before.Stack, change))
	}
	return preview
}

// Title names the change in a few words.
func (p *Preview) Title() redact.Text {
	switch steps := p.Plan.Titles; {
	case p.Plan.Undoes() != nil:
		return "Undo the last change, made " + justNowOrAgo(time.Since(p.Plan.Undoes().Time))
	case len(steps) > 1:
		return phrase.Count(len(steps), "change") + " to " + phrase.Count(len(p.Files), "file")
	}
	label, _ := stepOf(p.Plan.Title())
	return label
}

// stepOf parts a step's title into what it does and, if it is a fix, the check that it answers.
func stepOf(title redact.Text) (label redact.Text, check *fixes.Check) {
	id, label, _ := redact.Cut(title, ": ")
	if check, err := checks.Lookup(fixes.CheckID(id)); err == nil {
		return label, check
	}
	return title, nil
}

// Steps lists the steps, each with the fault that it fixes.
func (p *Preview) Steps() (list List) {
	var steps []styled.Line
	for _, title := range p.Plan.Titles {
		does, check := stepOf(title)
		step := styled.Plain.Of(does)
		if check != nil {
			step = step.Add(styled.Faint, " ("+check.Title+")")
		}
		steps = append(steps, step)
	}
	if p.Plan.Undoes() != nil {
		list.addEffect(styled.Faint.Of("Undoes"), steps...)
	} else if len(steps) > 1 {
		list.addEffect(styled.Faint.Of("Steps"), steps...)
	} else if _, check := stepOf(p.Plan.Title()); check != nil { // the preview's title already names a lone step
		list.addEffect(styled.Faint.Of("Mends"), styled.Plain.Of(check.Title))
	}
	return list
}

// EffectLists says what changes in effect, and what stays: first the lead and what loosens, and then the rest.
func (p *Preview) EffectLists() (first, rest List) {
	if p.Plan.Lead != "" {
		lead, costs, hasCosts := redact.Cut(p.Plan.Lead, "\n"+costsTitle)
		if hasCosts {
			rest.addSentences(redact.Split(costsTitle+costs, "\n")...)
		}
		headline, more, hasMore := redact.Cut(lead, "\n")
		first.add(nil, styled.Strong.Of(headline))
		if hasMore {
			first.addSentences(redact.Split(more, "\n")...)
		}
	}
	if refusal := p.Plan.After().Starts[p.Plan.Before.Surface].Refusal; refusal != "" {
		first.add(nil, styled.Danger.Of("After this change, Claude Code "+doesNotStart+": "+refusal+"."))
	}
	if opened := p.opening; opened.Route != nil {
		topics := styled.Plain.Of("Unasked from now on: " + redact.Join(opened.Topics, ", "))
		first.addEffect(styled.Danger.Of("OPENS"), withExample(topics, opened.Route.Shown())...)
	}
	effects := p.Effects()
	if effects.List == nil {
		rest.add(nil, styled.Good.Of("No mode changes, and nothing is newly allowed or stopped."))
	}
	for _, effect := range effects.List {
		text := styled.Plain.Of(effect.Text).Cut(longestEffect).Add(styled.Plain, ", "+effect.Reach).In(styled.Plain)
		texts := withExample(text.Join(dangerOf(effect.Risk)), effect.Example)
		if effect.Loosens {
			first.addEffect(styled.Danger.Of("LOOSENS"), texts...)
		} else {
			rest.addEffect(styled.Key.Of("Changes"), texts...)
		}
	}
	if effects.Unchanged != "" {
		rest.addEffect(styled.Faint.Of("Leaves"), styled.Plain.Of(effects.Unchanged))
	}
	rest.add(nil, prose(styled.Faint, advise.ReleaseCaveats(p.Plan.Before.Stack)...)...)
	return first, rest
}

func (l *List) addEffect(label styled.Line, texts ...styled.Line) {
	const labelWidth = 9
	l.add(label.Fit(labelWidth), texts...)
}

func withExample(text styled.Line, example redact.Text) []styled.Line {
	if example == "" {
		return []styled.Line{text}
	}
	return []styled.Line{text, styled.Faint.Of("such as " + example).Cut(longestEffect)}
}

// longestEffect keeps a huge rule from filling a preview.
const longestEffect = 400

// ReplaySentence says what a change would have done to past calls.
func ReplaySentence(replay history.Replay) redact.Text {
	var parts []redact.Text
	add := func(count int, fate redact.Text) {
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
	return "Of " + calls + ", " + redact.Join(parts, "; ") + "."
}
