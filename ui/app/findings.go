package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The findingsScreen lists every finding, with the selected one in full.
type findingsScreen struct {
	filter
	shown    []*fixes.Finding
	list     list
	detail   scroll
	onDetail bool

	// The detail is these lines, with a row for each of rowItems between them.
	linesBefore, linesAfter []styled.Line
	rowItems                []fixes.Item
}

func (s *findingsScreen) name() string         { return "Findings" }
func (s *findingsScreen) count(m *Model) int   { return len(m.project.Findings) }
func (s *findingsScreen) enter(*Model) tea.Cmd { return nil }

func (s *findingsScreen) refresh(m *Model) {
	s.shown = slices.DeleteFunc(slices.Concat(m.project.Findings, m.project.Intended), func(f *fixes.Finding) bool {
		return !s.matches(f.Severity.String() + " " + string(f.Check.ID) + " " + f.Message + " " + m.project.Where(f))
	})
}

func (s *findingsScreen) typed(m *Model) {
	s.text = s.typing.text()
	s.refresh(m)
}

func (s *findingsScreen) selected() *fixes.Finding {
	if len(s.shown) == 0 {
		return nil
	}
	return s.shown[clamp(s.list.cursor, len(s.shown))]
}

func (s *findingsScreen) showFinding(m *Model, finding *fixes.Finding) tea.Cmd {
	if finding == nil {
		return m.cannot("There is no finding here.")
	}
	*s = findingsScreen{}
	s.refresh(m)
	s.list.cursor = slices.Index(s.shown, finding)
	return m.show(s)
}

func (s *findingsScreen) bindings(m *Model) []binding {
	move := s.list.moving("finding")
	filtering := s.filter.bindings(func() { s.refresh(m) })
	if s.typing != nil {
		return append(filtering, move)
	}
	if s.onDetail {
		move = s.detail.moving()
	}
	switchPane := bind(
		"tab shift+tab enter left right h l",
		"pane",
		"Switch between the list and the details",
		does(func() {
			s.onDetail = !s.onDetail
			s.detail = scroll{}
		}),
	)
	finding := s.selected()
	return slices.Concat([]binding{move, switchPane}, filtering, m.findingBindings(finding, placeOf(finding, place{})))
}

func (s *findingsScreen) arrange(m *Model, room size) {
	s.list.fit(len(s.shown), min(len(s.shown), max(room.height/3, 1)))
	if s.selected() == nil {
		return
	}
	s.arrangeDetail(m, s.selected(), room.inside())
	count := len(s.linesBefore) + len(s.rowItems) + len(s.linesAfter)
	s.detail.fit(count, room.height-borders-s.list.height-1)
}

// arrangeDetail gives each rule one row once there are many, so that only those in view are put into words.
func (s *findingsScreen) arrangeDetail(m *Model, f *fixes.Finding, width int) {
	const mostWrapped = 30
	s.linesBefore = slices.Concat(styled.Strong.Wrap(f.Message, width), fixLines(f, width), blank)
	s.rowItems = nil
	if len(f.Items) > mostWrapped {
		s.rowItems = f.Items
	} else {
		s.linesBefore = append(s.linesBefore, m.project.ItemLines(f, width, mostWrapped)...)
	}
	s.linesAfter = styled.Faint.Paragraphs(f.Check.Paragraphs(), width)
	if len(f.Items) > 0 {
		s.linesAfter = slices.Concat(blank, s.linesAfter)
	}
}

func (s *findingsScreen) draw(m *Model, room size) []styled.Line {
	width := room.inside()
	finding := s.selected()
	if finding == nil {
		return box(room, s.title("Findings", width), styled.Rows(s.emptyLines(m, width)...))
	}
	detailHeading := heading
	if s.onDetail {
		detailHeading = focusedHeading
	}
	return box(room,
		s.title(cmp.Or(view.Tally(m.project.Findings), "Findings")+s.list.position(), width),
		s.list.rows(width, func(i, _ int) styled.Line { return findingLine(m, s.shown[i]) }),
		detailHeading(m.project.Where(finding)+"  "+string(finding.Check.ID)),
		s.detail.rows(func(i int) styled.Row { return styled.Row{Line: s.detailLine(m, i)} }),
	)
}

func (s *findingsScreen) emptyLines(m *Model, width int) []styled.Line {
	if s.text != "" {
		return styled.Faint.Wrap("No finding matches.", width)
	}
	verdict := styled.Hang(nil, m.project.Verdict(), width)
	return slices.Concat(verdict, blank, styled.Plain.Paragraphs(view.OtherCauses, width))
}

func findingLine(m *Model, f *fixes.Finding) styled.Line {
	const intended = "intended "
	if slices.Contains(m.project.Intended, f) {
		return styled.Faint.Of(intended + f.Message)
	}
	return view.ToneOf(f.Severity).Of(f.Severity.String()).Fit(len(intended)).Add(styled.Plain, f.Message)
}

func (s *findingsScreen) detailLine(m *Model, i int) styled.Line {
	if i < len(s.linesBefore) {
		return s.linesBefore[i]
	}
	i -= len(s.linesBefore)
	if i < len(s.rowItems) {
		return styled.Faint.Of("- ").Join(m.project.ItemLine(&s.rowItems[i]))
	}
	return s.linesAfter[i-len(s.rowItems)]
}
