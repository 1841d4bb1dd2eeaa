package app

import (
	"permtui/layers/redact"
	"permtui/resolve/advise"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The width of the layers, and the least that the rules need beside them.
const layersWidth, narrowestRules = 42, 38

func (s *layersScreen) layOut(m *Model, room size) []styled.Line {
	above := m.headlineLines()
	return append(above, s.panes(m, size{room.width, room.height - len(above)})...)
}

func (s *layersScreen) panes(m *Model, room size) []styled.Line {
	const threeColumnsFrom, twoColumnsHeight = 140, 13
	switch {
	case room.height < twoColumnsHeight || room.width < layersWidth+narrowestRules:
		return room.draw(s.onePane(m, room))
	case room.width < threeColumnsFrom:
		return s.twoColumns(m, room)
	}
	return s.threeColumns(m, room)
}

// rulesWidth is what the rules need, up to most.
func (s *layersScreen) rulesWidth(most int) int {
	const widest, gaps = 68, 2
	longest := 0
	for _, row := range s.overview.Rules {
		longest = max(longest, styled.Width(string(row.Text))+row.Tag.Width())
	}
	needed := longest + gaps + view.LayerWidth + styled.BoxWidth
	return max(min(needed, widest, most), narrowestRules)
}

func (s *layersScreen) twoColumns(m *Model, room size) []styled.Line {
	const roomForStarts = 54
	right := size{s.rulesWidth(room.width / 2), room.height}
	right.width = min(max(right.width, min(roomForStarts, room.width/2)), room.width-layersWidth)
	left := size{room.width - right.width, room.height}
	return styled.Beside(
		column(left, s.layersPane, s.detailPane(m)),
		column(right, s.startsPane(m), s.rulesPane),
	)
}

func (s *layersScreen) threeColumns(m *Model, room size) []styled.Line {
	const leftWidth, narrowestDetail = 48, 44
	left := size{leftWidth, room.height}
	middle := size{s.rulesWidth(room.width - leftWidth - narrowestDetail), room.height}
	right := size{room.width - left.width - middle.width, room.height}
	panes := []paneMaker{s.layersPane, s.startsPane(m)}
	if s.other == nil {
		panes = append(panes, m.exposurePane)
	}
	if len(s.overview.Rules) == 0 {
		right.width += middle.width
		return styled.Beside(column(left, panes...), column(right, s.detailPane(m), s.rulesPane))
	}
	return styled.Beside(column(left, panes...), column(middle, s.rulesPane), column(right, s.detailPane(m)))
}

// onePane gives the layers their room first, then the modes, then the detail or the rules, and last what else decides.
func (s *layersScreen) onePane(m *Model, room size) styled.Pane {
	pane := focused(s.layersPane(room))
	pane = pane.With(s.startsPane(m)(size{room.width, room.height - len(pane.Rows)}))
	rest := size{room.width, room.height - len(pane.Rows) - 1}
	switch {
	case s.onRules && rest.height < smallestPane:
		return s.rulesPane(room)
	case s.onRules:
		return pane.With(s.rulesPane(rest))
	case rest.height < smallestPane:
		return pane
	}
	return pane.With(s.detailPane(m)(rest))
}

func (s *layersScreen) layersPane(room size) styled.Pane {
	title := redact.Text("Layers")
	if s.other != nil {
		title = s.other.Name() + " layers"
	}
	const roomForDetail, sixLayers = 8, 6
	s.list.fit(len(s.overview.Layers), min(room.rows(), max(room.rows()-roomForDetail, sixLayers)))
	return styled.Pane{
		Title: styled.Strong.Of(title),
		Rows:  s.list.rows(!s.onRules, func(i int) styled.Line { return s.overview.Layers[i].Line(room.inside()) }),
		Foot:  s.list.position(),
		Edge:  edge(!s.onRules),
	}
}

// startsPane has the starting modes, and then whatever else decides, as far as that leaves room for the next pane.
func (s *layersScreen) startsPane(m *Model) paneMaker {
	return func(room size) styled.Pane {
		const roomForNextPane = 7
		p, width := m.project, room.inside()
		pane := s.overview.StartsPane(width)
		if s.other != nil {
			return pane
		}
		pane.Foot = styled.Faint.Of(view.Release(p.Stack))
		if advise.ReleaseCaveats(p.Stack) != nil {
			const remark = "This Claude Code is newer than any that permtui was tested with."
			pane.Rows = append(pane.Rows, styled.Rows(styled.Faint.Wrap(remark, width)...)...)
		}
		// add takes the first of the texts that fits.
		add := func(title, key redact.Text, texts ...redact.Text) {
			for _, text := range texts {
				part := styled.Pane{Title: titleWithKey(title, key, width), Rows: styled.Rows(styled.Plain.Wrap(text, width)...)}
				if longer := pane.With(part); longer.Height()+roomForNextPane <= room.height {
					pane = longer
					return
				}
			}
		}
		if grants := p.UntrustedGrants(); grants != "" {
			add("Repository", "W", grants, "It adds settings of its own.")
		}
		if len(p.Deciders) > 0 {
			add(p.DecidersTitle(), "D", p.DecidersInShort(), "These also decide what runs.")
		}
		return pane
	}
}

// titleWithKey heads a part of a pane that has width cells for its text.
func titleWithKey(title, key redact.Text, width int) styled.Line {
	const margins = 2
	hint := styled.Faint.Of(" (").Add(styled.Key, key).Add(styled.Faint, " for details)")
	if styled.Width(string(title))+hint.Width()+margins > width {
		title = "Other settings"
	}
	return styled.Strong.Of(title).Join(hint)
}

// exposurePane says how far Claude gets with each of the usual risky actions.
func (m *Model) exposurePane(room size) styled.Pane {
	e := m.exposure
	pane := styled.Titled(exposureTitle(e.Prober))
	for i, target := range e.Targets {
		pane.Rows = append(pane.Rows, styled.Row{Line: view.TargetLine(target, e.Levels[i]).CutAtWord(room.inside())})
	}
	pane.Foot = moreBelow(len(pane.Rows) - room.rows())
	return pane
}

// rulesPane runs the three lists together, and highlights the selected layer's rules.
func (s *layersScreen) rulesPane(room size) styled.Pane {
	if len(s.overview.Rules) == 0 {
		return styled.Titled("Rules", styled.Faint.Wrap(s.overview.NoRules(), room.inside())...)
	}
	listOf := func(i int) redact.Text { return s.overview.ListTitle(s.overview.Rules[i].List) }
	s.rules.fitGroups(len(s.overview.Rules), room.rows(), listOf)
	pane := s.rules.groups(s.onRules, listOf, func(i int) styled.Line {
		rule := s.overview.Rules[i]
		tone := styled.Plain
		if !s.onRules && rule.File == s.row().File {
			tone = styled.Strong
		} else if !s.onRules {
			tone = styled.Faint
		}
		return rule.Line(tone, room.inside())
	})
	if !s.onRules {
		pane.Foot = moreBelow(s.rules.count - s.rules.top - s.rules.height)
		for i, row := range pane.Rows {
			if row.Kind == styled.Marked { // no key acts on it
				pane.Rows[i].Kind = styled.Text
			}
		}
	}
	return pane
}
