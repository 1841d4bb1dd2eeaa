package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/ui/styled"
)

// editRules previews an edit of rules, which it finds again in the project as it then is.
func (m *Model) editRules(title string, rules []*resolve.Rule, edit func(*plan.Plan, []*resolve.Rule)) tea.Cmd {
	return m.change(title, func(p *plan.Plan) { edit(p, p.SameRules(rules)) })
}

func (m *Model) deleteRules(rules []*resolve.Rule, name string) tea.Cmd {
	return m.editRules("Delete "+name, rules, (*plan.Plan).RemoveRules)
}

// ruleLayers are where a rule can be put.
var ruleLayers = []struct {
	layer layers.Layer
	hint  string
}{
	{layers.Local, "only you, only this project"},
	{layers.Project, "the whole team, in git"},
	{layers.User, "only you, in every project"},
}

func (m *Model) moveRules(rules []*resolve.Rule, name string) tea.Cmd {
	choices := &menu{
		title: "Move " + name + " to",
		intro: "A path rule is rewritten so that it still means the same files.",
	}
	for _, to := range ruleLayers {
		choices.add(styled.Plain.Of(to.layer.String()), to.hint, func() tea.Cmd {
			return m.editRules("Move "+name+" to "+to.layer.String(), rules, func(p *plan.Plan, rules []*resolve.Rule) {
				p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, settings.List) { return p.File(to.layer), r.List })
			})
		})
	}
	return m.open(choices)
}

var listHints = [...]string{
	settings.Deny:  "never runs, in any mode",
	settings.Ask:   "always asks, even in bypass",
	settings.Allow: "runs without asking",
}

func (m *Model) changeList(rules []*resolve.Rule, name string) tea.Cmd {
	choices := &menu{title: "Change " + name + " to"}
	for _, to := range settings.Lists {
		choices.add(styled.Plain.Of(to.String()), listHints[to], func() tea.Cmd {
			return m.editRules("Change "+name+" to "+to.String(), rules, func(p *plan.Plan, rules []*resolve.Rule) {
				p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, settings.List) { return r.File, to })
			})
		})
	}
	return m.open(choices)
}
