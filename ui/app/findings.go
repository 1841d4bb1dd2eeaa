package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The findingsScreen lists every finding, with the selected one in full.
type findingsScreen struct {
	filter
	shown    []*fixes.Finding
	list     list
	detail   scroll
	detailOf *fixes.Finding
	onDetail bool

	// detailLines are those of detailOf, wrapped to detailWidth. A finding may list thousands of rules.
	detailLines []styled.Row
	detailWidth int
}

func (s *findingsScreen) name() redact.Text    { return "Findings" }
func (s *findingsScreen) enter(*Model) tea.Cmd { return nil }

func (s *findingsScreen) refresh(m *Model) {
	s.shown = slices.DeleteFunc(slices.Concat(m.project.Findings, m.project.Intended), func(f *fixes.Finding) bool {
		text := redact.Sprintf("%s %s %s %s", f.Severity, f.Check.ID.Shown(), f.Message, m.project.Where(f))
		return !s.matches(string(text))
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
	move := s.list.moving()
	filtering := s.filter.bindings(func() { s.refresh(m) })
	if s.typing != nil {
		return append(filtering, move)
	}
	if s.onDetail {
		move = s.detail.moving()
	}
	switchPane := bind("tab enter left right h l", "details", "Switch between the list and the details",
		does(func() { s.onDetail = !s.onDetail }))
	finding := s.selected()
	return slices.Concat(
		[]binding{move},
		m.findingBindings(finding, placeOf(finding, resolve.Place{})),
		[]binding{m.removalBinding(finding), switchPane},
		filtering,
	)
}

func findingDetail(m *Model, f *fixes.Finding, width int) []styled.Line {
	return paragraphs(
		styled.Strong.Wrap(f.Message, width),
		fixLines(f, width),
		view.Items(m.project.Resolution, f, len(f.Items)).Lines(width),
		styled.Faint.Paragraphs(f.Check.Paragraphs(), width),
	)
}

func (s *findingsScreen) layOut(m *Model, room size) []styled.Line {
	if s.selected() == nil {
		rows := styled.Rows(s.emptyLines(m, room.prose())...)
		return room.draw(focused(styled.Pane{Title: s.title("Findings", room.inside()), Rows: rows}))
	}
	listRows := min(len(s.shown), max(room.height/3, 1))
	rooms := besideOrBelow(room, room.width/2, room.rows()-listRows-styled.BoxHeight)
	s.list.fit(len(s.shown), rooms.list.rows())
	finding := s.selected()
	if width := rooms.detail.prose(); finding != s.detailOf || width != s.detailWidth {
		s.detail.top, s.detailOf, s.detailWidth = 0, finding, width
		s.detailLines = styled.Rows(findingDetail(m, finding, width)...)
	}
	return rooms.draw(styled.Pane{
		Title: s.title(cmp.Or(view.Tally(m.project.Findings), "Findings"), rooms.list.inside()),
		Rows:  s.list.rows(!s.onDetail, func(i int) styled.Line { return findingLine(m, s.shown[i], rooms.list.inside()) }),
		Foot:  s.list.position(),
		Edge:  edge(!s.onDetail),
	}, styled.Pane{
		Title: styled.Strong.Of(m.project.Where(finding)).Add(styled.Faint, "  "+finding.Check.ID.Shown()),
		Rows:  s.detail.show(s.detailLines, rooms.detail.rows()),
		Foot:  s.detail.more(),
		Edge:  edge(s.onDetail),
	})
}

// messageLines is a finding's message, after its severity.
func messageLines(f *fixes.Finding, width int) []styled.Line {
	severity := view.ToneOf(f.Severity).Of(phrase.Capitalised(redact.Name(f.Severity)) + ": ")
	return styled.Hang(nil, severity.Add(styled.Plain, f.Message), width)
}

func (s *findingsScreen) emptyLines(m *Model, width int) []styled.Line {
	if s.text != "" {
		return styled.Faint.Wrap("No finding matches the filter. Press Esc to clear it.", width)
	}
	verdict := styled.Hang(nil, m.project.Verdict(), width)
	exposure := styled.Hang(nil, view.ExposureLine(m.exposure), width)
	return paragraphs(append(verdict, exposure...), styled.Plain.Paragraphs(view.OtherCauses, width))
}

// findingLine has the finding's message, or the title of its check where the message does not fit.
func findingLine(m *Model, f *fixes.Finding, width int) styled.Line {
	const intended = "intended "
	label, tone := view.Severity(f.Severity).Fit(len(intended)), styled.Plain
	if slices.Contains(m.project.Intended, f) {
		label, tone = styled.Faint.Of(intended), styled.Faint
	}
	if line := label.Add(tone, f.Message); line.Width() <= width {
		return line
	}
	line := label.Add(tone, f.Check.Title)
	if placed := line.Add(styled.Faint, "  "+m.project.Where(f)); placed.Width() <= width {
		return placed
	}
	return line.CutAtWord(width)
}
