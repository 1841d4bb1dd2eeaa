package app

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/reach"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// Polling beats watching here: many of the files do not exist yet, and editors replace the rest.
const pollEvery = time.Second

type pollTick struct{}

func nextPoll() tea.Cmd { return tea.Tick(pollEvery, func(time.Time) tea.Msg { return pollTick{} }) }

// A snapshot is the project as it was read, with what the first frame needs.
type snapshot struct {
	project  *view.Project
	exposure *project.Exposure // a quick one, until the Reach screen's search is over
}

func load(source project.Source) (snapshot, error) {
	checked, err := source.Load()
	if err != nil {
		return snapshot{}, err
	}
	return snapshot{view.Of(checked), checked.Exposure(reach.Quick)}, nil
}

// setProject makes a newly read project the one on screen.
func (m *Model) setProject(loaded snapshot, stamp string) {
	m.snapshot = loaded
	m.stamp = stamp
	m.reads++
	for _, s := range m.screens() {
		s.refresh(m)
	}
}

// reload reads the project again, and then goes on with next, which may be nil.
func (m *Model) reload(source project.Source, next func() tea.Cmd) tea.Cmd {
	old := m.project
	m.reads++
	m.reloads++
	this := m.reloads
	return func() tea.Msg {
		// Stamped before the read, so that a change during it shows at the next poll.
		stamp := old.Stamp()
		loaded, err := load(source)
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				m.dialogs = nil // none of them can go on
				return m.fail(err)
			}
			if this > m.adopted { // a later reload may have been quicker
				m.adopted = this
				m.setProject(loaded, stamp)
			}
			if next == nil {
				return m.analyseAgain()
			}
			return tea.Batch(next(), m.analyseAgain())
		})
	}
}

// analyseAgain redoes, off the main loop, what depends on the rules and takes too long for a frame.
func (m *Model) analyseAgain() tea.Cmd {
	return tea.Batch(m.history.summarize(m), m.reach.search(m))
}

// poll looks for changed files and conversations.
func (m *Model) poll() tea.Cmd {
	shown := m.project
	known := m.stamp
	reads := m.reads
	return func() tea.Msg {
		var fresh snapshot
		stamp := shown.Stamp()
		if stamp != known {
			fresh, _ = load(shown.Source) // if the folder is gone, what was last seen stays on screen
		} else if checked := shown.WithConversationsNow(); checked != nil {
			fresh.project = view.Of(checked)
		}
		return event(func(m *Model) tea.Cmd {
			if fresh.project == nil || m.reads != reads {
				m.layers.refresh(m) // ages move on
				return nil
			}
			if stamp == known { // only the conversations differ
				m.setProject(snapshot{fresh.project, m.exposure}, stamp)
				return nil
			}
			m.setProject(fresh, stamp)
			return m.analyseAgain()
		})
	}
}

func (m *Model) lookFromRoot() tea.Cmd {
	if !m.project.Stack.BelowGitRoot() {
		return m.cannot("This folder is not below a git root.")
	}
	return m.goTo(m.project.Stack.Checkout.Root, "You now see what applies when Claude Code starts at the git root.")
}

// goTo shows another project, and then says news.
func (m *Model) goTo(folder string, news redact.Text) tea.Cmd {
	source := m.project.Source
	source.Request.Project = folder
	return m.reload(source, func() tea.Cmd {
		m.history, m.agents, m.rules = historyScreen{}, agentsScreen{}, rulesScreen{}
		m.reach.found = nil
		m.rules.refresh(m)
		if news != "" {
			m.tell(styled.Plain, news)
		}
		return m.backToScreen()
	})
}
