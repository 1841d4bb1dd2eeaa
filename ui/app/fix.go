package app

import (
	"cmp"
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// fixKeys gives each of a finding's fixes its key. None of them confirms anything.
func fixKeys(finding *fixes.Finding) (keys []string) {
	spare := []string{"b", "n"}
	for i, fix := range finding.Fixes {
		switch {
		case i == 0:
			keys = append(keys, "f")
		case fix.ID == fixes.FixRemove:
			keys = append(keys, "d")
		case fix.ID == fixes.FixThisProject:
			keys = append(keys, "p")
		default:
			keys, spare = append(keys, spare[0]), spare[1:]
		}
	}
	return keys
}

func fixLines(finding *fixes.Finding, width int) (lines []ink.Line) {
	for i, key := range fixKeys(finding) {
		lines = append(lines, keyLine(key, finding.Fixes[i].Label, width)...)
	}
	if lines == nil && finding.File.Path != "" {
		return keyLine("e", "Open it at this line", width)
	}
	return lines
}

// findingBindings are the keys for the selected finding, which may be nil. With none, e opens f at offset.
func (m *Model) findingBindings(finding *fixes.Finding, f *layers.File, offset int) []binding {
	if finding != nil && (f == nil || finding.Items == nil || m.screen != onRules) {
		f, offset = finding.File, finding.Offset
	}
	return []binding{
		{keys: "f d p b n", label: "f", help: "Preview the finding's fix; others have the keys shown", run: func(key string) tea.Cmd { return m.takeFix(finding, key) }},
		bind("e", "", "Open the file in $EDITOR, at the line", func() tea.Cmd { return m.edit(f, offset) }).deliberate(),
		bind("i", "", "Mark the finding as intended, or unmark it", func() tea.Cmd { return m.markIntended(finding) }).deliberate(),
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
	return m.propose(func(p *view.Project) *fixes.Plan {
		return fixes.NewPlan(p.Resolution).TakeAgain(finding, finding.Fixes[at].ID)
	})
}

// advise shows a fix that no file can make, and copies its command.
func (m *Model) advise(fix fixes.Fix) tea.Cmd {
	m.copy(fix.Command)
	return m.open(&page{title: fix.Label, lines: func(width int) []ink.Line {
		return slices.Concat(ink.Plain.Wrap(fix.Advice, width), []ink.Line{nil}, ink.Hang(ink.Indent(2), ink.Key.Of(fix.Command), width),
			[]ink.Line{nil}, ink.Faint.Wrap("It is on the clipboard too, if your terminal allows that.", width))
	}})
}

// change previews an edit that no finding asked for.
func (m *Model) change(title string, edit func(*fixes.Plan)) tea.Cmd {
	return m.propose(func(p *view.Project) *fixes.Plan { return fixes.NewPlan(p.Resolution).Do(title, edit) })
}

func (m *Model) markIntended(finding *fixes.Finding) tea.Cmd {
	if finding == nil {
		return m.cannot("There is no finding here to mark.")
	}
	source, project := m.project.Source, m.project.Stack.Project
	stored := finding.MarksIn(m.project.Marks, project)
	intended := stored == nil
	return func() tea.Msg {
		own, err := source.Store()
		switch {
		case err != nil:
		case intended:
			err = own.AddIntended(finding.Mark(project))
		default:
			err = own.RemoveIntended(stored)
		}
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				return m.fail(err)
			}
			if m.tell(ink.Good, "Marked as intended. It stays at the end of Findings, where i takes that back."); !intended {
				m.tell(ink.Good, "No longer marked as intended.")
			}
			return m.reload(source, nil)
		})
	}
}

var errNothingToUndo = errors.New("there is nothing to undo in this project")

func (m *Model) undo() tea.Cmd {
	dialog := &preview{undoing: true}
	dialog.build = func(p *view.Project) *fixes.Plan {
		own, err := p.Source.Store()
		if err != nil {
			return &fixes.Plan{Err: err}
		}
		runs, err := own.Runs()
		if len(runs) == 0 {
			return &fixes.Plan{Err: cmp.Or(err, errNothingToUndo)}
		}
		plan, err := p.Source.UndoPlan(own, runs[0])
		if err != nil {
			return &fixes.Plan{Err: err}
		}
		return plan
	}
	return dialog.start(m)
}
