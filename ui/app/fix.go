package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// fixKeys sorts a finding's fixes by their keys: f for the first, d for a removal, and F for any other.
type fixKeys struct {
	first, removal *fixes.Fix
	others         []*fixes.Fix
}

// fixKeysOf takes nil for no finding.
func fixKeysOf(finding *fixes.Finding) (keys fixKeys) {
	if finding == nil {
		return keys
	}
	for i := range finding.Fixes {
		switch fix := &finding.Fixes[i]; {
		case i == 0:
			keys.first = fix
		case fix.ID == fixes.FixRemove:
			keys.removal = fix
		default:
			keys.others = append(keys.others, fix)
		}
	}
	return keys
}

func fixLines(finding *fixes.Finding, width int) (lines []styled.Line) {
	keys := fixKeysOf(finding)
	switch {
	case keys.first != nil:
		lines = keyLine("f", keys.first.Label, width)
	case finding.File.Path != "":
		return keyLine("e", "Open the file at this line", width)
	}
	if keys.removal != nil {
		lines = append(lines, keyLine("d", keys.removal.Label, width)...)
	}
	if len(keys.others) == 1 {
		lines = append(lines, keyLine("F", keys.others[0].Label, width)...)
	} else if keys.others != nil {
		lines = append(lines, keyLine("F", "See "+phrase.Number(len(keys.others))+" other fixes", width)...)
	}
	return lines
}

// placeOf is where a finding is, or otherwise if it is nil.
func placeOf(finding *fixes.Finding, otherwise resolve.Place) resolve.Place {
	if finding == nil {
		return otherwise
	}
	return resolve.Place{File: finding.File, Offset: finding.Offset}
}

// findingBindings are the keys for the selected finding, which may be nil, and for the line that e opens.
func (m *Model) findingBindings(finding *fixes.Finding, line resolve.Place) []binding {
	keys := fixKeysOf(finding)
	first := func() tea.Cmd { return m.takeFix(finding, keys.first) }
	other := func() tea.Cmd { return m.chooseFix(finding, keys.others) }
	edit := func() tea.Cmd { return m.edit(line) }
	mark := func() tea.Cmd { return m.markIntended(finding) }
	return []binding{
		bind("f", "fix", "Preview the fix for the selected finding", first).hintedIf(keys.first != nil),
		bind("F", "other fix", "Preview another of its fixes", other).unhinted(),
		bind("e", "edit", "Open the file at this line in your $EDITOR", edit).deliberate().unhinted(),
		bind("i", "intended", "Mark the finding as intended, or unmark it", mark).deliberate().unhinted(),
	}
}

// removalBinding is d where it is not a rule that is selected, but a finding.
func (m *Model) removalBinding(finding *fixes.Finding) binding {
	return bind("d", "delete", "Preview deleting what the finding is about", func() tea.Cmd {
		keys := fixKeysOf(finding)
		if keys.first != nil && keys.first.ID == fixes.FixRemove {
			return m.takeFix(finding, keys.first)
		}
		return m.takeFix(finding, keys.removal)
	}).unhinted()
}

func (m *Model) chooseFix(finding *fixes.Finding, among []*fixes.Fix) tea.Cmd {
	switch len(among) {
	case 0:
		return m.takeFix(finding, nil)
	case 1:
		return m.takeFix(finding, among[0])
	}
	choices := &menu{title: "Other fixes", intro: finding.Message}
	for _, fix := range among {
		choices.add(styled.Plain.Of(fix.Label), "", func() tea.Cmd { return m.takeFix(finding, fix) })
	}
	return m.open(choices)
}

// takeFix previews a fix, or says why there is none.
func (m *Model) takeFix(finding *fixes.Finding, fix *fixes.Fix) tea.Cmd {
	switch {
	case finding == nil:
		return m.cannot("There is nothing to fix here.")
	case fix == nil && finding.File.Layer == layers.Managed:
		return m.cannot("Only an administrator can change managed settings.")
	case fix == nil && len(finding.Fixes) == 0:
		return m.cannot("permtui cannot fix this for you. Press e to open the file at this line.")
	case fix == nil:
		return m.cannot("This finding has no such fix. Press f to preview the one that it has.")
	case fix.Edit == nil:
		return m.advise(*fix)
	}
	return (&itemsDialog{finding: finding, fix: fix}).preview(m)
}

// advise shows a fix that no file can make, and copies its command.
func (m *Model) advise(fix fixes.Fix) tea.Cmd {
	m.copy(string(fix.Command))
	return m.open(&page{
		title: fix.Label,
		lines: func(width int) []styled.Line {
			return paragraphs(
				styled.Plain.Wrap(fix.Advice, width),
				styled.Hang(styled.Indent(2), styled.Key.Of(fix.Command), width),
				styled.Faint.Wrap("It is on the clipboard too, if your terminal allows that.", width),
			)
		},
	})
}

// change previews an edit that no finding asked for.
func (m *Model) change(title redact.Text, edit func(*plan.Plan)) tea.Cmd {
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
				m.tell(styled.Strong, "Marked as intended. To take that back, press i on it in Findings.")
			default:
				m.tell(styled.Strong, "No longer marked as intended.")
			}
			return m.reload(shown.Source, nil)
		})
	}
}
