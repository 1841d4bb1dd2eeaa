package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A findingFilter picks the findings that bear on a problem.
type findingFilter func(*fixes.Finding) bool

// pending lists the findings that bear on the problem, as the plan now leaves them.
func (w wizard) pending(isRelevant findingFilter) []*fixes.Finding {
	findings := fixes.FindInOrder(w.plan.After(), checks.All())
	findings, _ = fixes.SetAside(findings, w.plan.Before.Stack.Project, w.marks)
	return slices.DeleteFunc(findings, func(f *fixes.Finding) bool {
		return !isRelevant(f) || slices.Contains(w.seen, f.Key())
	})
}

// recommended is the finding's recommended fix. If it has none, whyNot says why.
func (w wizard) recommended(f *fixes.Finding) (fix fixes.Fix, whyNot redact.Text) {
	// Tidying away an allow rule would keep the prompt, and dropping an ask rule is for the user to weigh.
	if _, offersStopAsking := f.Fix(checks.FixStopAsking); offersStopAsking && w.wantsFewerPrompts {
		return fixes.Fix{}, "only you can decide whether it should ask"
	}
	fix, skip := fixes.Recommended(w.plan.After(), f)
	if skip != nil {
		return fixes.Fix{}, skip.Why
	}
	return fix, ""
}

func (w wizard) skipping(findings ...*fixes.Finding) wizard {
	w.seen = slices.Clip(w.seen)
	for _, f := range findings {
		w.seen = append(w.seen, f.Key())
	}
	return w
}

func (w wizard) taking(f *fixes.Finding, fix fixes.Fix) wizard {
	return w.skipping(f).with(func(p *plan.Plan) { fixes.TakeAgain(p, f, fix.ID) })
}

// askAboutEach asks about each finding that bears on the problem, and then goes on with next.
func (w wizard) askAboutEach(isRelevant findingFilter, next func(wizard) tea.Cmd) tea.Cmd {
	return w.await(func(w wizard) event {
		pending := w.pending(isRelevant)
		if len(pending) == 0 {
			return func(*Model) tea.Cmd { return next(w) }
		}
		step := w.stepFor(pending, isRelevant, next)
		return func(m *Model) tea.Cmd { return m.open(step) }
	})
}

// stepFor makes the question about the first of the pending findings.
func (w wizard) stepFor(pending []*fixes.Finding, isRelevant findingFilter, next func(wizard) tea.Cmd) *menu {
	f := pending[0]
	onward := func(w wizard) tea.Cmd { return w.askAboutEach(isRelevant, next) }
	recommended, whyNot := w.recommended(f)
	step := &menu{
		title:   w.title + " (" + phrase.Count(len(pending), "finding") + " left)",
		details: func(width int) []styled.Line { return w.findingLines(f, whyNot, width) },
	}
	for _, fix := range f.Fixes {
		hint := redact.Text("")
		if fix.ID == recommended.ID {
			hint = "recommended"
		}
		step.add(styled.Plain.Of(fix.Label), hint, func() tea.Cmd {
			if fix.Edit == nil {
				return w.m.advise(fix)
			}
			return w.after(func(w wizard) wizard { return w.taking(f, fix) }, onward)
		})
	}
	skip := func() tea.Cmd { return onward(w.skipping(f)) }
	step.add(styled.Plain.Of("Leave it as it is"), "", skip)
	if whyNot != "" {
		step.list.cursor = len(step.choices) - 1
	}
	hasRecommendation := func(other *fixes.Finding) bool {
		_, whyNot := w.recommended(other)
		return whyNot == ""
	}
	if slices.ContainsFunc(pending[1:], hasRecommendation) {
		step.add(styled.Plain.Of("Make every recommended fix, and skip the other findings"), "", func() tea.Cmd {
			return w.after(func(w wizard) wizard { return w.takingAll(isRelevant) }, next)
		})
	} else if len(pending) > 1 {
		step.add(styled.Plain.Of("Skip the "+phrase.Count(len(pending), "finding")), "", func() tea.Cmd {
			return next(w.skipping(pending...))
		})
	}
	step.extra = []binding{bind("right l", "skip", "", skip).as("→")}
	return step
}

// findingLines describes a finding. whyNot says why no fix is recommended, if none is.
func (w wizard) findingLines(f *fixes.Finding, whyNot redact.Text, width int) []styled.Line {
	const mostItems = 5
	r := w.plan.After()
	var advice []styled.Line
	if whyNot != "" {
		advice = styled.Faint.Wrap("permtui recommends no fix, because "+whyNot+".", width)
	}
	return slices.Concat(
		[]styled.Line{view.Severity(f.Severity).Add(styled.Faint, "  "+r.Stack.Where(f.File, f.Offset))},
		styled.Strong.Wrap(f.Message, width),
		view.Items(r, f, mostItems).Lines(width),
		advice,
	)
}

// takingAll takes each recommended fix, and passes over the other findings.
func (w wizard) takingAll(isRelevant findingFilter) wizard {
	for {
		pending := w.pending(isRelevant)
		if len(pending) == 0 {
			return w
		}
		w = w.takingIfRecommended(pending[0])
	}
}

func (w wizard) takingIfRecommended(f *fixes.Finding) wizard {
	fix, whyNot := w.recommended(f)
	if whyNot != "" {
		return w.skipping(f)
	}
	taken := w.taking(f, fix)
	if taken.plan.Err != nil {
		return w.skipping(f)
	}
	return taken
}
