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

// Steps lists the steps, each with the problem that it fixes.
func (p *Preview) Steps() (list List) {
	var steps []styled.Line
	for _, title := range p.Plan.Titles {
		does, check := stepOf(title)
		step := styled.Plain.Of(does)
		if check != nil {
			step = styled.Faint.Of(check.Title + ": ").Join(step)
		}
		steps = append(steps, step)
	}
	if p.Plan.Undoes() != nil {
		list.addBullets(styled.Strong.Of("This takes back:"), steps...)
	} else if len(steps) > 1 {
		list.addBullets(styled.Strong.Of("The steps:"), steps...)
	} else if _, check := stepOf(p.Plan.Title()); check != nil { // the preview's title already names a lone step
		list.add(nil, styled.Faint.Of("The problem that it fixes: "+check.Title+"."))
	}
	return list
}

// DoesMore is the warning on every change that loosens.
const DoesMore = "This lets Claude do more without asking"

// EffectLists says what the change does. The first list is what the user must see before agreeing to more access.
func (p *Preview) EffectLists() (first, rest List) {
	if lead := p.Plan.Lead; lead != nil {
		first.add(nil, styled.Strong.Of(lead[0]))
		first.add(nil, prose(styled.Plain, lead[1:]...)...)
	}
	if refusal := p.Plan.After().Starts[p.Plan.Before.Surface].Refusal; refusal != "" {
		first.add(nil, styled.Danger.Of("After this change, Claude Code "+doesNotStart+": "+refusal+"."))
	}
	effects := p.Effects()
	var loosening, others []styled.Line
	if opened := p.opening; opened.Route != nil {
		const mostActions = 10
		able := "Claude will be able to " + phrase.Listed(opened.Actions, mostActions) + "."
		loosening = append(loosening, withExample(styled.Danger.Of(able), "One way is `"+opened.Route.Shown()+"`."))
	}
	for _, effect := range effects.List {
		text := withExample(styled.Plain.Of(effect.Text).Join(dangerOf(effect.Risk)).Add(styled.Plain, "."), effect.Example)
		if effect.Loosens {
			loosening = append(loosening, text)
		} else {
			others = append(others, text)
		}
	}
	first.addBullets(styled.Danger.Of(DoesMore+":"), loosening...)
	rest = Costs(p.Plan.Costs)
	title := redact.Text("What this changes:")
	switch {
	case effects.List == nil:
		rest.add(nil, styled.Good.Of("The mode stays the same, and nothing is newly allowed or blocked."))
	case loosening != nil || rest != nil:
		title = "Other effects:"
	}
	rest.addBullets(styled.Strong.Of(title), append(others, prose(styled.Plain, effects.Unchanged...)...)...)
	rest.add(nil, prose(styled.Faint, advise.ReleaseCaveats(p.Plan.Before.Stack)...)...)
	return first, rest
}

// Costs lists what will work differently.
func Costs(costs []redact.Text) (list List) {
	list.addBullets(styled.Strong.Of("What will work differently:"), prose(styled.Plain, costs...)...)
	return list
}

// addBullets adds some items below a title, or nothing if there are none.
func (l *List) addBullets(title styled.Line, items ...styled.Line) {
	if len(items) > 0 {
		l.add(nil, title)
	}
	for _, item := range items {
		l.add(styled.Faint.Of("• "), item)
	}
}

func withExample(text styled.Line, example redact.Text) styled.Line {
	if example == "" {
		return text
	}
	return text.Join(styled.Faint.Of(" " + example).Cut(longestEffect))
}

// longestEffect keeps a huge call from filling a preview.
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
		return "In " + calls + ", it would not have saved you a prompt or blocked anything."
	}
	return "Of " + calls + ", " + phrase.Listed(parts, len(parts)) + "."
}
