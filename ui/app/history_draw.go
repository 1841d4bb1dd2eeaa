package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/ui/styled"
	"permtui/ui/view"
)

const historyOffer = "Your past conversations show what ran without asking, what was refused, and what " +
	"Claude asked you about. permtui looks only at the modes and tool calls in them, and keeps none of the text."

// emptyParts stands in the place of a list that has no rows.
var emptyParts = [len(historyParts)]redact.Text{
	unaskedPart: view.NothingUnasked,
	refusedPart: view.NothingRefused,
	askedPart:   "Claude did not ask you about anything.",
}

func (s *historyScreen) layOut(m *Model, room size) []styled.Line {
	const widestList = 80
	only := func(lines ...styled.Line) []styled.Line {
		return room.draw(focused(styled.Titled("History", lines...)))
	}
	switch {
	case !m.project.Stack.Consent.Conversations:
		return only(paragraphs(styled.Plain.Wrap(historyOffer, room.prose()), keyLine("g", "Read them", room.inside()))...)
	case s.summary == nil:
		return only(s.progressLine(styled.Faint.Of("Checking the calls against your settings…")))
	case s.summary.Calls == 0:
		return only(styled.Plain.Wrap(view.HistoryLead(s.summary.Summary), room.prose())...)
	}
	rows, detailRows := s.rows[s.part], 5
	if s.part == askedPart {
		detailRows = 3
	}
	rooms := besideOrBelow(room, widestList, detailRows)
	width := min(rooms.list.inside(), styled.Inside(widestList))
	pane := focused(
		styled.Pane{Title: s.tabs(), Rows: styled.Rows(styled.Plain.Wrap(view.HistoryLead(s.summary.Summary), width)...)},
	)
	if len(rows) == 0 {
		pane.Rows = slices.Concat(pane.Rows, styled.Rows(nil), styled.Rows(styled.Plain.Wrap(emptyParts[s.part], width)...))
		return room.draw(pane)
	}
	cursor := &s.lists[s.part]
	kindOf := func(i int) redact.Text { return rows[i].kind() }
	cursor.fitGroups(len(rows), rooms.list.rows()-len(pane.Rows)-1, kindOf)
	pane = pane.With(cursor.groups(true, kindOf, func(i int) styled.Line { return rows[i].line(m, width) }))
	pane.Foot = cursor.position()
	return rooms.draw(pane, s.selected().detail(m, rooms.detail))
}

// tabs names the parts, and how much each holds.
func (s *historyScreen) tabs() (line styled.Line) {
	counts := [len(historyParts)]int{askedPart: s.summary.Prompts}
	for _, each := range s.summary.Unasked {
		counts[unaskedPart] += each.Count
	}
	for _, each := range s.summary.Refusals {
		counts[refusedPart] += each.Count
	}
	for part, name := range historyParts {
		if part > 0 {
			line = line.Add(styled.Faint, "  ")
		}
		if name += ": " + phrase.Number(counts[part]); historyPart(part) == s.part {
			line = line.Add(styled.Strong, "["+name+"]")
		} else {
			line = line.Add(styled.Faint, name)
		}
	}
	return line
}

func (row historyRow) kind() redact.Text {
	switch {
	case row.unasked != nil:
		return view.UnaskedHeading(row.unasked)
	case row.refusal != nil:
		return view.RefusalHeading(row.refusal)
	case row.proposal != nil:
		return view.ProposalsTitle
	case row.group != nil:
		return view.GroupsTitle
	}
	return view.UnusedTitle
}

func (row historyRow) line(m *Model, width int) styled.Line {
	r := m.project.Resolution
	switch {
	case row.unasked != nil:
		return view.EventRow(r, &row.unasked.Event, m.clock.now(), width)
	case row.refusal != nil:
		return view.EventRow(r, &row.refusal.Event, m.clock.now(), width)
	case row.proposal != nil:
		return view.ProposalLine(*row.proposal)
	case row.group != nil:
		return view.GroupLine(row.group, width)
	}
	return view.UnusedLine(r, row.unused, width)
}

func (row historyRow) detail(m *Model, room size) styled.Pane {
	width, r := room.prose(), m.project.Resolution
	rebuild := keyLine("T", "Tidy all your allow rules", width)
	var title redact.Text
	var text, keys []styled.Line
	switch {
	case row.unasked != nil:
		title = view.PastCall(r, row.unasked.Call)
		text = eventText(m, &row.unasked.Event, view.UnaskedAccount(r, row.unasked), width)
		keys = keyLine("p", "Protect against it", width)
	case row.refusal != nil:
		title = view.PastCall(r, row.refusal.Call)
		text = eventText(m, &row.refusal.Event, view.RefusalAccount(r, row.refusal), width)
		if row.isFixable() {
			keys = keyLine("f", "Preview a change that lets it run", width)
		}
	case row.proposal != nil:
		draft := m.project.Draft(row.proposal.Rule, settings.Allow, m.project.Stack.File(row.proposal.Layer))
		title = draft.Shown()
		text = slices.Concat(
			view.Fact("Matches", styled.Plain.Of(advise.Reach(r, draft)), width),
			view.RiskOf(settings.Allow, draft.Risk(), width),
		)
		keys = append(keyLine("f", "Allow it", width), rebuild...)
	case row.group != nil:
		title = view.PastCall(r, row.group.Example)
		text = styled.Plain.Wrap(view.GroupAccount(r, row.group), width)
		keys = keyLine("enter", "See the details, and how to stop the prompt", width)
	case row.unused.List == settings.Allow:
		title = row.unused.Shown()
		text = styled.Plain.Wrap("No past call needed this rule.", width)
		keys = append(keyLine("d", "Delete it", width), rebuild...)
	default:
		title = row.unused.Shown()
		text = styled.Plain.Wrap("A rule that never had to stop a call may still be worth keeping.", width)
	}
	return styled.Titled(title, textWithKeys(keys, text, width, room.rows())...)
}

func eventText(m *Model, event *history.Event, account redact.Text, width int) []styled.Line {
	when := view.WhenAndWhere(m.project.Resolution, event, m.clock.now())
	return append(styled.Faint.Wrap(when, width), styled.Plain.Wrap(account, width)...)
}
