package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A layersLayout shares the Layers screen among its panes.
type layersLayout struct {
	layersWidth int
	rulesWidth  int
	sideBySide  bool
	detail      []styled.Row
	exposure    []styled.Line // below the panes
}

func (s *layersScreen) arrange(m *Model, room size) {
	const sideBySideWidth, sideBySideHeight = 80, 24
	exposure := s.exposureLines(m)
	room.height -= len(exposure)
	if m.window.width >= sideBySideWidth && m.window.height >= sideBySideHeight {
		s.arrangeSideBySide(m, room)
	} else {
		s.arrangeStacked(m, room)
	}
	s.layout.exposure = exposure
}

// exposureLines is the one line on what runs unasked, where there is room for it.
func (s *layersScreen) exposureLines(m *Model) []styled.Line {
	const roomForIt = 18
	if s.other != nil || m.window.height < roomForIt {
		return nil
	}
	hint := styled.Key.Of("  X ").Add(styled.Plain, "how")
	return indented([]styled.Line{m.exposure().LineWithin(m.marginWidth() - hint.Width()).Join(hint)})
}

func (s *layersScreen) arrangeSideBySide(m *Model, room size) {
	const leftPercent, widestLeft = 58, 70
	inside := styled.Inside(room.width, 2)
	left := min(inside*leftPercent/100, widestLeft)
	s.layout = layersLayout{layersWidth: left, rulesWidth: inside - left, sideBySide: true}

	s.list.fit(len(s.board.Layers), min(len(s.board.Layers), room.height/2))
	s.layout.detail = s.detailRows(m, size{left, room.height - borders - s.list.height})
	s.rules.fit(s.ruleRowCount(), room.height-borders-(len(s.startRows())-1))
}

// arrangeStacked gives the layers their room first, then the modes, then the focused pane.
func (s *layersScreen) arrangeStacked(m *Model, room size) {
	s.layout = layersLayout{layersWidth: room.inside(), rulesWidth: room.inside()}

	s.list.fit(len(s.board.Layers), min(len(s.board.Layers), room.height-borders))
	left := room.height - borders - s.list.height - len(s.startRows())
	if !s.onRules {
		s.layout.detail = s.detailRows(m, size{room.inside(), left})
	}
	s.rules.fit(s.ruleRowCount(), left-len(s.layout.detail))
}

func (s *layersScreen) draw(_ *Model, room size) []styled.Line {
	room.height -= len(s.layout.exposure)
	return append(s.panes(room), s.layout.exposure...)
}

func (s *layersScreen) panes(room size) []styled.Line {
	if !s.layout.sideBySide {
		return box(room, s.layerRows(), s.startRows(), s.layout.detail, s.rules.rows(s.ruleRow))
	}
	return styled.Frame(room.height,
		styled.Column{Width: s.layout.layersWidth, Rows: slices.Concat(s.layerRows(), s.layout.detail)},
		styled.Column{Width: s.layout.rulesWidth, Rows: slices.Concat(s.startRows(), s.rules.rows(s.ruleRow))},
	)
}

func (s *layersScreen) layerRows() []styled.Row {
	title := "Layers"
	if s.other != nil {
		title = s.other.Name() + " layers"
	}
	rows := s.list.rows(s.layout.layersWidth, func(i, width int) styled.Line { return s.board.Layers[i].Line(width) })
	return append(heading(title), rows...)
}

func (s *layersScreen) startRows() []styled.Row {
	rows := heading(s.board.StartsTitle())
	for _, start := range s.board.Starts {
		rows = append(rows, styled.Row{Line: start.Line(s.layout.rulesWidth)})
	}
	return append(rows, s.board.DeciderRows(view.DecidersTitle+" (D shows how)", s.layout.rulesWidth)...)
}

// ruleRowCount counts the three lists with their headings.
func (s *layersScreen) ruleRowCount() (count int) {
	for _, list := range s.board.Lists {
		count += 1 + list.Len
	}
	return count
}

// ruleRow runs the three lists together under their headings, and lights up the selected layer's rules.
func (s *layersScreen) ruleRow(i int) styled.Row {
	for _, list := range settings.Lists {
		rules := s.board.Lists[list]
		switch {
		case i == 0 && s.onRules:
			return focusedHeading(view.ListTitle(list, rules.Len))[0]
		case i == 0:
			return heading(view.ListTitle(list, rules.Len))[0]
		case i <= rules.Len:
			return styled.Row{Line: s.ruleLine(rules.Row(i - 1))}
		}
		i -= 1 + rules.Len
	}
	return styled.Row{}
}

func (s *layersScreen) ruleLine(rule view.RuleRow) styled.Line {
	if rule.File != s.row().File {
		return rule.Line(styled.Faint, s.layout.rulesWidth)
	}
	rule.Mark = "►" + rule.Mark
	return rule.Line(styled.Strong, s.layout.rulesWidth)
}

// detailRows describes the selected layer, or its worst finding.
func (s *layersScreen) detailRows(m *Model, room size) []styled.Row {
	about := s.aboutLines(m, room)
	keys := s.keyLines(m, room.width)
	// The keys matter more than the end of the text.
	if forText := room.height - 1 - len(keys); len(about) >= forText {
		about = atMost(about, forText)
	} else if keys != nil {
		about = append(about, nil)
	}
	title := heading(styled.CutStart(s.detailTitle(m), room.width))
	return atMost(slices.Concat(title, styled.Rows(about...), styled.Rows(keys...)), room.height)
}

func (s *layersScreen) detailTitle(m *Model) string {
	switch {
	case s.row().File == nil:
		return s.row().Name
	case s.finding() != nil:
		return m.project.Where(s.finding())
	}
	return m.project.Stack.NameOf(s.row().File)
}

func (s *layersScreen) aboutLines(m *Model, room size) (lines []styled.Line) {
	finding := s.finding()
	if finding == nil || s.row().File == nil {
		for _, sentence := range s.row().About {
			lines = append(lines, styled.Plain.Wrap(sentence, room.width)...)
		}
	}
	if finding == nil {
		return lines
	}
	const linesForTheRest, linesPerItem = 8, 3
	items := max(2, (room.height-linesForTheRest)/linesPerItem)
	return slices.Concat(lines,
		styled.Plain.Wrap(finding.Message, room.width),
		m.project.ItemLines(finding, room.width, items))
}

func (s *layersScreen) keyLines(m *Model, width int) (keys []styled.Line) {
	row := s.row()
	switch {
	case s.finding() != nil:
		keys = fixLines(s.finding(), width)
		if more := len(row.Findings) - 1; more > 0 {
			keys = append(keys, styled.Faint.Of("enter: "+phrase.Count(more, "more finding")+" here"))
		}
	case s.other != nil || row.Unread:
	case row.File == nil:
		hooks := m.project.Stack.File(layers.User).Hooks
		if !slices.ContainsFunc(hooks, func(hook settings.Hook) bool { return hook.IsOwn() }) {
			keys = keyLine("H", "Record the live mode with a hook", width)
		}
		keys = append(keys, keyLine("B", "Show its badge in the status line", width)...)
	case len(plan.ModesFor(m.project.Resolution, row.File)) > 0:
		keys = keyLine("m", "Set the starting mode here", width)
	}
	if row.Layer == layers.EditorUser && len(m.project.Stack.FilesOf(layers.EditorUser)) > 1 {
		keys = append(keys, keyLine("v", "Switch editor", width)...)
	}
	return keys
}
