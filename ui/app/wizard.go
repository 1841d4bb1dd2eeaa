package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// A walk is the wizard's answers so far. Each step is a dialog holding its own
// walk, so going back is closing a dialog.
type walk struct {
	m                 *Model
	title             string
	plan              *fixes.Plan
	steps             []func(*fixes.Plan) // to make the plan again if a file changes
	wantsFewerPrompts bool
	seen              []string // the keys of the findings already asked about
}

func (m *Model) startWalk(title string) walk {
	return walk{m: m, title: title, plan: fixes.NewPlan(m.project.Resolution)}
}

// with takes one more step.
func (w walk) with(step func(*fixes.Plan)) walk {
	w.plan, w.steps = w.plan.Clone(), append(slices.Clip(w.steps), step)
	step(w.plan)
	return w
}

func (w walk) doing(title string, edit func(*fixes.Plan)) walk {
	return w.with(func(p *fixes.Plan) { p.Do(title, edit) })
}

// then goes on, unless the last step failed; the user stays at its question and can choose again.
func (w walk) then(next func(walk) tea.Cmd) tea.Cmd {
	if w.plan.Err != nil {
		return w.m.cannot(sentence(w.plan.Err.Error()))
	}
	return next(w)
}

// pending lists the findings that bear on the complaint, as the plan now leaves them.
func (w walk) pending(bears func(*fixes.Finding) bool) []*fixes.Finding {
	findings, _ := fixes.SetAside(fixes.Find(w.plan.After()), w.plan.Before.Stack.Project, w.m.project.Marks)
	findings = slices.DeleteFunc(findings, func(f *fixes.Finding) bool { return !bears(f) || slices.Contains(w.seen, f.Key()) })
	order := func(f *fixes.Finding) int {
		return slices.IndexFunc(fixes.Checks(), func(check *fixes.Check) bool { return check.ID == f.Check })
	}
	slices.SortStableFunc(findings, func(a, b *fixes.Finding) int { return order(a) - order(b) })
	return findings
}

// recommended is the finding's default fix. If it has none, whyNot says why.
func (w walk) recommended(f *fixes.Finding) (fix fixes.Fix, whyNot string) {
	// Tidying away an allow would keep the prompt, and dropping an ask is for the user to weigh.
	if _, torn := f.Fix(fixes.FixStopAsking); torn && w.wantsFewerPrompts {
		return fixes.Fix{}, "it needs your choice"
	}
	fix, skip := fixes.Default(w.plan.After(), f)
	if skip != nil {
		return fixes.Fix{}, skip.Why
	}
	return fix, ""
}

func (w walk) past(f *fixes.Finding) walk {
	w.seen = append(slices.Clip(w.seen), f.Key())
	return w
}

func (w walk) taking(f *fixes.Finding, fix fixes.Fix) walk {
	return w.past(f).with(func(p *fixes.Plan) { p.TakeAgain(f, fix.ID) })
}

// through asks about each finding that bears on the complaint, and then goes on with next.
func (w walk) through(bears func(*fixes.Finding) bool, next func(walk) tea.Cmd) tea.Cmd {
	pending := w.pending(bears)
	if len(pending) == 0 {
		return next(w)
	}
	f, onward := pending[0], func(w walk) tea.Cmd { return w.through(bears, next) }
	shown := &view.Project{Resolution: w.plan.After()}
	recommended, whyNot := w.recommended(f)
	unrecommended := ""
	if whyNot != "" {
		unrecommended = "No fix is recommended: " + whyNot + "."
	}
	step := &menu{title: w.title + ": " + fixes.Count(len(pending), "finding") + " to go", details: func(width int) []ink.Line {
		return slices.Concat([]ink.Line{view.ToneOf(f.Severity).Of(f.Severity.String()).Add(ink.Faint, "  "+shown.Where(f))},
			ink.Strong.Wrap(f.Message, width), ink.Faint.Wrap(unrecommended, width), shown.ItemLines(f, width, 5))
	}}
	for _, fix := range f.Fixes {
		step.add(ink.Plain.Of(fix.Label), hintIf(fix.ID == recommended.ID), func() tea.Cmd {
			if fix.Edit == nil {
				return w.m.advise(fix)
			}
			return w.taking(f, fix).then(onward)
		})
	}
	skip := func() tea.Cmd { return onward(w.past(f)) }
	step.add(ink.Plain.Of("Leave it as it is"), "", skip)
	if whyNot != "" {
		step.list.cursor = len(step.choices) - 1
	}
	step.extra = []binding{bind("s", "skip", "", skip), bind("a", "all as recommended", "", func() tea.Cmd { return next(w.takingAll(bears)) })}
	return w.m.open(step)
}

func hintIf(recommended bool) string {
	if recommended {
		return "recommended"
	}
	return ""
}

func (w walk) takingAll(bears func(*fixes.Finding) bool) walk {
	for pending := w.pending(bears); len(pending) > 0; pending = w.pending(bears) {
		f := pending[0]
		if fix, whyNot := w.recommended(f); whyNot == "" {
			if taken := w.taking(f, fix); taken.plan.Err == nil {
				w = taken
				continue
			}
		}
		w = w.past(f)
	}
	return w
}

// finish shows the one combined diff. With nothing to change, it shows the answer instead.
func (w walk) finish(answer string) tea.Cmd {
	if len(w.plan.Writes()) == 0 {
		return w.m.open(&page{title: w.title, final: true, lines: func(width int) []ink.Line { return ink.Plain.Paragraphs(answer, width) }})
	}
	return w.m.propose(func(p *view.Project) *fixes.Plan {
		if p.Resolution == w.plan.Before {
			return w.plan.Clone()
		}
		plan := fixes.NewPlan(p.Resolution)
		for _, step := range w.steps {
			step(plan)
		}
		return plan
	})
}
