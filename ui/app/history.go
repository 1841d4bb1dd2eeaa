package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The historyScreen lists what ran without asking, what was refused, and what asked.
type historyScreen struct {
	progress  *session.Progress // set while transcripts are being read
	past      *session.History
	summary   *project.History
	summaryOf *resolve.Resolution
	waiting   []func() tea.Cmd // to run once the summary is there

	part  historyPart
	rows  [len(historyParts)][]historyRow
	lists [len(historyParts)]list
}

func (s *historyScreen) name() redact.Text      { return "History" }
func (s *historyScreen) enter(m *Model) tea.Cmd { return s.load(m) }

// refresh leaves the work to summarize, which runs off the main loop.
func (s *historyScreen) refresh(*Model) {}

// load reads the transcripts, the first time that they are needed.
func (s *historyScreen) load(m *Model) tea.Cmd {
	p := m.project
	if s.past != nil || s.progress != nil || !p.Stack.Consent.Conversations {
		return nil
	}
	progress := &session.Progress{}
	s.progress = progress
	return tea.Batch(func() tea.Msg {
		past := p.Source.History(p.Resolution, progress)
		return event(func(m *Model) tea.Cmd {
			if s.progress != progress {
				return nil
			}
			s.past = past
			s.progress = nil
			return s.summarize(m)
		})
	}, redrawWhile(func() bool { return s.progress != nil }))
}

// then goes on with next once the history is summed up, or at once if it may not be read.
func (s *historyScreen) then(m *Model, next func() tea.Cmd) tea.Cmd {
	if s.summary != nil || !m.project.Stack.Consent.Conversations {
		return next()
	}
	s.waiting = append(s.waiting, next)
	return s.load(m)
}

// progressLine counts the conversations while they are read, and else says otherwise.
func (s *historyScreen) progressLine(otherwise styled.Line) styled.Line {
	if s.progress != nil {
		return view.Reading("conversations", s.progress)
	}
	return otherwise
}

// summarize judges the loaded history by the present rules.
func (s *historyScreen) summarize(m *Model) tea.Cmd {
	past, r := s.past, m.project.Resolution
	if past == nil {
		return nil
	}
	s.summaryOf = r
	return func() tea.Msg {
		summary := project.HistoryOf(r, past)
		return event(func(m *Model) tea.Cmd {
			if s.summaryOf != r {
				return nil
			}
			s.show(summary)
			m.rules.refresh(m)
			var commands []tea.Cmd
			for _, next := range s.waiting {
				commands = append(commands, next())
			}
			s.waiting = nil
			return tea.Batch(commands...)
		})
	}
}

// show starts on the first part that has anything in it.
func (s *historyScreen) show(summary *project.History) {
	s.rows = rowsOfParts(summary)
	for s.summary == nil && s.part < askedPart && s.rows[s.part] == nil {
		s.part++
	}
	s.summary = summary
}

func (s *historyScreen) selected() historyRow {
	rows := s.rows[s.part]
	if len(rows) == 0 {
		return historyRow{}
	}
	return rows[clamp(s.lists[s.part].cursor, len(rows))]
}

func (s *historyScreen) bindings(m *Model) []binding {
	row := s.selected()
	call, in, hasCall := row.call()
	turn := func(by int) func() tea.Cmd {
		return does(func() { s.part = historyPart(wrapIndex(int(s.part)+by, len(historyParts))) })
	}
	return []binding{
		s.lists[s.part].moving(),
		bind("tab right l", "next list", "Switch between what ran without asking, was refused or asked", turn(1)),
		bind("left h", "", "", turn(-1)),
		bind("p", "protect", "Stop a call like this from running without asking", func() tea.Cmd {
			return row.protect(m)
		}).hintedIf(row.unasked != nil),
		bind("f", "fix", "Preview a change that lets the call run", func() tea.Cmd {
			return row.fix(m)
		}).hintedIf(row.isFixable()),
		bind("d", "delete", "Preview deleting a rule that was never used", func() tea.Cmd {
			if row.unused == nil {
				return m.cannot("Select a rule that was never used first.")
			}
			return m.deleteRules([]*resolve.Rule{row.unused}, nameOf(row.unused))
		}).hintedIf(row.unused != nil),
		bind("enter", "why", "Open the call on the Why screen", func() tea.Cmd {
			if row == (historyRow{}) {
				return m.cannot("This list has no call to explain.")
			}
			if !hasCall {
				return m.cannot("Enter explains a call, and this row is a rule.")
			}
			return m.why.showCall(m, call, in)
		}).hintedIf(hasCall),
		bind("ctrl+r", "", "Read the conversations again", func() tea.Cmd {
			*s = historyScreen{part: s.part}
			return s.load(m)
		}),
	}
}

// usage is nil until there is a history with calls in it.
func (s *historyScreen) usage() history.Usage {
	if s.summary == nil || s.summary.Calls == 0 {
		return nil
	}
	return s.summary.Usage
}
