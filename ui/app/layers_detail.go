package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// detailPane describes the selected rule, or else the selected layer and its findings.
func (s *layersScreen) detailPane(m *Model) paneMaker {
	return func(room size) styled.Pane {
		if rule := s.selectedRule(); rule != nil {
			return m.ruleDetail(rule, room)
		}
		width := room.prose()
		keys := s.keyLines(m, width)
		about := s.aboutLines(m, size{width, room.rows() - len(keys)})
		pane := styled.Titled(styled.CutStart(s.detailTitle(m), width-2), textWithKeys(keys, about, width, room.rows())...)
		return s.withMore(m, pane, room)
	}
}

func (s *layersScreen) detailTitle(m *Model) redact.Text {
	switch {
	case s.row().File == nil:
		return s.row().Name
	case s.finding() != nil:
		return m.project.Where(s.finding())
	}
	return m.project.Stack.NameOf(s.row().File)
}

// aboutLines is the layer's worst finding, or else what the layer does, as far as each part fits whole.
func (s *layersScreen) aboutLines(m *Model, room size) []styled.Line {
	finding := s.finding()
	if finding == nil {
		return thatFit(room.height, s.purpose(room.width)...)
	}
	message := messageLines(finding, room.width)
	if s.row().File == nil {
		return thatFit(room.height, slices.Insert(s.purpose(room.width), 0, message)...)
	}
	const mostItems = 5
	for most := mostItems; most > 0; most-- {
		items := view.Items(m.project.Resolution, finding, most).Lines(room.width)
		if len(message)+len(items) < room.height {
			return append(message, items...)
		}
	}
	return message
}

// purpose wraps each sentence on what the layer does.
func (s *layersScreen) purpose(width int) (sentences [][]styled.Line) {
	for _, sentence := range s.row().About {
		sentences = append(sentences, styled.Plain.Wrap(sentence, width))
	}
	return sentences
}

// withMore adds the layer's other findings and its purpose, as far as each fits whole.
func (s *layersScreen) withMore(m *Model, pane styled.Pane, room size) styled.Pane {
	findings := s.row().Findings
	if len(findings) == 0 {
		return pane
	}
	adds := func(title redact.Text, lines []styled.Line) bool {
		longer := pane
		longer.Rows = append(slices.Clip(pane.Rows), styled.Row{})
		if longer = longer.With(styled.Titled(title, lines...)); longer.Height() > room.height {
			return false
		}
		pane = longer
		return true
	}
	if more := len(findings) - 1; more > 0 {
		pane.Foot = styled.Key.Of("enter").Add(styled.Faint, " for "+phrase.Count(more, "more finding"))
	}
	for _, other := range findings[1:] {
		if !adds(m.project.Where(other), messageLines(other, room.prose())) {
			return pane
		}
	}
	if s.row().File != nil {
		adds(s.row().Name, slices.Concat(s.purpose(room.prose())...))
	}
	return pane
}

func (s *layersScreen) keyLines(m *Model, width int) (keys []styled.Line) {
	row := s.row()
	switch {
	case s.finding() != nil:
		keys = fixLines(s.finding(), width)
	case s.other != nil || row.Unread:
	case row.File == nil:
		hooks := m.project.Stack.File(layers.User).Hooks
		if !slices.ContainsFunc(hooks, func(hook settings.Hook) bool { return hook.IsOwn() }) {
			keys = keyLine("H", "Add a hook that tells permtui the mode", width)
		}
		keys = append(keys, keyLine("B", "Show the mode in Claude Code's status line", width)...)
	case len(plan.ModesFor(m.project.Resolution, row.File)) > 0:
		keys = keyLine("m", "Set the starting mode here", width)
	}
	if row.Layer == layers.EditorUser && len(m.project.Stack.FilesOf(layers.EditorUser)) > 1 {
		keys = append(keys, keyLine("v", "Switch editor", width)...)
	}
	return keys
}
