package app

import (
	"fmt"
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve/advise"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// mostHeadings is one for each kind of row.
const mostHeadings = 3

const historyOffer = "Your past conversations show which calls really asked, " +
	"and which few rules would have saved the most prompts. " +
	"permtui keeps only modes and tool calls from them, and no text."

func (s *historyScreen) lead(room size) []styled.Line {
	return styled.Plain.Wrap(view.HistoryLead(s.summary), room.inside())
}

// listHeight is the room for the rows and their headings.
func (s *historyScreen) listHeight(room size) int {
	const detailHeight = 4
	return max(room.height-borders-len(s.lead(room))-detailHeight, 1)
}

func (s *historyScreen) arrange(_ *Model, room size) {
	if s.summary != nil {
		s.list.fit(s.rowCount(), max(s.listHeight(room)-mostHeadings, 1))
	}
}

func (s *historyScreen) draw(m *Model, room size) []styled.Line {
	width := room.inside()
	title := heading("History")
	switch {
	case !m.project.Stack.Consent.Conversations:
		offer := slices.Concat(styled.Plain.Wrap(historyOffer, width), blank, keyLine("g", "Read them", width))
		return box(room, title, styled.Rows(offer...))
	case s.progress != nil:
		progress := fmt.Sprintf("Reading conversations: %d of %d", s.progress.Done.Load(), s.progress.Total.Load())
		return box(room, title, styled.Rows(styled.Faint.Of(progress)))
	case s.summary == nil:
		return box(room, title, styled.Rows(styled.Faint.Of("Replaying the calls…")))
	}
	rows := s.list.rows(width, func(i, width int) styled.Line { return s.row(i).line(m, width) })
	if s.listHeight(room) > mostHeadings {
		rows = s.withHeadings(rows)
	}
	return box(room,
		title,
		styled.Rows(s.lead(room)...),
		padded(rows, s.listHeight(room)),
		divider(),
		styled.Rows(s.detail(m, width)...),
	)
}

// withHeadings puts a heading above each kind of row in view.
func (s *historyScreen) withHeadings(inView []styled.Row) (rows []styled.Row) {
	var title string
	for i, drawn := range inView {
		if kind := s.row(s.list.top + i).kind(); kind != title {
			rows = append(rows, heading(kind)...)
			title = kind
		}
		rows = append(rows, drawn)
	}
	return rows
}

func (row historyRow) kind() string {
	switch {
	case row.proposal != nil:
		return view.ProposalsTitle
	case row.group != nil:
		return view.GroupsTitle
	}
	return view.UnusedTitle
}

func (row historyRow) line(m *Model, width int) styled.Line {
	switch {
	case row.proposal != nil:
		return view.ProposalLine(*row.proposal)
	case row.group != nil:
		return view.GroupLine(row.group, width)
	}
	return view.UnusedLine(m.project.Resolution, row.unused, width)
}

func (s *historyScreen) detail(m *Model, width int) []styled.Line {
	switch row := s.row(clamp(s.list.cursor, s.rowCount())); {
	case row.proposal != nil:
		draft := m.project.Draft(row.proposal.Rule, settings.Allow, m.project.Stack.File(layers.Local))
		reach := styled.Plain.Wrap("Matches "+advise.Reach(m.project.Resolution, draft)+".", width)
		return slices.Concat(reach, keyLine("f", "Allow it in this project", width))
	case row.group != nil:
		example, cause := view.GroupCause(m.project.Resolution, row.group)
		return append([]styled.Line{styled.Strong.Of(example)}, styled.Plain.Wrap(cause, width)...)
	case row.unused != nil && row.unused.List == settings.Allow:
		return keyLine("d", "Delete it", width)
	case row.unused != nil:
		return styled.Plain.Wrap("A guard that was never needed may still be worth keeping.", width)
	}
	return nil
}
