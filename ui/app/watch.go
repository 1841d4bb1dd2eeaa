package app

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/resolve"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// Polling beats watching here: many of the files do not exist yet, and editors replace the rest.
const pollEvery = time.Second

type pollTick struct{}

func nextPoll() tea.Cmd { return tea.Tick(pollEvery, func(time.Time) tea.Msg { return pollTick{} }) }

// stampOf changes whenever a file that was looked for does.
func stampOf(p *view.Project) string {
	var stamp strings.Builder
	for _, name := range p.Stack.Looked {
		if info := p.Source.Machine.Stat(name); info != nil {
			fmt.Fprintln(&stamp, name, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// adopt makes a newly read project the one on screen.
func (m *Model) adopt(project *view.Project, stamp string) {
	m.project, m.stamp = project, stamp
	m.reading++
	m.layers.refresh(m)
	m.rules.refresh(m)
	m.why.typed(m)
	m.findings.refresh(m)
}

// reload reads the project again, and then goes on with next.
func (m *Model) reload(source view.Source, next func() tea.Cmd) tea.Cmd {
	old := m.project
	m.reading++
	return func() tea.Msg {
		// Stamped before the read, so that a change during it shows at the next poll.
		stamp := stampOf(old)
		project, err := source.Load()
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				return m.fail(err)
			}
			if m.adopt(project, stamp); next == nil {
				return m.history.summarize(m)
			}
			return tea.Batch(next(), m.history.summarize(m))
		})
	}
}

// poll looks for changed files and conversations.
func (m *Model) poll() tea.Cmd {
	p, known, reading := m.project, m.stamp, m.reading
	return func() tea.Msg {
		var fresh *view.Project
		stamp := stampOf(p)
		if stamp != known {
			fresh, _ = p.Source.Load() // if the folder is gone, what was last seen stays on screen
		} else if now := layers.Conversations(p.Source.Machine, p.Stack); !sameConversations(now, p.Stack.Conversations) {
			stack := *p.Stack
			stack.Conversations = now
			fresh = p.Source.Check(resolve.New(&stack), p.Marks)
		}
		return event(func(m *Model) tea.Cmd {
			if fresh == nil || m.reading != reading {
				m.layers.refresh(m) // ages move on
				return nil
			}
			if m.adopt(fresh, stamp); stamp == known {
				return nil
			}
			return m.history.summarize(m)
		})
	}
}

func sameConversations(a, b []layers.Conversation) bool {
	return slices.EqualFunc(a, b, func(x, y layers.Conversation) bool {
		if x.Live.Source == layers.FromFooter {
			x.Live.Time = y.Live.Time // a footer is always seen just now
		}
		return reflect.DeepEqual(x, y)
	})
}

func (m *Model) lookFromRoot() tea.Cmd {
	if !m.project.Stack.BelowGitRoot() {
		return m.cannot("This folder is not below a git root.")
	}
	source := m.project.Source
	source.Request.Project = m.project.Stack.Checkout.Root
	m.history, m.agents = historyScreen{}, agentsScreen{}
	return m.reload(source, func() tea.Cmd {
		m.tell(ink.Good, "This is now the answer for Claude Code started at the root.")
		return m.show(m.screen)
	})
}
