package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/project"
	"permtui/fixes/setup"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func (m *Model) openSetup() tea.Cmd {
	start := func(w wizard) tea.Cmd { return w.askAboutEach(about(fixes.BrokenFiles), askWhichSetup) }
	return m.startWizard(problem{title: "Set this project up", needsHistory: true, start: start})
}

// keepsAsking first deals with the mistakes that cause prompts, which no setup would stop.
func keepsAsking(w wizard) tea.Cmd {
	w.wantsFewerPrompts = true
	causesPrompts := func(f *fixes.Finding) bool { return f.BearsOn(fixes.Prompts) && f.Severity != fixes.Note }
	return w.askAboutEach(causesPrompts, askWhichSetup)
}

func askWhichSetup(w wizard) tea.Cmd {
	d := &setupDialog{base: w}
	w.m.open(d)
	source, base := w.m.project.Source, w.plan.Clone()
	return d.replan(d, func() func() {
		compared := source.SetupPlanner(base, source.LatestHistory(base.Before)).Compare(setup.Request{}, setup.Daily...)
		return func() {
			d.compared = compared
			d.list.cursor = max(slices.Index(setup.Daily, compared.Recommended), 0)
		}
	}, func() tea.Cmd { return d.choose(w.m) })
}

// The setupDialog sets the setups beside the settings as they are, and lets the user choose one.
type setupDialog struct {
	base     wizard
	compared *setup.Comparison // nil while it is being worked out
	list     list
	replanning
}

func (d *setupDialog) bindings(m *Model) []binding {
	return []binding{
		bind("enter", "choose", "", func() tea.Cmd { return d.choose(m) }),
		bind("K", "add permtui as a skill", "", func() tea.Cmd { return m.change(setup.SkillTitle, setup.InstallSkill) }),
		d.list.moving(),
		m.back(),
		m.leave(),
	}
}

func (d *setupDialog) choose(m *Model) tea.Cmd {
	if d.mustWait() {
		return nil
	}
	if d.list.cursor == len(d.compared.Setups) {
		return d.base.finish("Nothing was changed.\n\n" + view.OtherCauses)
	}
	chosen := d.compared.Setups[d.list.cursor]
	switch {
	case chosen.Plan.Err != nil:
		return m.cannot("That setup is not possible here.")
	case chosen.Plan.Writes() == nil && chosen.Offers == nil && !chosen.OffersEdits:
		return m.cannot(alreadySo)
	}
	// One plan counts as made, so that Enter need not wait.
	ready := replanning{plans: 1}
	return m.open(&offersDialog{base: d.base, planner: d.compared.Planner, shown: chosen, replanning: ready})
}

func (d *setupDialog) content(_ *Model, most size) styled.Pane {
	const widest, nameWidth = 76, 9
	width := min(most.inside(), widest)
	if d.compared == nil {
		return styled.Titled(d.base.title, workingItOut)
	}
	c := d.compared
	d.list.fit(len(c.Setups)+1, len(c.Setups)+1)
	pane := styled.Titled(d.base.title, styled.Plain.Wrap(view.Recommendation(c), width)...)
	pane.Rows = append(pane.Rows, d.list.rows(true, func(i int) styled.Line {
		name, hint := redact.Text("none"), redact.Text("Change nothing, and see what else can cause prompts.")
		if i < len(c.Setups) {
			name, hint = redact.Name(c.Setups[i].Name), c.Setups[i].Summary()
		} else if len(d.base.plan.Changes) > 0 {
			hint = "Make only the fixes that you have chosen so far."
		}
		return styled.Strong.Of(name).Fit(nameWidth).Add(styled.Plain, hint)
	})...)
	below := view.SetupTable(c).Lines(width)
	if at := d.list.cursor; at < len(c.Setups) && c.Setups[at].Plan.Err != nil {
		below = styled.Hang(nil, view.AboutSetup(c.Setups[at]), width)
	}
	// The explanations give way to the table.
	for _, sentence := range view.SetupNotes(c) {
		if lines := styled.Faint.Wrap(sentence, width); len(pane.Rows)+len(divider)+len(below)+len(lines) <= most.rows() {
			below = append(below, lines...)
		}
	}
	return pane.With(styled.Pane{Rows: styled.Rows(below...)})
}

// previewSetup plans again if the project has been read again.
func (w wizard) previewSetup(chosen *setup.Setup) tea.Cmd {
	return (&preview{propose: func(p *view.Project) (*project.Proposal, error) {
		current := chosen
		if p.Resolution != chosen.Plan.Before {
			current = p.Source.SetupPlanner(w.planFor(p), chosen.Past).Plan(chosen.Request)
		}
		return p.Source.ProposeSetup(current, view.SetupLead(current)), nil
	}}).start(w.m)
}
