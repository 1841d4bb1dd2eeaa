package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func (m *Model) chooseMode(row *view.LayerRow) tea.Cmd {
	f := row.File
	switch {
	case m.layers.other != nil:
		return m.cannot("permtui only reads " + m.layers.other.Name() + "'s files. Press e to edit this one yourself.")
	case f == nil:
		return m.cannot("To change a running conversation's mode, press Shift+Tab in Claude Code.")
	}
	modes := plan.ModesFor(m.project.Resolution, f)
	if len(modes) == 0 {
		return m.cannot("No mode can be set here. " + row.About[len(row.About)-1])
	}
	choices := &menu{
		title: "Starting mode in " + m.project.Stack.NameOf(f),
		intro: "These are the modes that this file can set.",
	}
	for _, mode := range append(modes, settings.NoMode) {
		label := view.Mode(mode)
		if mode == settings.NoMode {
			label = styled.Plain.Of("Not set")
		}
		if mode == f.Mode.Mode && f.Mode.Set == (mode != settings.NoMode) {
			choices.addPresent(m, label)
			continue
		}
		choices.add(label, modeHints[mode], func() tea.Cmd {
			return m.change("Set "+redact.Name(f.Layer)+" to "+label.Text(), func(p *plan.Plan) { p.SetMode(p.Again(f), mode) })
		})
	}
	return m.open(choices)
}

var modeHints = [...]redact.Text{
	settings.NoMode:      "leave it to the other layers",
	settings.Bypass:      "runs anything that no deny or ask rule stops",
	settings.Auto:        "lets a classifier decide on risky calls",
	settings.AcceptEdits: "edits in the project without asking",
	settings.Manual:      "asks unless a rule allows the call",
	settings.DontAsk:     "refuses instead of asking",
	settings.Plan:        "reads and plans, but does not edit",
}
