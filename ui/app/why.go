package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers"
	"permtui/resolve"
	"permtui/ui/ink"
	"permtui/ui/view"
)

const callPlaceholder = "a shell command, Edit(src/a.ts), a URL or an MCP tool"

// The whyScreen decides a call as it is typed.
type whyScreen struct {
	line    *field
	editing bool
	// given is a call from a conversation. It stands until the user types another.
	given  *resolve.Call
	in     resolve.Situation
	answer *view.Answer
	scroll scroll
}

func (s *whyScreen) field() *field {
	if !s.editing {
		return nil
	}
	return s.line
}

func (s *whyScreen) enter(m *Model) tea.Cmd {
	if s.line == nil {
		s.line, s.in.Surface = newField("[ ] ?"), m.project.Source.Surface
	}
	s.editing = s.answer == nil
	return nil
}

// showCall answers for a call that Claude Code made.
func (s *whyScreen) showCall(m *Model, call resolve.Call, in resolve.Situation) tea.Cmd {
	*s = whyScreen{line: newField("[ ] ?"), given: &call, in: in}
	s.typed(m)
	return m.show(onWhy)
}

func (m *Model) showPrompt() tea.Cmd {
	c := m.project.Asking()
	switch {
	case !m.project.Stack.Consent.Conversations:
		return m.cannot("Conversations have not been read; g offers to.")
	case c == nil || c.Waiting.Tool == "":
		return m.cannot("No conversation here shows a call waiting at a prompt.")
	}
	call, in := m.project.Prompt(c)
	return m.why.showCall(m, call, in)
}

func (s *whyScreen) typed(m *Model) {
	if s.answer = nil; s.line == nil {
		return
	}
	if call, err := resolve.ParseCall(s.line.text()); err == nil {
		s.given, s.in.Dir, s.answer = nil, "", view.Ask(m.project.Resolution, call, s.in)
	} else if s.given != nil {
		s.answer = view.Ask(m.project.Resolution, *s.given, s.in)
	}
}

func (s *whyScreen) bindings(m *Model) []binding {
	setEditing := func(editing bool) func() tea.Cmd {
		return func() tea.Cmd {
			s.editing = editing
			return nil
		}
	}
	nextMode := bind("tab shift+tab", "mode", "Decide in the next mode", func() tea.Cmd {
		s.in.Mode = cmp.Or(s.in.Mode, m.project.Starts[s.in.Surface].Mode)%layers.Plan + 1
		s.typed(m)
		return nil
	})
	if s.editing {
		return []binding{bind("enter esc", "done typing", "Stop typing, so that the other keys work", setEditing(false)), nextMode, s.scroll.moving()}
	}
	return []binding{
		bind("enter /", "edit", "Type or change the call; Enter again ends typing", setEditing(true)),
		bind("c", "clear", "Type another call", func() tea.Cmd {
			*s = whyScreen{}
			return s.enter(m)
		}),
		nextMode,
		bind("f", "", "Preview the smallest change that lets it run", func() tea.Cmd { return s.letRun(m) }),
		bind("b", "", "Preview a rule that blocks it", func() tea.Cmd { return s.block(m) }),
		bind("e", "", "Open the deciding rule in $EDITOR", func() tea.Cmd {
			if s.answer == nil || s.answer.Verdict.Rule == nil {
				return m.cannot("No rule decides this, so there is no line to open.")
			}
			return m.edit(s.answer.Verdict.Rule.File, s.answer.Verdict.Rule.Offset)
		}).deliberate(),
		{keys: moveKeys, run: s.scroll.moving().run},
	}
}

func (s *whyScreen) letRun(m *Model) tea.Cmd {
	if s.answer == nil {
		return m.cannot("Type a call first: Enter.")
	}
	return m.endPrompt(s.answer.Call, s.in)
}

// endPrompt previews the smallest change that lets a call run, or says why there is none.
func (m *Model) endPrompt(call resolve.Call, in resolve.Situation) tea.Cmd {
	if fix, whyNot := fixes.EndPrompt(m.project.Resolution, call, in); fix.Edit == nil {
		return m.cannot(cmp.Or(whyNot, "It already runs without asking."))
	}
	return m.propose(func(p *view.Project) *fixes.Plan {
		plan := fixes.NewPlan(p.Resolution)
		if fix, _ := fixes.EndPrompt(p.Resolution, call, in); fix.Edit != nil {
			plan.Do(fix.Label, fix.Edit)
		}
		return plan
	})
}

func (s *whyScreen) block(m *Model) tea.Cmd {
	switch {
	case s.answer == nil:
		return m.cannot("Type a call first: Enter.")
	case s.answer.Verdict.Cause >= resolve.DenyRule:
		return m.cannot("It is already denied.")
	}
	fix := fixes.BlockCall(m.project.Resolution, s.answer.Call)
	return m.change(fix.Label, fix.Edit)
}

func (s *whyScreen) draw(m *Model, width, height int) []ink.Line {
	inside := ink.Inside(width, 1)
	line, title := ink.Faint.Of(callPlaceholder), "Why does this call prompt?"
	switch {
	case s.editing:
		line = s.line.line(inside-2, callPlaceholder)
	case s.answer != nil:
		line = ink.Strong.Of(s.answer.Call.Shown(m.project.Stack))
	}
	if c := m.project.Asking(); c != nil && s.given != nil && c.Waiting.Subject == s.given.Subject {
		title = "Claude is asking right now"
	}
	top := append(heading(title), ink.Row{Line: ink.Key.Of("> ").Join(line)})
	if s.answer == nil {
		table := view.ModeTable(m.project.Resolution, s.in.Surface, inside)
		return box(width, height, top, heading("The six modes, loosest first, under your rules"), s.scroll.lines(table, max(height-4, 0)))
	}
	keys := s.keyLines(m, inside)
	room := max(height-4-len(keys), 1)
	return box(width, height, top, []ink.Row{ink.Heading(nil)}, padded(s.scroll.lines(s.answer.Lines(inside), room), room), ink.Rows(keys...))
}

func (s *whyScreen) keyLines(m *Model, width int) (lines []ink.Line) {
	offer := func(key string, label ink.Line) {
		if s.editing {
			key = "enter " + key
		}
		lines = append(lines, ink.Key.Of(key+"  ").Join(label))
	}
	if s.answer.Fix.Edit != nil {
		offer("f", s.answer.FixLine())
	} else if s.answer.NoFix != "" {
		lines = slices.Concat(lines, ink.Caution.Wrap(s.answer.NoFix, width))
	}
	if s.answer.Verdict.Cause < resolve.DenyRule {
		offer("b", ink.Plain.Of(fixes.BlockCall(m.project.Resolution, s.answer.Call).Label))
	}
	return lines
}
