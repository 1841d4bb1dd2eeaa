package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/ui/view"
)

// The layersScreen shows one agent's stack beside its modes and rules.
type layersScreen struct {
	other    agent.Agent // nil for Claude Code
	overview *view.Overview
	list     list
	rules    list
	onRules  bool // the rules have the keys
}

func (s *layersScreen) name() redact.Text    { return "Layers" }
func (s *layersScreen) enter(*Model) tea.Cmd { return nil }

func (s *layersScreen) refresh(m *Model) {
	var was layers.Layer
	if s.overview != nil {
		was = s.row().Layer
	}
	s.overview = s.overviewOf(m.project)
	s.onRules = s.onRules && len(s.overview.Rules) > 0
	s.list.cursor = clamp(s.list.cursor, len(s.overview.Layers))
	// Rows come and go with consent and policy; the cursor stays with its layer.
	if s.row().Layer != was {
		s.selectLayer(was)
	}
}

func (s *layersScreen) overviewOf(p *view.Project) *view.Overview {
	for _, resolved := range p.Agents {
		if resolved.Agent == s.other {
			return p.AgentOverview(resolved)
		}
	}
	return p.Overview()
}

func (s *layersScreen) row() *view.LayerRow { return &s.overview.Layers[s.list.cursor] }

// selectRow reports whether any row is as wanted. If none is, the cursor stays.
func (s *layersScreen) selectRow(wanted func(view.LayerRow) bool) bool {
	at := slices.IndexFunc(s.overview.Layers, wanted)
	if at >= 0 {
		s.list.cursor = at
	}
	return at >= 0
}

// selectLayer goes to the first row if the layer has none.
func (s *layersScreen) selectLayer(layer layers.Layer) {
	s.list.cursor = 0
	s.selectRow(func(row view.LayerRow) bool { return row.Layer == layer })
}

// selectWorst puts the cursor on the headline's finding, or the worst, or else on the layer that matters most.
func (s *layersScreen) selectWorst(m *Model) {
	for _, finding := range slices.Concat([]*fixes.Finding{m.headline().Finding}, m.project.Findings) {
		if s.selectRow(func(row view.LayerRow) bool { return slices.Contains(row.Findings, finding) }) {
			return
		}
	}
	fullest := m.project.Stack.File(layers.User)
	for _, f := range m.project.Stack.Files {
		if f.RuleCount() > fullest.RuleCount() {
			fullest = f
		}
	}
	s.selectLayer(cmp.Or(m.project.Start().Winner().Layer(), fullest.Layer))
}

// showAgent takes nil for Claude Code.
func (s *layersScreen) showAgent(m *Model, other agent.Agent) tea.Cmd {
	*s = layersScreen{other: other}
	s.refresh(m)
	s.selectWorst(m)
	return m.show(s)
}

func (s *layersScreen) finding() *fixes.Finding {
	if findings := s.row().Findings; len(findings) > 0 {
		return findings[0]
	}
	return nil
}

func (s *layersScreen) bindings(m *Model) []binding {
	row := s.row()
	move, finding := s.list.moving(), s.finding()
	line := placeOf(finding, resolve.Place{File: row.File, Offset: row.Offset})
	remove := m.removalBinding(finding)
	if rule := s.selectedRule(); rule != nil {
		move, finding, line = s.rules.moving(), rule.Finding, rule.Place
		remove.run = func(tea.KeyMsg) tea.Cmd { return m.deleteRow(rule) }
	}
	var backToClaude []binding
	if s.other != nil {
		backToClaude = append(backToClaude, bind("esc", "back", "", func() tea.Cmd { return s.showAgent(m, nil) }))
	}
	fixing := m.findingBindings(finding, line)
	for i := range fixing {
		fixing[i] = fixing[i].unhinted() // the detail pane offers them
	}
	return slices.Concat([]binding{move}, backToClaude, fixing, []binding{
		remove,
		bind("tab", "", "Switch between the layers and the rules (or use ← →)", func() tea.Cmd {
			return s.focusRules(m, !s.onRules)
		}),
		bind("left h", "", "", func() tea.Cmd { return s.focusRules(m, false) }),
		bind("right l", "", "", func() tea.Cmd { return s.focusRules(m, true) }),
		bindEach(digitKeys, "", "Select a layer and highlight its rules", func(pressed tea.KeyMsg) tea.Cmd {
			return s.selectNumbered(m, pressed.String())
		}).as("1-6"),
		bind("enter", "", "Show the finding in full", func() tea.Cmd { return m.findings.showFinding(m, finding) }),
		bind("/", "", "Filter the rules", func() tea.Cmd {
			m.rules.begin()
			return m.show(&m.rules)
		}),
		bind("m", "mode", "Set the layer's starting mode", func() tea.Cmd { return m.chooseMode(row) }).unhinted(),
		bind("v", "editor", "Switch to another editor, if you have several", m.nextEditor).unhinted(),
		bind("H", "hook", "Add a hook that tells permtui a conversation's mode", func() tea.Cmd {
			return m.change("Add a hook that records the mode", (*plan.Plan).InstallHook)
		}).unhinted(),
		bind("B", "badge", "Show the mode in Claude Code's status line", func() tea.Cmd {
			return m.change("Show the mode in the status line", (*plan.Plan).InstallStatusLine)
		}).unhinted(),
	})
}

// selectedRule is the rule under the cursor. It is nil unless the rules have the keys.
func (s *layersScreen) selectedRule() *view.RuleRow {
	if !s.onRules {
		return nil
	}
	return &s.overview.Rules[clamp(s.rules.cursor, len(s.overview.Rules))]
}

func (s *layersScreen) focusRules(m *Model, onRules bool) tea.Cmd {
	if onRules && len(s.overview.Rules) == 0 {
		return m.cannot("There are no rules here. To add one, press a on the Rules screen.")
	}
	s.onRules = onRules
	return nil
}

func (s *layersScreen) selectNumbered(m *Model, digit string) tea.Cmd {
	if !s.selectRow(func(row view.LayerRow) bool { return string(row.Key) == digit }) {
		return m.cannot("No layer has the key " + redact.Show(digit) + ".")
	}
	s.onRules = false
	return nil
}

func (m *Model) nextEditor() tea.Cmd {
	var names []string
	for _, editor := range m.project.Stack.FilesOf(layers.EditorUser) {
		names = append(names, string(editor.Name))
	}
	if len(names) < 2 {
		return m.cannot("permtui found no second editor, such as Cursor beside VS Code.")
	}
	source := m.project.Source
	current := names[0]
	slices.Sort(names)
	source.Editor = names[(slices.Index(names, current)+1)%len(names)]
	return m.reload(source, nil)
}
