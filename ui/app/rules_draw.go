package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/programs"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A ruleTable is the columns that the Rules screen has room for.
type ruleTable struct {
	ruleWidth                              int // for a rule and its tag
	hasLayer, hasRisk, hasUses, hasLastUse bool
}

const listWidth = 6

// tableFor gives a rule no more room than the longest needs, so that its status stays near it.
func (s *rulesScreen) tableFor(m *Model, width int) ruleTable {
	const roomForLayer, roomForRisk, roomForUses = 40, 56, 70
	const longestRule, gaps, enoughForRule = 60, 2, 42
	longest, longestTag := 0, 0
	for _, row := range s.shown {
		longest = max(longest, len(row.Text))
		longestTag = max(longestTag, row.Tag.Width())
	}
	needed := min(longest, longestRule) + longestTag + gaps
	table := ruleTable{hasLayer: width >= roomForLayer, hasRisk: width >= roomForRisk}
	table.hasUses = m.history.usage() != nil && width >= roomForUses
	table.hasLastUse = table.hasUses
	if width-table.header().Width() < min(needed, enoughForRule) && ruleOrders[s.order].name != byLastUse {
		table.hasLastUse = false
	}
	table.ruleWidth = min(width-table.header().Width(), needed)
	return table
}

func (t ruleTable) join(list, rule, layer, uses, lastUse, risk styled.Line) styled.Line {
	line := list.Fit(listWidth).Join(rule.Fit(t.ruleWidth))
	if t.hasLayer {
		line = line.Join(styled.Indent(2), layer.Fit(view.LayerWidth+1))
	}
	if t.hasUses {
		line = line.Join(uses)
	} else if t.hasRisk {
		line = line.Join(styled.Indent(1))
	}
	if t.hasLastUse {
		line = line.Join(lastUse)
	}
	if t.hasRisk {
		line = line.Join(risk)
	}
	return line
}

func (t ruleTable) header() styled.Line {
	title := styled.Plain.Of
	return t.join(title("List"), title("Rule"), title("Layer"), view.UsesTitle, view.LastUseTitle, view.RiskTitle).
		In(styled.Faint)
}

func (s *rulesScreen) layOut(m *Model, room size) []styled.Line {
	const detailRows, unlimited = 5, 1000
	if len(s.shown) == 0 {
		hint := view.Prose{styled.Plain.Of("permtui found no deny, ask or allow rules."), view.KeyOffer("a", "add one")}
		if s.text != "" {
			hint = view.Prose{styled.Faint.Of("No rule matches the filter. Press Esc to clear it.")}
		}
		rows := styled.Rows(hint.Lines(room.inside())...)
		return room.draw(focused(styled.Pane{Title: s.title(s.summary(), room.inside()), Rows: rows}))
	}
	rooms := besideOrBelow(room, s.tableFor(m, unlimited).header().Width()+styled.BoxWidth, detailRows)
	rules := s.listPane(m, rooms.list)
	return rooms.draw(rules, m.ruleDetail(s.selected(), rooms.detail))
}

func (s *rulesScreen) summary() redact.Text {
	title := phrase.Count(len(s.shown), "rule")
	if len(s.chosen) > 0 {
		title += ", " + phrase.Number(len(s.chosen)) + " ticked"
	}
	if s.order != 0 {
		title += ", sorted by " + ruleOrders[s.order].name
	}
	return title
}

func (s *rulesScreen) listPane(m *Model, room size) styled.Pane {
	const roomForHeader = 5
	table := s.tableFor(m, room.inside())
	line := func(i int) styled.Line { return s.line(m, i, table) }
	pane := focused(styled.Pane{Title: s.title(s.summary(), room.inside())})
	if room.rows() >= roomForHeader {
		pane.Rows = styled.Rows(table.header())
	}
	height := room.rows() - len(pane.Rows)
	if isGrouped := s.order != 0 || s.shown[len(s.shown)-1].Agent != nil; isGrouped && height > 1 {
		groupOf := func(i int) redact.Text { return s.groupOf(m, &s.shown[i]) }
		s.list.fitGroups(len(s.shown), height-1, groupOf)
		pane = pane.With(s.list.groups(true, groupOf, line))
	} else {
		s.list.fit(len(s.shown), height)
		pane.Rows = append(pane.Rows, s.list.rows(true, line)...)
	}
	pane.Foot = s.list.position()
	return pane
}

func (s *rulesScreen) line(m *Model, i int, table ruleTable) styled.Line {
	row := s.shown[i]
	text := styled.Plain.Of(row.Text)
	if row.Rule != nil && slices.Contains(s.chosen, row.Rule) {
		text = view.TickBox(true).Join(text)
	}
	var risk programs.Risk // a deny or ask rule lets nothing run
	if row.List == settings.Allow {
		risk = row.Risk
	}
	use := m.history.usage()[row.Rule]
	return table.join(
		view.ListWord(row.List),
		styled.Spread(text.CutAtWord(table.ruleWidth-row.Tag.Width()-1), row.Tag, table.ruleWidth),
		styled.Faint.Of(row.File.Layer.Short()),
		view.UsesColumn(use),
		view.LastUseColumn(use, m.clock.now()),
		view.RiskColumn(risk),
	)
}
