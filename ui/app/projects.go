package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/fixes/tidy"
	"permtui/layers"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The projectsDialog lists many projects, and opens any of them.
type projectsDialog struct {
	progress layers.Progress
	survey   *view.Survey // nil while they are being read
	list     list
}

// openProjects lists those below the folder where the app began, if it holds any, and else all that Claude Code knows.
func (m *Model) openProjects() tea.Cmd {
	if !m.project.Stack.Consent.Settings {
		return m.askConsent("Claude Code's list of projects is among your own files.", m.openProjects)
	}
	d := &projectsDialog{}
	scan := &project.Scan{Source: m.project.Source, Progress: &d.progress}
	scan.Request.Project = m.firstFolder
	m.open(d)
	read := func() tea.Msg {
		if !layers.HoldsProjects(scan.Machine, scan.Request.Project) {
			scan.Which = layers.AllKnown
		}
		survey, err := view.TakeSurvey(scan, func(*view.Project) {})
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				m.dialogs = nil
				return m.fail(err)
			}
			d.survey = survey
			return nil
		})
	}
	return tea.Batch(read, redrawWhile(func() bool { return d.survey == nil && m.top() == pane(d) }))
}

func (d *projectsDialog) bindings(m *Model) []binding {
	back := bind("esc q", "back", "", m.close)
	if d.survey == nil || len(d.survey.Projects) == 0 {
		return []binding{back}
	}
	return []binding{
		d.list.moving("move"),
		bind("enter", "open", "", func() tea.Cmd { return m.goTo(d.survey.Projects[d.list.cursor].Path, "") }),
		bind("T", "tidy what they share", "", func() tea.Cmd { return d.tidy(m) }),
		back,
	}
}

func (d *projectsDialog) tidy(m *Model) tea.Cmd {
	r, own := m.project.Resolution, d.survey.OwnRules()
	list := tidy.DraftShared(r, own)
	if len(list.Rows) == 0 {
		return m.cannot("No personal rule stands in more than one place.")
	}
	shared := &tidyDialog{base: m.startWalk("Tidy what the projects share"), isOfMany: true}
	m.open(shared)
	return shared.plan(func() *tidy.List { return list })
}

const mostSharedShown = 4

func (d *projectsDialog) sharedRows(width int) []styled.Row {
	if len(d.survey.Shared) == 0 {
		return nil
	}
	return append(heading(view.SharedTitle), styled.Rows(d.survey.SharedLines(width, mostSharedShown)...)...)
}

func (d *projectsDialog) arrange(_ *Model, room size) {
	const headerHeight = 1
	if d.survey != nil {
		height := room.height - borders - headerHeight - len(d.sharedRows(room.inside()))
		d.list.fit(len(d.survey.Projects), min(len(d.survey.Projects), max(height, 1)))
	}
}

func (d *projectsDialog) draw(_ *Model, room size) []styled.Line {
	width := room.inside()
	if d.survey == nil {
		return box(room, heading("Projects"), styled.Rows(reading("projects", &d.progress)))
	}
	return box(room,
		heading(phrase.Count(len(d.survey.Projects), "project")+d.list.position()),
		styled.Rows(styled.Indent(2).Join(view.ProjectsHeader(width-2))),
		d.list.rows(width, func(i, width int) styled.Line { return d.survey.Projects[i].Line(width) }),
		d.sharedRows(width),
	)
}
