package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// The findingsScreen lists every finding, with the selected one in full.
type findingsScreen struct {
	filter
	shown    []*fixes.Finding
	list     list
	detail   scroll
	onDetail bool
}

func (s *findingsScreen) refresh(m *Model) {
	s.shown = slices.DeleteFunc(slices.Concat(m.project.Findings, m.project.Intended), func(f *fixes.Finding) bool {
		return !s.matches(f.Severity.String() + " " + string(f.Check) + " " + f.Message + " " + m.project.Where(f))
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
	return m.show(onFindings)
}

func (s *findingsScreen) bindings(m *Model) []binding {
	move, filtering := s.list.moving("finding", len(s.shown)), s.filter.bindings(func() { s.refresh(m) })
	if s.typing != nil {
		return append(filtering, move)
	}
	if s.onDetail {
		move = s.detail.moving()
	}
	return slices.Concat([]binding{move, bind("tab shift+tab enter left right h l", "pane", "Switch between the list and the details", func() tea.Cmd {
		s.onDetail, s.detail = !s.onDetail, scroll{}
		return nil
	})}, filtering, m.findingBindings(s.selected(), nil, 0))
}

func (s *findingsScreen) draw(m *Model, width, height int) []ink.Line {
	inside, finding := ink.Inside(width, 1), s.selected()
	if finding == nil {
		lines := ink.Faint.Wrap("No finding matches.", inside)
		if s.text == "" {
			lines = slices.Concat(ink.Hang(nil, m.project.Verdict(), inside), []ink.Line{nil}, ink.Plain.Paragraphs(view.OtherCauses, inside))
		}
		return box(width, height, s.title("Findings", inside), ink.Rows(lines...))
	}
	listHeight := min(len(s.shown), max(height/3, 1))
	rows := s.list.draw(len(s.shown), inside, listHeight, func(i, _ int) ink.Line {
		f := s.shown[i]
		if slices.Contains(m.project.Intended, f) {
			return ink.Faint.Of("intended " + f.Message)
		}
		return view.ToneOf(f.Severity).Of(f.Severity.String()).Fit(9).Add(ink.Plain, f.Message)
	})
	return box(width, height, s.title(cmp.Or(view.Tally(m.project.Findings), "Findings")+s.list.position(len(s.shown), listHeight), inside), rows,
		focusHeading(m.project.Where(finding)+"  "+string(finding.Check), s.onDetail), s.detailRows(m, finding, inside, height-3-listHeight))
}

// detailRows gives each rule one row once there are many, so that only those in view are put into words.
func (s *findingsScreen) detailRows(m *Model, f *fixes.Finding, width, height int) []ink.Row {
	const mostWrapped = 30
	check, _ := fixes.Lookup(f.Check) // it made the finding
	before := slices.Concat(ink.Strong.Wrap(f.Message, width), fixLines(f, width), []ink.Line{nil})
	after, lazy := ink.Faint.Paragraphs(check.Explanation, width), len(f.Items)
	if lazy > 0 {
		after = append([]ink.Line{nil}, after...)
	}
	if lazy <= mostWrapped {
		before, lazy = append(before, m.project.ItemLines(f, width, mostWrapped)...), 0
	}
	return s.detail.window(len(before)+lazy+len(after), max(height, 0), func(i int) ink.Row {
		switch {
		case i < len(before):
			return ink.Row{Line: before[i]}
		case i < len(before)+lazy:
			return ink.Row{Line: ink.Faint.Of("- ").Join(m.project.ItemLine(&f.Items[i-len(before)]))}
		}
		return ink.Row{Line: after[i-len(before)-lazy]}
	})
}
