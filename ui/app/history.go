package app

import (
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// The historyScreen lists past prompts, the rules that would end them, and the rules that never fired.
type historyScreen struct {
	progress *layers.Progress // set while transcripts are being read
	past     *layers.History
	summary  *history.Summary
	judgedBy *resolve.Resolution
	waiting  []func() tea.Cmd // to run once the summary is there
	list     list
}

// load reads the transcripts, the first time that they are needed.
func (s *historyScreen) load(m *Model) tea.Cmd {
	p := m.project
	if s.past != nil || s.progress != nil || !p.Stack.Consent.Conversations {
		return nil
	}
	progress := &layers.Progress{}
	s.progress = progress
	return tea.Batch(func() tea.Msg {
		past := layers.ReadHistory(p.Source.Machine, p.Stack, progress)
		return event(func(m *Model) tea.Cmd {
			if s.progress != progress {
				return nil
			}
			s.past, s.progress = past, nil
			return s.summarize(m)
		})
	}, s.animate())
}

// animate redraws the progress until the reading is over.
func (s *historyScreen) animate() tea.Cmd {
	return tea.Tick(100*time.Millisecond, func(time.Time) tea.Msg {
		return event(func(*Model) tea.Cmd {
			if s.progress == nil {
				return nil
			}
			return s.animate()
		})
	})
}

// summarize judges the loaded history by the present rules.
func (s *historyScreen) summarize(m *Model) tea.Cmd {
	past, r := s.past, m.project.Resolution
	if past == nil {
		return nil
	}
	s.judgedBy = r
	return func() tea.Msg {
		summary := history.Summarize(r, past)
		return event(func(*Model) tea.Cmd {
			if s.judgedBy != r {
				return nil
			}
			s.summary = summary
			var commands []tea.Cmd
			for _, next := range s.waiting {
				commands = append(commands, next())
			}
			s.waiting = nil
			return tea.Batch(commands...)
		})
	}
}

// A historyRow is one of three kinds; the other two fields are nil.
type historyRow struct {
	proposal *history.Proposal
	group    *history.Group
	unused   *resolve.Rule
}

func (s *historyScreen) count() int {
	if s.summary == nil {
		return 0
	}
	return len(s.summary.Proposals) + len(s.summary.Groups) + len(s.summary.Unused)
}

func (s *historyScreen) row(i int) historyRow {
	switch {
	case i >= s.count():
		return historyRow{}
	case i < len(s.summary.Proposals):
		return historyRow{proposal: &s.summary.Proposals[i]}
	case i < s.count()-len(s.summary.Unused):
		return historyRow{group: s.summary.Groups[i-len(s.summary.Proposals)]}
	}
	return historyRow{unused: s.summary.Unused[i-(s.count()-len(s.summary.Unused))]}
}

// allowing is the edit that takes proposals.
func allowing(proposals ...history.Proposal) (title string, edit func(*fixes.Plan)) {
	var texts []string
	for _, proposal := range proposals {
		texts = append(texts, proposal.Rule)
	}
	return "Allow " + redact.Show(view.Some(texts, 2)), func(p *fixes.Plan) { p.AddRules(p.Before.Stack.File(layers.Local), layers.Allow, texts...) }
}

func (s *historyScreen) bindings(m *Model) []binding {
	row := s.row(clamp(s.list.cursor, s.count()))
	return []binding{
		s.list.moving("move", s.count()),
		bind("f", "", "Preview allowing the selected rule or kind of call", func() tea.Cmd {
			switch {
			case row.proposal != nil:
				return m.change(allowing(*row.proposal))
			case row.group != nil:
				return m.endPrompt(row.group.Example, row.group.In)
			}
			return m.cannot("Select a proposed rule or a prompt first.")
		}),
		bind("a", "allow all", "Preview adding every proposed rule", func() tea.Cmd {
			if s.summary == nil || s.summary.Proposals == nil {
				return m.cannot("No rule is proposed.")
			}
			return m.change(allowing(s.summary.Proposals...))
		}),
		bind("d", "", "Preview deleting a rule that never fired", func() tea.Cmd {
			if row.unused == nil {
				return m.cannot("Select a rule that never fired first.")
			}
			return m.deleteRules([]*resolve.Rule{row.unused}, row.unused.Shown())
		}),
		bind("enter", "why", "Open an example on the Why screen", func() tea.Cmd {
			if row.group == nil {
				return m.cannot("Select a prompt first.")
			}
			return m.why.showCall(m, row.group.Example, row.group.In)
		}),
		bind("r", "", "Read the conversations again", func() tea.Cmd {
			*s = historyScreen{}
			return s.load(m)
		}),
	}
}

func (s *historyScreen) draw(m *Model, width, height int) []ink.Line {
	const detailHeight = 3
	inside := ink.Inside(width, 1)
	switch {
	case !m.project.Stack.Consent.Conversations:
		return box(width, height, heading("History"), ink.Rows(ink.Plain.Wrap("Your past conversations show which calls really asked, and which few rules would have saved the most prompts. "+
			"permtui keeps only modes and tool calls from them, and no text.", inside)...), ink.Rows(nil), ink.Rows(keyLine("g", "Read them", inside)...))
	case s.progress != nil:
		return box(width, height, heading("History"), ink.Rows(ink.Faint.Of(fmt.Sprintf("Reading conversations: %d of %d", s.progress.Done.Load(), s.progress.Total.Load()))))
	case s.summary == nil:
		return box(width, height, heading("History"), ink.Rows(ink.Faint.Of("Replaying the calls…")))
	}
	lead := ink.Plain.Wrap(view.HistoryLead(s.summary), inside)
	room := max(height-2-len(lead)-(1+detailHeight), 1)
	return box(width, height, heading("History"), ink.Rows(lead...), padded(s.listRows(m, inside, room), room),
		[]ink.Row{ink.Heading(nil)}, ink.Rows(s.detail(m, inside)...))
}

// listRows puts a heading above each kind of row in view.
func (s *historyScreen) listRows(m *Model, width, height int) (rows []ink.Row) {
	const headings = 3
	var title string
	for i, drawn := range s.list.draw(s.count(), width, max(height-headings, 1), func(i, width int) ink.Line {
		switch row := s.row(i); {
		case row.proposal != nil:
			return view.ProposalLine(*row.proposal)
		case row.group != nil:
			return view.GroupLine(row.group, width)
		default:
			return view.UnusedLine(m.project.Resolution, row.unused, width)
		}
	}) {
		kind := view.ProposalsTitle
		if row := s.row(s.list.top + i); row.group != nil {
			kind = view.GroupsTitle
		} else if row.unused != nil {
			kind = view.UnusedTitle
		}
		if kind != title && height > headings {
			rows, title = append(rows, heading(kind)...), kind
		}
		rows = append(rows, drawn)
	}
	return rows
}

func (s *historyScreen) detail(m *Model, width int) []ink.Line {
	switch row := s.row(clamp(s.list.cursor, s.count())); {
	case row.proposal != nil:
		draft := m.project.Draft(row.proposal.Rule, layers.Allow, m.project.Stack.File(layers.Local))
		return slices.Concat(ink.Plain.Wrap("Matches "+m.project.Reach(draft)+".", width), keyLine("f", "Allow it in this project", width))
	case row.group != nil:
		example, cause := view.GroupCause(m.project.Resolution, row.group)
		return append([]ink.Line{ink.Strong.Of(example)}, ink.Plain.Wrap(cause, width)...)
	case row.unused != nil && row.unused.List == layers.Allow:
		return keyLine("d", "Delete it", width)
	case row.unused != nil:
		return ink.Plain.Wrap("A guard that was never needed may still be worth keeping.", width)
	}
	return nil
}
