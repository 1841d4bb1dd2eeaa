package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/project"
	"permtui/fixes/tidy"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The tidyDialog shows the new allow list, and lets the user untick or narrow each rule.
type tidyDialog struct {
	base     wizard
	list     list
	isOfMany bool // it is about what several projects share, and so has no history

	shown   *project.Tidying // nil until the list is drafted; its figures lag behind the ticks while isStale
	summary redact.Text      // of shown, as it was planned
	replanning
}

func (m *Model) openTidy() tea.Cmd { return m.startWizard(tidyUp) }

var tidyUp = problem{
	title:        "Tidy up",
	hint:         "replace one-off approvals",
	needsHistory: true,
	start:        askWhatToKeep,
}

// askWhatToKeep waits for the history, if that may be read.
func askWhatToKeep(w wizard) tea.Cmd {
	d := &tidyDialog{base: w}
	w.m.open(d)
	r := w.plan.After()
	return w.m.history.then(w.m, func() tea.Cmd {
		past := w.m.history.past
		return d.plan(func() *tidy.List { return tidy.Draft(r, past) })
	})
}

func (d *tidyDialog) plan(list func() *tidy.List) tea.Cmd {
	return d.replan(d, func() func() {
		shown := project.PlanTidying(d.base.plan.Clone(), list())
		return func() { d.shown, d.summary = shown, redact.Join(view.TidyLead(shown), " ") }
	}, d.end)
}

// changing makes a key of a change to the selected row.
func (d *tidyDialog) changing(change func(*tidy.Row) (whyNot redact.Text)) func() tea.Cmd {
	return func() tea.Cmd {
		if d.shown == nil || len(d.shown.Rows) == 0 {
			return d.base.m.cannot("There is no rule here.")
		}
		if whyNot := change(d.shown.Rows[d.list.cursor]); whyNot != "" {
			return d.base.m.cannot(whyNot)
		}
		d.wantsToEnd = false
		ticked := d.shown.Clone()
		return d.plan(func() *tidy.List { return ticked })
	}
}

func (d *tidyDialog) end() tea.Cmd {
	if d.mustWait() {
		return nil
	}
	w, tidying := d.base, d.shown
	if tidying.Plan.Err == nil && len(tidying.Plan.Writes()) == 0 {
		return w.askAboutEach(about(fixes.Clutter), func(w wizard) tea.Cmd { return w.finish("There is nothing to tidy.") })
	}
	ticked := *tidying
	ticked.List = tidying.Clone() // the user may go back, and tick again
	return (&preview{propose: func(p *view.Project) (*project.Proposal, error) {
		t := &ticked
		if p.Resolution != t.Plan.Before {
			t = project.PlanTidying(w.planFor(p), t.List)
		}
		return p.Source.ProposeTidying(t, view.TidyLead(t)), nil
	}}).start(w.m)
}

func (d *tidyDialog) bindings(m *Model) []binding {
	toggle := func(row *tidy.Row) redact.Text {
		row.IsTicked = !row.IsTicked
		return ""
	}
	toggleKind := func(row *tidy.Row) redact.Text {
		isTicked := !row.IsTicked
		for _, other := range d.shown.Rows {
			if other.Kind == row.Kind {
				other.IsTicked = isTicked
			}
		}
		return ""
	}
	narrow := func(row *tidy.Row) redact.Text {
		if !row.Narrower() {
			return "There is no narrower way to write this one."
		}
		return ""
	}
	return []binding{
		d.list.moving().unhinted(),
		bind("enter", "preview", "", d.end),
		bind("space", "tick", "", d.changing(toggle)),
		bind("-", "narrower", "", d.changing(narrow)),
		bind("tab", "details", "", func() tea.Cmd { return d.showRow(m) }),
		bind("*", "tick all", "", d.changing(toggleKind)),
		m.back(),
		m.leave(),
	}
}

// showRow lists all that a row replaces, which the pane below it has no room for.
func (d *tidyDialog) showRow(m *Model) tea.Cmd {
	if d.shown == nil || len(d.shown.Rows) == 0 {
		return m.cannot("There is no rule here.")
	}
	const most = 500
	return m.open(&page{title: d.base.title, lines: func(width int) []styled.Line {
		return view.TidyDetail(d.base.plan.After(), d.shown.Rows[d.list.cursor], width, most)
	}})
}

func (d *tidyDialog) lead(m *Model, width int) []styled.Line {
	tone := styled.Strong
	if d.isStale {
		tone = styled.Faint
	}
	basis := view.TidyBasis(d.shown)
	if d.isOfMany {
		basis = view.SharedBasis
	} else if !m.project.Stack.Consent.Conversations && !m.terminal.NoHost {
		basis += " To let it read your conversations, press Esc and then g."
	}
	return slices.Concat(tone.Wrap(d.summary, width), styled.Faint.Wrap(basis, width))
}

func (d *tidyDialog) content(m *Model, most size) styled.Pane {
	const mostNamed, detailRows, widest = 3, 4, 80
	width := min(most.inside(), widest)
	switch {
	case d.shown == nil:
		return styled.Titled(d.base.title, m.history.progressLine(workingItOut))
	case len(d.shown.Rows) == 0 && d.shown.Plan.Err != nil:
		return styled.Titled(d.base.title, failureLines(d.shown.Plan.Err, width)...)
	case len(d.shown.Rows) == 0:
		const nothing = "You have no allow rules of your own, and no safe rule would save you a common prompt. "
		return styled.Titled(d.base.title, styled.Plain.Wrap(nothing+view.TidyBasis(d.shown), width)...)
	}
	pane := styled.Titled(d.base.title, d.lead(m, width)...)
	const headings = 3 // and the names of the columns
	d.list.fit(len(d.shown.Rows), most.rows()-len(pane.Rows)-headings-detailRows)
	boxWidth := view.TickBox(false).Width()
	rows := d.list.rows(true, func(i int) styled.Line {
		return view.TickBox(d.shown.Rows[i].IsTicked).Join(view.TidyRow(d.shown, d.shown.Rows[i], width-boxWidth))
	})
	rows = append(styled.Rows(styled.Indent(boxWidth).Join(view.TidyHeader(d.shown, width-boxWidth))), rows...)
	detail := view.TidyDetail(d.base.plan.After(), d.shown.Rows[d.list.cursor], width, mostNamed)
	pane.Foot = d.list.position()
	return pane.With(
		styled.Pane{Title: styled.Strong.Of("The new list"), Rows: rows},
		styled.Pane{Rows: styled.Rows(detail...)},
	)
}
