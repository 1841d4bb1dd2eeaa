package app

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// A historyPart is one of the three lists of the History screen.
type historyPart uint8

const (
	unaskedPart historyPart = iota
	refusedPart
	askedPart
)

var historyParts = [...]redact.Text{
	unaskedPart: "Risky calls without asking",
	refusedPart: "Refused",
	askedPart:   "Asked",
}

// A historyRow is one of five kinds; the other fields are nil.
type historyRow struct {
	unasked  *history.Unasked
	refusal  *history.Refusal
	proposal *project.Proposed
	group    *history.Group
	unused   *resolve.Rule
}

func rowsOfParts(h *project.History) (rows [len(historyParts)][]historyRow) {
	add := func(part historyPart, row historyRow) { rows[part] = append(rows[part], row) }
	for _, each := range h.Unasked {
		add(unaskedPart, historyRow{unasked: each})
	}
	for _, each := range h.Refusals {
		add(refusedPart, historyRow{refusal: each})
	}
	for _, each := range h.Groups {
		add(askedPart, historyRow{group: each})
	}
	for i := range h.Proposals {
		add(askedPart, historyRow{proposal: &h.Proposals[i]})
	}
	for _, each := range h.Unused {
		add(askedPart, historyRow{unused: each})
	}
	return rows
}

// call is the row's call, or the example of its kind, and where it would be made today.
func (row historyRow) call() (call resolve.Call, in resolve.Situation, hasCall bool) {
	switch {
	case row.unasked != nil:
		return row.unasked.Call, row.unasked.In, true
	case row.refusal != nil:
		return row.refusal.Call, row.refusal.In, true
	case row.group != nil:
		return row.group.Example, row.group.In, true
	}
	return call, in, false
}

func (row historyRow) isFixable() bool {
	return row.proposal != nil || row.group != nil || row.refusal != nil && row.refusal.HasRemedy()
}

func (row historyRow) fix(m *Model) tea.Cmd {
	switch {
	case row.proposal != nil:
		return m.addRules(row.proposal.Layer, settings.Allow, "", row.proposal.Rule)
	case row.group != nil:
		return m.endPrompt(row.group.Example, row.group.In)
	case row.refusal != nil:
		return m.fixRefusal(row.refusal)
	}
	return m.cannot("Select a call that asked or was refused, or a suggested rule, first.")
}

// addRules previews new rules. Their title masks what they have in common with the command that they are for.
func (m *Model) addRules(layer layers.Layer, list settings.List, command string, rules ...string) tea.Cmd {
	verb := map[settings.List]redact.Text{settings.Allow: "Allow ", settings.Ask: "Ask about "}[list]
	return m.change(verb+redact.PartsOf(command)(strings.Join(rules, ", ")), func(p *plan.Plan) {
		p.AddRules(p.File(layer), list, rules...)
	})
}

func (m *Model) fixRefusal(f *history.Refusal) tea.Cmd {
	allow := func() tea.Cmd { return m.addRules(layers.Local, settings.Allow, f.Call.Subject, f.Allow...) }
	ask := func() tea.Cmd { return m.addRules(layers.Local, settings.Ask, f.Call.Subject, f.Ask) }
	switch {
	case !f.HasRemedy():
		return m.cannot("permtui found no change to the settings that lets this call run.")
	case f.Reason != nil:
		return m.endPrompt(f.Call, f.In)
	case f.SandboxEntries() != nil:
		return m.change("Let the sandbox allow what the call needed", func(p *plan.Plan) {
			for _, need := range f.SandboxEntries() {
				p.Add(p.File(layers.Local), need.List.Key(), need.Value)
			}
		})
	case f.Ask == "":
		return allow()
	case f.Allow == nil:
		return ask()
	}
	choice := &menu{title: "Decide in place of the classifier", intro: "What should happen to it from now on?"}
	choice.add(styled.Plain.Of("Ask me each time"), "", ask)
	choice.add(styled.Plain.Of("Let it run without asking"), advise.Danger(f.Risk), allow)
	return m.open(choice)
}

func (row historyRow) protect(m *Model) tea.Cmd {
	if row.unasked == nil {
		return m.cannot("Select a call that ran without asking first.")
	}
	r := m.project.Resolution
	targets, err := reach.Parse(r, row.unasked.Hits[0].Target(r))
	if err != nil {
		return m.fail(err)
	}
	return m.protect(targets[0])
}
