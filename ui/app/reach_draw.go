package app

import (
	"slices"

	"permtui/resolve/reach"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A reachLayout shares the Reach screen between the targets and the routes.
type reachLayout struct {
	targetsWidth, routesWidth int
	sideBySide                bool
	above, below              []styled.Line // the routes
	shown                     *reach.Answer
}

func (s *reachScreen) arrange(_ *Model, room size) {
	const sideBySideWidth, widestTargets = 76, 44
	answer := s.selected()
	if answer == nil {
		return
	}
	if answer != s.layout.shown {
		s.routes = list{}
	}
	s.layout = reachLayout{targetsWidth: room.inside(), routesWidth: room.inside(), shown: answer}
	height := room.height - borders
	if room.width >= sideBySideWidth {
		inside := styled.Inside(room.width, 2)
		s.layout.sideBySide = true
		s.layout.targetsWidth = min(inside*9/20, widestTargets)
		s.layout.routesWidth = inside - s.layout.targetsWidth
		s.targets.fit(len(s.found.answers), height)
	} else {
		s.targets.fit(len(s.found.answers), min(len(s.found.answers), max(height/3, 1)))
		height -= s.targets.height + 1
	}
	s.arrangeRoutes(answer, size{s.layout.routesWidth, height})
}

// arrangeRoutes gives the selected route's reason its room first, and the list what is left.
func (s *reachScreen) arrangeRoutes(answer *reach.Answer, room size) {
	const headings, fewestRoutes, linesForReason = 2, 3, 7
	s.layout.above = slices.Concat(
		styled.Hang(nil, view.Meaning(answer.Level), room.width),
		view.LevelsByMode(s.found.byMode[s.targets.cursor], room.width),
	)
	left := room.height - len(s.layout.above) - headings
	s.routes.fit(len(answer.Routes), min(len(answer.Routes), max(left-linesForReason, min(left, fewestRoutes))))
	route := answer.Routes[s.routes.cursor]
	s.layout.below = view.RouteLines(route, nil, room.width)
	for _, limit := range view.ReachLimits(s.found.prober, []*reach.Answer{answer}, s.found.secrets.IsCutShort) {
		lines := styled.Faint.Wrap(limit, room.width)
		if len(s.layout.below)+len(lines) < left-s.routes.height {
			s.layout.below = slices.Concat(s.layout.below, blank, lines)
		}
	}
}

func (s *reachScreen) draw(_ *Model, room size) []styled.Line {
	answer := s.selected()
	if answer == nil {
		return box(room, heading("Reach"), styled.Rows(styled.Faint.Of("Trying the routes…")))
	}
	targetsHeading, routesHeading := focusedHeading, heading
	if s.onRoutes {
		targetsHeading, routesHeading = heading, focusedHeading
	}
	targets := slices.Concat(
		targetsHeading("Without you, in "+s.found.prober.Mode().String()),
		s.targets.rows(s.layout.targetsWidth, func(i, _ int) styled.Line {
			return view.TargetLine(s.found.answers[i].Target, s.found.answers[i].Level)
		}),
	)
	routes := slices.Concat(
		heading(answer.Target.Title),
		styled.Rows(s.layout.above...),
		routesHeading("Routes"+s.routes.position()),
		s.routes.rows(s.layout.routesWidth, func(i, _ int) styled.Line {
			route := answer.Routes[i]
			return view.Level(route.Level).
				Fit(view.LevelWidth).
				Add(styled.Plain, route.Shown())
		}),
		divider(),
		styled.Rows(s.layout.below...),
	)
	if !s.layout.sideBySide {
		return box(room, targets, routes)
	}
	return styled.Frame(room.height,
		styled.Column{Width: s.layout.targetsWidth, Rows: targets},
		styled.Column{Width: s.layout.routesWidth, Rows: routes},
	)
}
