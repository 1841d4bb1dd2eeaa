package app

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/checks"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A newRule is the dialog that adds a rule, and checks it as it is typed.
type newRule struct {
	question
	list  settings.List
	place int // in ruleLayers
}

func (m *Model) openAddRule() tea.Cmd {
	d := &newRule{list: settings.Allow}
	d.question = question{
		title:       "Add a rule",
		line:        newField(""),
		placeholder: "Bash(npm test *), Read(.env), WebFetch(domain:example.com)",
		feedback:    func(text string, width int) []styled.Line { return m.draftFeedback(d.draft(m, text), width) },
		accept:      func(text string) tea.Cmd { return d.add(m, text) },
		extra: []binding{
			bind("tab", "list", "", does(d.nextList)),
			bind("down", "layer", "", does(func() { d.moveLayer(1) })).as("↑↓"),
			bind("up", "", "", does(func() { d.moveLayer(-1) })),
		},
	}
	return m.open(d)
}

// nextList goes from allow to ask to deny.
func (d *newRule) nextList() {
	lists := settings.Lists[:]
	d.list = lists[wrapIndex(slices.Index(lists, d.list)-1, len(lists))]
}

func (d *newRule) moveLayer(steps int) { d.place = wrapIndex(d.place+steps, len(ruleLayers)) }

func (d *newRule) content(_ *Model, most size) styled.Pane {
	place := ruleLayers[d.place]
	setting := func(key redact.Text, value styled.Line, hint redact.Text) styled.Line {
		return styled.Key.Of(key).Fit(5).Join(value).Add(styled.Faint, ": "+hint)
	}
	return d.below([]styled.Line{
		setting("tab", view.ListWord(d.list), listHints[d.list]),
		setting("↑↓", styled.Strong.Of(redact.Name(place.layer)), place.hint),
	}, most)
}

func (d *newRule) draft(m *Model, text string) *resolve.Rule {
	return m.project.Draft(strings.TrimSpace(text), d.list, m.project.Stack.File(ruleLayers[d.place].layer))
}

func (d *newRule) add(m *Model, text string) tea.Cmd {
	draft := d.draft(m, text)
	texts := []string{draft.Text}
	fault, meant := checks.FaultOfDraft(m.project.Resolution, draft)
	if fault != "" && meant == nil {
		return m.cannot("This rule would have no effect: " + fault + ".")
	}
	if fault != "" {
		texts = meant
	}
	title := "Add " + redact.Name(draft.List) + " " + redact.Show(strings.Join(texts, ", "))
	return m.change(title, func(p *plan.Plan) { p.AddRules(p.File(draft.File.Layer), draft.List, texts...) })
}

func (m *Model) draftFeedback(draft *resolve.Rule, width int) []styled.Line {
	if draft.Text == "" {
		return nil
	}
	if why, meant := checks.FaultOfDraft(m.project.Resolution, draft); why != "" {
		lines := styled.Caution.Wrap("This rule would have no effect: "+why+".", width)
		if meant != nil {
			offer := view.KeyOffer("Enter", "add "+redact.Show(strings.Join(meant, ", "))+" instead")
			lines = append(lines, styled.Hang(nil, offer, width)...)
		}
		return lines
	}
	return slices.Concat(
		styled.Plain.Wrap("It matches "+advise.Reach(m.project.Resolution, draft)+".", width),
		styled.Caution.Wrap(checks.CautionOnDraft(m.project.Resolution, draft), width),
	)
}
