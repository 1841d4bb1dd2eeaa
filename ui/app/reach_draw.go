package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/resolve/reach"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The width of the targets alone, and with their level in each mode.
const targetsWidth, targetsWithModesWidth = 40, 100

func exposureTitle(p *reach.Prober) redact.Text { return "Risky actions in " + redact.Name(p.Mode()) }

func (s *reachScreen) layOut(m *Model, room size) []styled.Line {
	const besideFrom, withModesFrom = 76, 140
	answer := s.selected()
	if answer == nil {
		return room.draw(focused(styled.Titled("Reach", styled.Faint.Of("Checking what Claude can do…"))))
	}
	if answer != s.routesOf {
		s.routes, s.routesOf = list{}, answer
	}
	var rooms split
	switch {
	case room.width >= withModesFrom:
		rooms = beside(room, targetsWithModesWidth)
	case room.width >= besideFrom:
		left := targetsWidth + (room.width-besideFrom)/6
		rooms = split{size{left, room.height}, size{room.width - left, room.height}, true}
	default:
		rooms = below(room, room.rows()*3/5)
	}
	targets := rooms.list.draw(s.targetsPane(m, rooms.list))
	rows := s.routeRows(m, answer)
	routes := column(rooms.detail,
		func(room size) styled.Pane { return s.routesPane(m, rows, room) },
		func(room size) styled.Pane { return s.reasonPane(m, rows[s.routes.cursor], room) })
	return rooms.join(targets, routes)
}

func (s *reachScreen) targetsPane(m *Model, room size) styled.Pane {
	pane := styled.Pane{Title: styled.Strong.Of(exposureTitle(s.found.Prober)), Edge: edge(!s.onRoutes)}
	titleWidth := room.inside()
	var header, byMode []styled.Line
	if room.width >= targetsWithModesWidth {
		header, byMode = view.LevelsUnderModes(s.found.ByMode, room.inside()-targetsWidth)
		titleWidth -= styled.Widest(slices.Concat(header, byMode)) + 1
	}
	for _, line := range header {
		pane.Rows = append(pane.Rows, styled.Row{Line: styled.Indent(titleWidth + 1).Join(line)})
	}
	s.targets.fit(len(s.found.Answers), room.rows()-len(pane.Rows))
	pane.Foot = s.targets.position()
	pane.Rows = append(pane.Rows, s.targets.rows(!s.onRoutes, func(i int) styled.Line {
		line := view.TargetLine(s.found.Answers[i].Target, s.found.Answers[i].Level)
		line = markedIf(s.takenOf(m, s.found.Answers[i].Target) != nil, line, titleWidth)
		if byMode == nil {
			return line
		}
		return line.Fit(titleWidth).Join(styled.Indent(1), byMode[i])
	})...)
	return pane
}

// routesPane leaves room below it for the selected route's reason.
func (s *reachScreen) routesPane(m *Model, rows []routeRow, room size) styled.Pane {
	const fewestRoutes = 3
	answer := s.routesOf
	pane := styled.Titled(answer.Target.Title, slices.Concat(
		styled.Hang(nil, view.Meaning(answer.Level), room.inside()),
		view.LevelsByMode(s.found.ByMode[s.targets.cursor]).Lines(room.inside()),
	)...)
	left := room.rows() - len(pane.Rows) - 1
	reason := rows[clamp(s.routes.cursor, len(rows))].reason(m, room.prose())
	share := min(left-reason.Height(), left/2)
	s.routes.fit(len(rows), max(share, min(left, fewestRoutes)))
	routes := s.routes.rows(s.onRoutes, func(i int) styled.Line {
		return rows[i].line(m.project.Resolution, room.inside())
	})
	pane = pane.With(styled.Pane{Title: styled.Strong.Of("Ways to do it"), Rows: routes})
	pane.Foot, pane.Edge = s.routes.position(), edge(s.onRoutes)
	return pane
}

// reasonPane has the selected route in full, and as many of the answer's limits as fit whole.
func (s *reachScreen) reasonPane(m *Model, row routeRow, room size) styled.Pane {
	pane := row.reason(m, room.prose())
	for _, limit := range view.ReachLimits(s.found, s.routesOf) {
		longer := slices.Concat(pane.Rows, styled.Rows(nil), styled.Rows(styled.Faint.Wrap(limit, room.prose())...))
		if len(longer) <= room.rows() {
			pane.Rows = longer
		}
	}
	return pane
}

func (row routeRow) reason(m *Model, width int) styled.Pane {
	if row.taken == nil {
		return styled.Titled("Why", view.Route(row.route, nil).Lines(width)...)
	}
	account := view.UnaskedAccount(m.project.Resolution, row.taken)
	title := "This happened " + phrase.Count(row.taken.Count, "time")
	return styled.Titled(title, eventText(m, &row.taken.Event, account, width)...)
}
