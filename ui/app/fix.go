package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// fixKeys gives each of a finding's fixes its key. None of them confirms anything.
func fixKeys(finding *fixes.Finding) (keys []string) {
	spare := []string{"b", "n"} // TestEveryFixHasAKey says when these no longer suffice
	for i, fix := range finding.Fixes {
		switch {
		case i == 0:
			keys = append(keys, "f")
		case fix.ID == fixes.FixRemove:
			keys = append(keys, "d")
		case fix.ID == checks.FixThisProject:
			keys = append(keys, "p")
		default:
			keys = append(keys, spare[0])
			spare = spare[1:]
		}
	}
	return keys
}

func fixLines(finding *fixes.Finding, width int) (lines []styled.Line) {
	for i, key := range fixKeys(finding) {
		lines = append(lines, keyLine(key, finding.Fixes[i].Label, width)...)
	}
	if lines == nil && finding.File.Path != "" {
		return keyLine("e", "Open it at this line", width)
	}
	return lines
}

// placeOf is where a finding is, or otherwise if it is nil.
func placeOf(finding *fixes.Finding, otherwise place) place {
	if finding == nil {
		return otherwise
	}
	return place{finding.File, finding.Offset}
}

// findingBindings are the keys for the selected finding, which may be nil, and for the line that e opens.
func (m *Model) findingBindings(finding *fixes.Finding, line place) []binding {
	fix := func(pressed tea.KeyMsg) tea.Cmd { return m.takeFix(finding, pressed.String()) }
	edit := func() tea.Cmd { return m.edit(line) }
	mark := func() tea.Cmd { return m.markIntended(finding) }
	return []binding{
		bindEach("f d p b n", "", "Preview the finding's fix; others have the keys shown", fix),
		bind("e", "", "Open the file in $EDITOR, at the line", edit).deliberate(),
		bind("i", "", "Mark the finding as intended, or unmark it", mark).deliberate(),
	}
}

func (m *Model) takeFix(finding *fixes.Finding, key string) tea.Cmd {
	if finding == nil {
		return m.cannot("There is nothing to fix here.")
	}
	at := slices.Index(fixKeys(finding), key)
	switch {
	case at < 0 && finding.File.Layer == layers.Managed:
		return m.cannot("Only an administrator can change managed policy.")
	case at < 0 && len(finding.Fixes) == 0:
		return m.cannot("permtui has no edit for this; e opens the file at the line.")
	case at < 0:
		return m.cannot("This finding has no fix on " + key + ".")
	case finding.Fixes[at].Edit == nil:
		return m.advise(finding.Fixes[at])
	}
	return m.propose(func(p *view.Project) *plan.Plan {
		return fixes.TakeAgain(plan.New(p.Resolution), finding, finding.Fixes[at].ID)
	})
}

// advise shows a fix that no file can make, and copies its command.
func (m *Model) advise(fix fixes.Fix) tea.Cmd {
	m.copy(fix.Command)
	return m.open(&page{
		title: fix.Label,
		lines: func(width int) []styled.Line {
			return slices.Concat(
				styled.Plain.Wrap(fix.Advice, width),
				blank,
				styled.Hang(styled.Indent(2), styled.Key.Of(fix.Command), width),
				blank,
				styled.Faint.Wrap("It is on the clipboard too, if your terminal allows that.", width),
			)
		},
	})
}

// change previews an edit that no finding asked for.
func (m *Model) change(title string, edit func(*plan.Plan)) tea.Cmd {
	return m.propose(func(p *view.Project) *plan.Plan { return plan.New(p.Resolution).Do(title, edit) })
}

func (m *Model) markIntended(finding *fixes.Finding) tea.Cmd {
	if finding == nil {
		return m.cannot("There is no finding here to mark.")
	}
	shown := m.project
	return func() tea.Msg {
		marked, err := shown.ToggleIntended(finding)
		return event(func(m *Model) tea.Cmd {
			switch {
			case err != nil:
				return m.fail(err)
			case marked:
				m.tell(styled.Good, "Marked as intended. It stays at the end of Findings, where i takes that back.")
			default:
				m.tell(styled.Good, "No longer marked as intended.")
			}
			return m.reload(shown.Source, nil)
		})
	}
}
