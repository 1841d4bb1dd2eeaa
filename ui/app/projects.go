package app

import (
	"slices"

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
	survey   *project.Survey // nil while they are being read
	list     list
}

// openProjects lists those below the folder where the app began, if it holds any, and else all that Claude Code knows.
func (m *Model) openProjects() tea.Cmd {
	if !m.project.Stack.Consent.Settings {
		return m.askConsent("To list your projects, permtui needs to read Claude Code's own files.", m.openProjects)
	}
	d := &projectsDialog{}
	scan := &project.Scan{Source: m.project.Source, Progress: &d.progress}
	scan.Request.Project = m.firstFolder
	m.open(d)
	read := func() tea.Msg {
		if !layers.HoldsProjects(scan.Machine, scan.Request.Project) {
			scan.Which = layers.AllKnown
		}
		survey, err := scan.Survey()
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				m.dialogs = nil
				return m.fail(err)
			}
			d.survey = survey
			return nil
		})
	}
	return tea.Batch(read, redrawWhile(func() bool { return d.survey == nil && m.top() == keyHandler(d) }))
}

func (d *projectsDialog) bindings(m *Model) []binding {
	back := []binding{m.back(), m.leave()}
	if d.survey == nil || len(d.survey.Projects) == 0 {
		return back
	}
	return append([]binding{
		d.list.moving(),
		bind("enter", "open", "", func() tea.Cmd { return m.goTo(d.survey.Projects[d.list.cursor].Stack.Project, "") }),
		bind("T", "tidy", "", func() tea.Cmd { return d.tidy(m) }).hintedIf(len(d.survey.Shared) > 0),
	}, back...)
}

func (d *projectsDialog) tidy(m *Model) tea.Cmd {
	list := tidy.DraftShared(m.project.Resolution, d.survey.OwnRules())
	if len(list.Rows) == 0 {
		return m.cannot("None of your own rules is in more than one project.")
	}
	shared := &tidyDialog{base: m.newWizard("Tidy what the projects share"), isOfMany: true}
	m.open(shared)
	return shared.plan(func() *tidy.List { return list })
}

func (d *projectsDialog) isFullWidth() {}

func (d *projectsDialog) content(_ *Model, most size) styled.Pane {
	const mostShared, sharedWidth = 4, 76
	if d.survey == nil {
		return styled.Titled("Projects", view.Reading("projects", &d.progress))
	}
	width, projects := most.inside(), d.survey.Projects
	var shared []styled.Row
	if len(d.survey.Shared) > 0 {
		title := styled.Strong.Of(view.SharedTitle).Join(keyHint("T", "Tidy them"))
		shared = append(shared, styled.Heading(title))
		shared = append(shared, styled.Rows(view.SharedLines(d.survey, min(width, sharedWidth), mostShared)...)...)
	}
	header, lines := view.ProjectTable(d.survey, width)
	pane := styled.Titled(phrase.Count(len(projects), "project"), header.In(styled.Faint))
	d.list.fit(len(projects), most.rows()-len(pane.Rows)-len(shared))
	rows := d.list.rows(true, func(i int) styled.Line { return lines[i] })
	pane.Rows, pane.Foot = slices.Concat(pane.Rows, rows, shared), d.list.position()
	return pane
}
