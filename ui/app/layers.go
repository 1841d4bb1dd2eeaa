package app

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// The layersScreen shows one agent's stack beside its modes and rules.
type layersScreen struct {
	agent   layers.Agent
	board   *view.Board
	list    list
	rules   scroll
	onRules bool // the arrows scroll the rules
}

func (s *layersScreen) refresh(m *Model) {
	var was view.LayerRow
	if s.board != nil {
		was = *s.row()
	}
	s.board = m.project.Board(s.agent)
	// Rows come and go with consent and policy; the cursor stays with its layer.
	if s.list.cursor = clamp(s.list.cursor, len(s.board.Layers)); s.row().Layer != was.Layer {
		s.list.cursor = max(slices.IndexFunc(s.board.Layers, func(row view.LayerRow) bool { return row.Layer == was.Layer }), 0)
	}
}

func (s *layersScreen) row() *view.LayerRow {
	return &s.board.Layers[clamp(s.list.cursor, len(s.board.Layers))]
}

// selectWorst puts the cursor on the worst finding, or else on the layer that decides.
func (s *layersScreen) selectWorst(m *Model) {
	for _, finding := range m.project.Findings {
		if at := slices.IndexFunc(s.board.Layers, func(row view.LayerRow) bool { return slices.Contains(row.Findings, finding) }); at >= 0 {
			s.list.cursor = at
			return
		}
	}
	decides := cmp.Or(m.project.Starts[m.project.Source.Surface].Winner().Layer(), layers.User)
	s.list.cursor = max(slices.IndexFunc(s.board.Layers, func(row view.LayerRow) bool { return row.Layer == decides }), 0)
}

func (s *layersScreen) showAgent(m *Model, agent layers.Agent) tea.Cmd {
	*s = layersScreen{agent: agent}
	s.refresh(m)
	s.selectWorst(m)
	return m.show(onLayers)
}

func (s *layersScreen) finding() *fixes.Finding {
	if findings := s.row().Findings; findings != nil {
		return findings[0]
	}
	return nil
}

func (s *layersScreen) bindings(m *Model) []binding {
	move := s.list.moving("layer", len(s.board.Layers)).as("↑↓ 1-6")
	if s.onRules {
		move = s.rules.moving()
	}
	row := s.row()
	bindings := []binding{
		move,
		{keys: "1 2 3 4 5 6 7 8 9", label: "1-6", help: "Select a layer and light up its rules", run: func(key string) tea.Cmd {
			if at := slices.IndexFunc(s.board.Layers, func(row view.LayerRow) bool { return row.Mark == key }); at >= 0 {
				s.list.cursor, s.onRules = at, false
			}
			return nil
		}},
		{keys: "tab shift+tab left right h l", label: "tab", hint: "pane", help: "Switch pane; also h l", run: func(key string) tea.Cmd {
			s.onRules = key == "right" || key == "l" || strings.HasSuffix(key, "tab") && !s.onRules
			return nil
		}},
		bind("enter", "", "Show the layer's findings in full", func() tea.Cmd { return m.findings.showFinding(m, s.finding()) }),
		bind("/", "", "Filter the rules", func() tea.Cmd {
			m.show(onRules)
			m.rules.typing = newField("")
			return nil
		}),
		bind("m", "", "Set the layer's starting mode", func() tea.Cmd { return m.chooseMode(row) }),
		bind("v", "", "Switch editor, where there are several", m.nextEditor),
		bind("H", "", "Install the hook that records the live mode", func() tea.Cmd { return m.change("Install the live-mode hook", (*fixes.Plan).InstallHook) }),
		bind("B", "", "Show the mode's badge in Claude Code's status line", func() tea.Cmd { return m.change("Install the status-line badge", (*fixes.Plan).InstallStatusLine) }),
	}
	if s.agent != layers.Claude {
		bindings = append(bindings, bind("esc", "Claude Code", "", func() tea.Cmd { return s.showAgent(m, layers.Claude) }))
	}
	return append(bindings, m.findingBindings(s.finding(), row.File, row.Offset)...)
}

func (m *Model) nextEditor() tea.Cmd {
	var names []string
	for _, editor := range m.project.Stack.FilesOf(layers.EditorUser) {
		names = append(names, editor.Name)
	}
	if len(names) < 2 {
		return m.cannot("Only one editor of the VS Code family was found.")
	}
	source, current := m.project.Source, names[0]
	slices.Sort(names)
	source.Editor = names[(slices.Index(names, current)+1)%len(names)]
	return m.reload(source, nil)
}

func (m *Model) chooseMode(row *view.LayerRow) tea.Cmd {
	f := row.File
	switch {
	case m.layers.agent != layers.Claude:
		return m.cannot("permtui only reads " + m.layers.agent.String() + "'s files; e opens this one.")
	case f == nil:
		return m.cannot("Only Shift+Tab, in the conversation itself, changes the live mode.")
	}
	modes := fixes.ModesFor(m.project.Resolution, f)
	if len(modes) == 0 {
		return m.cannot("No mode can be set here. " + row.About[len(row.About)-1])
	}
	choices := &menu{title: "Starting mode in " + m.project.Stack.NameOf(f), intro: "Only the values that work in this file are offered."}
	for _, mode := range append(modes, layers.NoMode) {
		label := view.Mode(mode)
		if mode == layers.NoMode {
			label = ink.Plain.Of("Not set")
		}
		choices.add(label, modeHints[mode], func() tea.Cmd {
			return m.change("Set "+f.Layer.String()+" to "+label.String(), func(p *fixes.Plan) { p.SetMode(p.Again(f), mode) })
		})
	}
	return m.open(choices)
}

var modeHints = [...]string{
	layers.NoMode: "leave it to the other layers", layers.Bypass: "runs everything but your deny and ask rules", layers.Auto: "lets a model review risky calls",
	layers.AcceptEdits: "edits in the project without asking", layers.Manual: "asks unless a rule allows", layers.DontAsk: "refuses instead of asking",
	layers.Plan: "reads and plans, and holds edits",
}

func (s *layersScreen) draw(m *Model, width, height int) []ink.Line {
	const sideBySideWidth, sideBySideHeight = 80, 24
	if m.width < sideBySideWidth || m.height < sideBySideHeight {
		return s.drawStacked(m, width, height)
	}
	inside := ink.Inside(width, 2)
	left, right := min(inside*58/100, 70), ink.Column{}
	right.Width = inside - left
	right.Rows = s.startRows(right.Width)
	right.Rows = append(right.Rows, s.ruleRows(right.Width, height-1-len(right.Rows))...)
	rows := s.layerRows(left, min(len(s.board.Layers), height/2))
	return ink.Frame(height, ink.Column{Width: left, Rows: append(rows, s.detailRows(m, left, height-1-len(rows))...)}, right)
}

// drawStacked gives the layers their room first, then the modes, then the focused pane.
func (s *layersScreen) drawStacked(m *Model, width, height int) []ink.Line {
	inside := ink.Inside(width, 1)
	rows := append(s.layerRows(inside, min(len(s.board.Layers), height-2)), s.startRows(inside)...)
	if !s.onRules {
		rows = append(rows, s.detailRows(m, inside, height-1-len(rows))...)
	}
	return box(width, height, rows, s.ruleRows(inside, height-1-len(rows)))
}

func (s *layersScreen) layerRows(width, height int) []ink.Row {
	title := "Layers"
	if s.agent != layers.Claude {
		title = s.agent.String() + " layers"
	}
	return append(heading(title), s.list.draw(len(s.board.Layers), width, height, func(i, width int) ink.Line { return s.board.Layers[i].Line(width) })...)
}

func (s *layersScreen) startRows(width int) []ink.Row {
	rows := heading(s.board.StartsTitle())
	for _, start := range s.board.Starts {
		rows = append(rows, ink.Row{Line: start.Line(width)})
	}
	return rows
}

// ruleRows runs the three lists together under their headings, and lights up the selected layer's rules.
func (s *layersScreen) ruleRows(width, height int) []ink.Row {
	if !s.board.HasRules || height < 1 {
		return nil
	}
	count := 0
	for _, list := range s.board.Lists {
		count += 1 + list.Len
	}
	return s.rules.window(count, height, func(i int) ink.Row {
		list := layers.Deny
		for ; i > s.board.Lists[list].Len; list++ {
			i -= 1 + s.board.Lists[list].Len
		}
		if i == 0 {
			return focusHeading(view.ListTitle(list, s.board.Lists[list].Len), s.onRules)[0]
		}
		row := s.board.Lists[list].Row(i - 1)
		if row.File != s.row().File {
			return ink.Row{Line: row.Line(ink.Faint, width)}
		}
		row.Mark = "►" + row.Mark
		return ink.Row{Line: row.Line(ink.Strong, width)}
	})
}

func (s *layersScreen) detailRows(m *Model, width, height int) []ink.Row {
	row, finding := s.row(), s.finding()
	title := row.Name
	var about, keys []ink.Line
	if row.File != nil {
		title = m.project.Stack.NameOf(row.File)
	}
	if finding == nil || row.File == nil {
		for _, sentence := range row.About {
			about = append(about, ink.Plain.Wrap(sentence, width)...)
		}
	}
	switch {
	case finding != nil:
		about = slices.Concat(about, ink.Plain.Wrap(finding.Message, width), m.project.ItemLines(finding, width, max(2, (height-8)/3)))
		if keys = fixLines(finding, width); row.File != nil {
			title = m.project.Where(finding)
		}
		if more := len(row.Findings) - 1; more > 0 {
			keys = append(keys, ink.Faint.Of("enter: "+fixes.Count(more, "more finding")+" here"))
		}
	case s.agent != layers.Claude || row.State.String() == layers.NotRead.String():
	case row.File == nil:
		if !slices.ContainsFunc(m.project.Stack.File(layers.User).Hooks, func(hook layers.Hook) bool { return hook.Own }) {
			keys = keyLine("H", "Record the live mode with a hook", width)
		}
		keys = append(keys, keyLine("B", "Show its badge in the status line", width)...)
	case len(fixes.ModesFor(m.project.Resolution, row.File)) > 0:
		keys = keyLine("m", "Set the starting mode here", width)
	}
	if row.Layer == layers.EditorUser && len(m.project.Stack.FilesOf(layers.EditorUser)) > 1 {
		keys = append(keys, keyLine("v", "Switch editor", width)...)
	}
	// The keys matter more than the end of the text.
	if room := height - 2 - len(keys); len(about) > room {
		about = about[:max(min(room+1, len(about)), 0)]
	} else if keys != nil {
		about = append(about, nil)
	}
	rows := slices.Concat(heading(ink.CutStart(title, width)), ink.Rows(about...), ink.Rows(keys...))
	return rows[:max(min(len(rows), height), 0)]
}
