package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/resolve/agent"
	"permtui/ui/view"
)

// The layersScreen shows one agent's stack beside its modes and rules.
type layersScreen struct {
	other   agent.Agent // nil for Claude Code
	board   *view.Board
	list    list
	rules   scroll
	onRules bool // the arrows scroll the rules

	layout layersLayout
}

func (s *layersScreen) name() string         { return "Layers" }
func (s *layersScreen) enter(*Model) tea.Cmd { return nil }

func (s *layersScreen) refresh(m *Model) {
	var was layers.Layer
	if s.board != nil {
		was = s.row().Layer
	}
	s.board = s.boardOf(m.project)
	s.list.cursor = clamp(s.list.cursor, len(s.board.Layers))
	// Rows come and go with consent and policy; the cursor stays with its layer.
	if s.row().Layer != was {
		s.selectLayer(was)
	}
}

func (s *layersScreen) boardOf(p *view.Project) *view.Board {
	for _, resolved := range p.Agents {
		if resolved.Agent == s.other {
			return p.AgentBoard(resolved)
		}
	}
	return p.Board()
}

func (s *layersScreen) row() *view.LayerRow { return &s.board.Layers[s.list.cursor] }

// selectRow reports whether any row is as wanted. If none is, the cursor stays.
func (s *layersScreen) selectRow(wanted func(view.LayerRow) bool) bool {
	at := slices.IndexFunc(s.board.Layers, wanted)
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

// selectWorst puts the cursor on the worst finding, or else on the layer that decides.
func (s *layersScreen) selectWorst(m *Model) {
	for _, finding := range m.project.Findings {
		if s.selectRow(func(row view.LayerRow) bool { return slices.Contains(row.Findings, finding) }) {
			return
		}
	}
	start := m.project.Starts[m.project.Source.Surface]
	s.selectLayer(cmp.Or(start.Winner().Layer(), layers.User))
}

// showAgent takes nil for Claude Code.
func (s *layersScreen) showAgent(m *Model, other agent.Agent) tea.Cmd {
	*s = layersScreen{other: other}
	s.refresh(m)
	s.selectWorst(m)
	return m.show(s)
}

func (s *layersScreen) finding() *fixes.Finding {
	if findings := s.row().Findings; findings != nil {
		return findings[0]
	}
	return nil
}

func (s *layersScreen) bindings(m *Model) []binding {
	move := s.list.moving("layer").as("↑↓ 1-6")
	if s.onRules {
		move = s.rules.moving()
	}
	row := s.row()
	bindings := []binding{
		move,
		bindEach(digitKeys, "", "Select a layer and light up its rules", s.selectNumbered).as("1-6"),
		bind("tab shift+tab", "pane", "Switch pane; also h l", does(func() { s.onRules = !s.onRules })),
		bind("left h", "", "", does(func() { s.onRules = false })),
		bind("right l", "", "", does(func() { s.onRules = true })),
		bind("enter", "", "Show the layer's findings in full", func() tea.Cmd {
			return m.findings.showFinding(m, s.finding())
		}),
		bind("/", "", "Filter the rules", func() tea.Cmd {
			m.rules.typing = newField("")
			return m.show(&m.rules)
		}),
		bind("m", "", "Set the layer's starting mode", func() tea.Cmd { return m.chooseMode(row) }),
		bind("v", "", "Switch editor, where there are several", m.nextEditor),
		bind("H", "", "Install the hook that records the live mode", func() tea.Cmd {
			return m.change("Install the live-mode hook", (*plan.Plan).InstallHook)
		}),
		bind("B", "", "Show the mode's badge in Claude Code's status line", func() tea.Cmd {
			return m.change("Install the status-line badge", (*plan.Plan).InstallStatusLine)
		}),
	}
	if s.other != nil {
		bindings = append(bindings, bind("esc", view.ClaudeCode, "", func() tea.Cmd { return s.showAgent(m, nil) }))
	}
	finding := s.finding()
	return append(bindings, m.findingBindings(finding, placeOf(finding, place{row.File, row.Offset}))...)
}

func (s *layersScreen) selectNumbered(pressed tea.KeyMsg) tea.Cmd {
	if s.selectRow(func(row view.LayerRow) bool { return row.Mark == pressed.String() }) {
		s.onRules = false
	}
	return nil
}
