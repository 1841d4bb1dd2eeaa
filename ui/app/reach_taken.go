package app

import (
	"slices"

	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A routeRow is a route that was tried, a past call that met the target without asking, or both.
type routeRow struct {
	route *reach.Route
	taken *history.Unasked
}

// takenOf is empty until the history is read.
func (s *reachScreen) takenOf(m *Model, target *reach.Target) []*history.Unasked {
	summary := m.history.summary
	if summary == nil {
		return nil
	}
	if s.takenIn != summary.Summary {
		s.takenIn, s.taken = summary.Summary, map[*reach.Target][]*history.Unasked{}
	}
	if _, isKnown := s.taken[target]; !isKnown {
		s.taken[target] = history.Taken(summary.Unasked, target)
	}
	return s.taken[target]
}

// routeRows puts the latest calls that were really made before the routes that were only tried.
func (s *reachScreen) routeRows(m *Model, answer *reach.Answer) (rows []routeRow) {
	taken := s.takenOf(m, answer.Target)
	var tried []routeRow
	for _, route := range answer.Routes {
		if past := history.TakenBy(m.project.Resolution, taken, route); past != nil {
			rows = append(rows, routeRow{route, past})
		} else {
			tried = append(tried, routeRow{route: route})
		}
	}
	for _, past := range view.AtMost(taken, view.MostTaken) {
		if !slices.ContainsFunc(rows, func(row routeRow) bool { return row.taken.Call == past.Call }) {
			rows = append(rows, routeRow{taken: past})
		}
	}
	return append(rows, tried...)
}

func (row routeRow) line(r *resolve.Resolution, width int) styled.Line {
	if row.route == nil {
		return styled.Danger.Of(view.TakenMark).Fit(view.LevelWidth).Add(styled.Plain, view.PastCall(r, row.taken.Call))
	}
	return markedIf(row.taken != nil,
		view.Level(row.route.Level).Fit(view.LevelWidth).Add(styled.Plain, row.route.Shown()), width)
}

func markedIf(isTaken bool, line styled.Line, width int) styled.Line {
	if !isTaken {
		return line
	}
	return styled.Spread(line, styled.Danger.Of(view.TakenMark), width)
}
