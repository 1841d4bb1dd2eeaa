package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A wizard holds the answers so far. Each question is a dialog with its own
// copy, so going back is closing a dialog.
type wizard struct {
	m                 *Model
	title             redact.Text
	plan              *plan.Plan
	steps             []func(*plan.Plan) // to make the plan again if a file changes
	marks             []string           // of the findings that are intended
	wantsFewerPrompts bool
	seen              []string // the keys of the findings already asked about
}

func (m *Model) newWizard(title redact.Text) wizard {
	return wizard{m: m, title: title, plan: plan.New(m.project.Resolution), marks: m.project.Marks}
}

// startWizard first asks to read the user's own settings, if they are unread.
func (m *Model) startWizard(c problem) tea.Cmd {
	begin := func() tea.Cmd { return c.start(m.newWizard(c.title)) }
	switch {
	case len(m.project.Stack.Unread()) == 0:
		return begin()
	case c.needsHistory:
		return m.askConsentForHistory("Your own settings and past calls show which rules you need.", begin)
	}
	return m.askConsent("The cause may be in your own settings.", begin)
}

// with takes one more step.
func (w wizard) with(step func(*plan.Plan)) wizard {
	w.plan = w.plan.Clone()
	w.steps = append(slices.Clip(w.steps), step)
	step(w.plan)
	return w
}

func (w wizard) doing(title redact.Text, edit func(*plan.Plan)) wizard {
	return w.with(func(p *plan.Plan) { p.Do(title, edit) })
}

// then goes on, unless the last step failed; the user stays at its question and can choose again.
func (w wizard) then(next func(wizard) tea.Cmd) tea.Cmd {
	if w.plan.Err != nil {
		return w.m.cannot(phrase.Sentence(redact.Show(w.plan.Err.Error())))
	}
	return next(w)
}

// await is [Model.await] for work on the plan. It gets a plan of its own, since the user may go back to this one.
func (w wizard) await(work func(wizard) event) tea.Cmd {
	w.plan = w.plan.Clone()
	return w.m.await(w.title, func() event { return work(w) })
}

// after takes steps that run the checks, off the main loop, and then goes on.
func (w wizard) after(steps func(wizard) wizard, next func(wizard) tea.Cmd) tea.Cmd {
	return w.await(func(w wizard) event {
		further := steps(w)
		return func(*Model) tea.Cmd { return further.then(next) }
	})
}

// finish shows the one combined diff. With nothing to change, it shows the answer instead.
func (w wizard) finish(answer redact.Text) tea.Cmd {
	if len(w.plan.Writes()) == 0 {
		lines := func(width int) []styled.Line { return styled.Plain.Paragraphs(answer, width) }
		return w.m.open(&page{title: w.title, final: true, lines: lines})
	}
	return w.m.propose(w.planFor)
}

// planFor is a copy of the plan. It takes the steps again if the project has been read again.
func (w wizard) planFor(p *view.Project) *plan.Plan {
	if p.Resolution == w.plan.Before {
		return w.plan.Clone()
	}
	again := plan.New(p.Resolution)
	for _, step := range w.steps {
		step(again)
	}
	return again
}
