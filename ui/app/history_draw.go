package app

import (
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve/advise"
	"permtui/ui/styled"
	"permtui/ui/view"
)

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
		s.list.fit(s.rowCount(), s.listHeight(room))
	}
}

func (s *historyScreen) draw(m *Model, room size) []styled.Line {
	width := room.inside()
	title := heading("History")
	switch {
	case !m.project.Stack.Consent.Conversations:
		offer := slices.Concat(styled.Plain.Wrap(historyOffer, width), blank, keyLine("g", "Read them", width))
		return box(room, title, styled.Rows(offer...))
	case s.summary == nil:
		return box(room, title, styled.Rows(s.progressLine("Replaying the calls…")))
	}
	rows := s.list.groupedRows(width, func(i int) string { return s.row(i).kind() },
		func(i, width int) styled.Line { return s.row(i).line(m, width) })
	return box(room,
		title,
		styled.Rows(s.lead(room)...),
		padded(rows, s.listHeight(room)),
		divider(),
		styled.Rows(s.detail(m, width)...),
	)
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
		return slices.Concat(
			reach,
			keyLine("f", "Allow it in this project", width),
			keyLine("T", "Rebuild the whole list", width),
		)
	case row.group != nil:
		example, cause := view.GroupCause(m.project.Resolution, row.group)
		return append([]styled.Line{styled.Strong.Of(example)}, styled.Plain.Wrap(cause, width)...)
	case row.unused != nil && row.unused.List == settings.Allow:
		return slices.Concat(keyLine("d", "Delete it", width), keyLine("T", "Rebuild the whole list", width))
	case row.unused != nil:
		return styled.Plain.Wrap("A guard that was never needed may still be worth keeping.", width)
	}
	return nil
}
