package app

import (
	"slices"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// modeTableWidth shows all six modes.
const modeTableWidth = 80

func (s *whyScreen) layOut(m *Model, room size) []styled.Line {
	call := func(room size) styled.Pane { return s.callPane(m, room) }
	answer := func(room size) styled.Pane { return s.answerPane(m, room) }
	modes := func(room size) styled.Pane {
		return styled.Titled(modeTableTitle, m.modeTable(s.in.Surface, room.inside())...)
	}
	if room.width >= 2*modeTableWidth {
		left, right := size{room.width - modeTableWidth, room.height}, size{modeTableWidth, room.height}
		return styled.Beside(column(left, call, answer), column(right, modes))
	}
	if s.answer != nil {
		return column(room, call, answer)
	}
	return column(room, call, func(room size) styled.Pane {
		pane := modes(room)
		pane.Rows = s.text.show(pane.Rows, room.rows())
		pane.Foot = s.text.more()
		return pane
	})
}

func (s *whyScreen) callPane(m *Model, room size) styled.Pane {
	title := redact.Text("Will Claude Code ask about this, and why?")
	if c := history.Asking(m.project.Resolution); c != nil && s.given != nil && c.Waiting.Subject == s.given.Subject {
		title = "Claude is asking right now"
	}
	pane := styled.Titled(title, styled.Key.Of("> ").Join(s.callLine(m, room.inside()-2)))
	pane.Edge = edge(s.editing)
	if s.answer != nil && room.height < 2*smallestPane { // no pane fits below
		pane.Rows = append(pane.Rows, styled.Row{Line: view.Headline(s.answer)})
	}
	return pane
}

const whyInvitation = "Type what Claude wanted to do. As you type, you see whether it runs, asks or is denied, " +
	"and which rule decides that. For example:\n" +
	"- cd web && npm test\n- Edit(src/a.ts)\n- Read(~/.ssh/config)\n- https://example.com\n- mcp__github__create_issue"

func (s *whyScreen) answerPane(m *Model, room size) styled.Pane {
	width := room.prose()
	if s.answer == nil {
		s.text = scroll{}
		return styled.Titled("Answer", styled.Faint.Paragraphs(whyInvitation, width)...)
	}
	lines := view.Draw(width, view.AnswerBlocks(s.answer, m.project.AskOtherAgents(s.answer.Call)...)...)
	var keys []styled.Row
	if offered := s.keyLines(m, width); offered != nil {
		keys = slices.Concat(divider, styled.Rows(offered...))
	}
	text := s.text.show(styled.Rows(lines...), max(room.rows()-len(keys), 1))
	return styled.Pane{
		Title: styled.Strong.Of("Answer"),
		Rows:  append(text, keys...),
		Foot:  s.text.more(),
		Edge:  edge(!s.editing),
	}
}

func (s *whyScreen) callLine(m *Model, width int) styled.Line {
	switch {
	case s.editing:
		return s.line.line(width, callPlaceholder)
	case s.answer != nil:
		return styled.Strong.Of(s.answer.Call.Shown(m.project.Stack))
	}
	return styled.Faint.Of(callPlaceholder)
}

func (s *whyScreen) keyLines(m *Model, width int) (lines []styled.Line) {
	offer := func(key redact.Text, label styled.Line) {
		if s.editing {
			key = "enter, then " + key
		}
		lines = append(lines, styled.Hang(styled.Key.Of(key+"  "), label.Cut(2*width), width)...)
	}
	if s.answer.CanAskHooks() {
		offer("x", styled.Plain.Of("Run the hooks to see what they say (you confirm first)"))
	}
	if s.answer.Fix.Edit != nil {
		offer("f", view.AnswerFix(s.answer))
	} else if s.answer.NoFix != "" {
		lines = slices.Concat(lines, styled.Caution.Wrap(s.answer.NoFix, width))
	}
	if !s.answer.Verdict.Cause.Refuses() {
		offer("b", styled.Plain.Of(fixes.BlockCall(m.project.Resolution, s.answer.Call).Label))
	}
	return lines
}
