package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// editRules previews an edit of rules, which it finds again in the project as it then is.
func (m *Model) editRules(title redact.Text, rules []*resolve.Rule, edit func(*plan.Plan, []*resolve.Rule)) tea.Cmd {
	return m.change(title, func(p *plan.Plan) { edit(p, p.SameRules(rules)) })
}

func (m *Model) deleteRules(rules []*resolve.Rule, name redact.Text) tea.Cmd {
	return m.editRules("Delete "+name, rules, (*plan.Plan).RemoveRules)
}

const onlyRead = "permtui only reads other agents' files. Press e to edit this one yourself."

func (m *Model) deleteRow(row *view.RuleRow) tea.Cmd {
	if row.Rule == nil {
		return m.cannot(onlyRead)
	}
	return m.deleteRules([]*resolve.Rule{row.Rule}, nameOf(row.Rule))
}

// nameOf is a rule for a title.
func nameOf(r *resolve.Rule) redact.Text {
	const longest = 50
	return styled.Plain.Of(r.Shown()).Cut(longest).Text()
}

// ruleLayers are where a rule can be put.
var ruleLayers = []struct {
	layer layers.Layer
	hint  redact.Text
}{
	{layers.Local, "only you, only this project"},
	{layers.Project, "the whole team, in git"},
	{layers.User, "only you, in every project"},
}

func (m *Model) moveRules(rules []*resolve.Rule, name redact.Text) tea.Cmd {
	choices := &menu{
		title: "Move " + name + " to",
		intro: "A path rule is rewritten so that it still means the same files.",
	}
	for _, to := range ruleLayers {
		if !slices.ContainsFunc(rules, func(r *resolve.Rule) bool { return r.File.Layer != to.layer }) {
			choices.addPresent(m, styled.Plain.Of(redact.Name(to.layer)))
			continue
		}
		choices.add(styled.Plain.Of(redact.Name(to.layer)), to.hint, func() tea.Cmd {
			return m.editRules("Move "+name+" to "+redact.Name(to.layer), rules, func(p *plan.Plan, rules []*resolve.Rule) {
				p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, settings.List) { return p.File(to.layer), r.List })
			})
		})
	}
	return m.open(choices)
}

func (m *Model) changeList(rules []*resolve.Rule, name redact.Text) tea.Cmd {
	choices := &menu{title: "Change " + name + " to"}
	for _, to := range settings.Lists {
		if !slices.ContainsFunc(rules, func(r *resolve.Rule) bool { return r.List != to }) {
			choices.addPresent(m, view.ListWord(to))
			continue
		}
		choices.add(view.ListWord(to), listHints[to], func() tea.Cmd {
			return m.editRules("Change "+name+" to "+redact.Name(to), rules, func(p *plan.Plan, rules []*resolve.Rule) {
				p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, settings.List) { return r.File, to })
			})
		})
	}
	return m.open(choices)
}
