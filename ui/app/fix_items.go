package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// An itemsDialog lets the user leave some of a finding's items out of its fix.
type itemsDialog struct {
	finding   *fixes.Finding
	fix       *fixes.Fix
	isLeftOut []bool
	list      list
}

// preview is for the items that are ticked, which at first are all.
func (d *itemsDialog) preview(m *Model) tea.Cmd {
	var leftOut []fixes.Item
	for i, isLeftOut := range d.isLeftOut {
		if isLeftOut {
			leftOut = append(leftOut, d.finding.Items[i])
		}
	}
	shown := previewOf(func(p *view.Project) *plan.Plan {
		return fixes.TakeAgain(plan.New(p.Resolution), d.finding, d.fix.ID, leftOut...)
	})
	if d.fix.EditOf != nil && len(d.finding.Items) > 1 {
		shown.untick = func() tea.Cmd { return d.takePlaceOfPreview(m) }
	}
	return shown.start(m)
}

func (d *itemsDialog) takePlaceOfPreview(m *Model) tea.Cmd {
	m.close()
	if d.isLeftOut != nil { // it lies below already
		return nil
	}
	d.isLeftOut = make([]bool, len(d.finding.Items))
	return m.open(d)
}

func (d *itemsDialog) bindings(m *Model) []binding {
	preview := func() tea.Cmd {
		if !slices.Contains(d.isLeftOut, false) {
			return m.cannot("Nothing is ticked.")
		}
		return d.preview(m)
	}
	toggle := func() { d.isLeftOut[d.list.cursor] = !d.isLeftOut[d.list.cursor] }
	toggleAll := func() { d.isLeftOut = slices.Repeat([]bool{!d.isLeftOut[d.list.cursor]}, len(d.isLeftOut)) }
	return []binding{
		bind("enter", "preview", "", preview),
		bind("space", "tick", "", does(toggle)),
		bind("*", "tick all", "", does(toggleAll)),
		d.list.moving(),
		m.back(),
		m.leave(),
	}
}

func (d *itemsDialog) content(m *Model, most size) styled.Pane {
	items := d.finding.Items
	d.list.fit(len(items), most.rows())
	pane := styled.Titled(d.fix.Label + " (tick the ones to include)")
	pane.Rows = d.list.rows(true, func(i int) styled.Line {
		return view.TickBox(!d.isLeftOut[i]).Join(view.ItemLine(m.project.Resolution, &items[i]))
	})
	pane.Foot = d.list.position()
	return pane
}
