package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

const callPlaceholder = "a shell command, Edit(src/a.ts), a URL or an MCP tool"

// The whyScreen decides a call as it is typed.
type whyScreen struct {
	line    *field
	editing bool
	// given is a call from a conversation. It stands until the user types another.
	given *resolve.Call
	in    resolve.Situation
	// skill and subagent name where the call is made. Either may be empty.
	skill, subagent string
	answer          *view.Answer
	text            prose
	keys            []styled.Line
}

func (s *whyScreen) name() string { return "Why" }

// keysOfAnEmptyLine still change screens and open help.
const keysOfAnEmptyLine = "[ ] ?"

func (s *whyScreen) field() *field {
	if !s.editing {
		return nil
	}
	return s.line
}

func (s *whyScreen) enter(m *Model) tea.Cmd {
	if s.line == nil {
		s.line = newField(keysOfAnEmptyLine)
		s.in.Surface = m.project.Source.Surface
	}
	s.editing = s.answer == nil
	return nil
}

// showCall answers for a call that Claude Code made.
func (s *whyScreen) showCall(m *Model, call resolve.Call, in resolve.Situation) tea.Cmd {
	*s = whyScreen{line: newField(keysOfAnEmptyLine), given: &call, in: in}
	if in.Skill != nil {
		s.skill = in.Skill.Names[0]
	}
	if in.Subagent != nil {
		s.subagent = in.Subagent.Names[0]
	}
	s.refresh(m)
	return m.show(s)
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

func (s *whyScreen) typed(m *Model) { s.refresh(m) }

func (s *whyScreen) refresh(m *Model) {
	s.answer = nil
	if s.line == nil {
		return
	}
	within, err := m.project.Within(s.in, s.skill, s.subagent)
	if err != nil { // its file has gone
		s.skill, s.subagent = "", ""
		within, _ = m.project.Within(s.in, "", "")
		m.fail(err)
	}
	s.in = within
	call, err := resolve.ParseCall(s.line.text())
	if err == nil {
		s.given = nil
		s.in.Dir = ""
		s.answer = view.Ask(m.project.Resolution, call, s.in)
	} else if s.given != nil {
		s.answer = view.Ask(m.project.Resolution, *s.given, s.in)
	}
}

func (s *whyScreen) bindings(m *Model) []binding {
	nextMode := bind("tab shift+tab", "mode", "Decide in the next mode", does(func() {
		s.in.Mode = cmp.Or(s.in.Mode, m.project.Starts[s.in.Surface].Mode).Next()
		s.refresh(m)
	}))
	if s.editing {
		stop := does(func() { s.editing = false })
		return []binding{
			bind("enter esc", "done typing", "Stop typing, so that the other keys work", stop),
			nextMode,
			s.text.moving(),
		}
	}
	return []binding{
		bind("enter /", "edit", "Type or change the call; Enter again ends typing", does(func() { s.editing = true })),
		bind("c", "clear", "Type another call", func() tea.Cmd {
			*s = whyScreen{skill: s.skill, subagent: s.subagent}
			return s.enter(m)
		}),
		nextMode,
		bind("f", "", "Preview the smallest change that lets it run", func() tea.Cmd { return s.letRun(m) }),
		bind("b", "", "Preview a rule that blocks it", func() tea.Cmd { return s.block(m) }),
		bind("E", "", "Preview recording this answer as what the team expects", func() tea.Cmd { return s.expect(m) }),
		bind("S", "skill", "Decide inside a skill or subagent", func() tea.Cmd { return s.chooseWithin(m) }),
		bind("x", "", "Show the hooks that would see it, and offer to run them", func() tea.Cmd { return s.offerHooks(m) }),
		bind("e", "", "Open the deciding rule in $EDITOR", func() tea.Cmd { return s.editRule(m) }).deliberate(),
		s.text.moving().hinting(""),
	}
}

func (s *whyScreen) editRule(m *Model) tea.Cmd {
	if s.answer != nil && s.answer.Verdict.Place != nil {
		return m.edit(place{s.answer.Verdict.Place.File, s.answer.Verdict.Place.Offset})
	}
	if s.answer == nil || s.answer.Verdict.Rule == nil {
		return m.cannot("No rule decides this, so there is no line to open.")
	}
	deciding := s.answer.Verdict.Rule
	return m.edit(place{deciding.File, deciding.Offset})
}

func (s *whyScreen) letRun(m *Model) tea.Cmd {
	if s.answer == nil {
		return m.cannot("Type a call first: Enter.")
	}
	return m.endPrompt(s.answer.Call, s.answer.In)
}

// endPrompt previews the smallest change that lets a call run, or says why there is none.
func (m *Model) endPrompt(call resolve.Call, in resolve.Situation) tea.Cmd {
	if fix, whyNot := endingPrompt(m.project.Resolution, call, in); fix.Edit == nil {
		return m.cannot(whyNot)
	}
	return m.propose(func(p *view.Project) *plan.Plan {
		change := plan.New(p.Resolution)
		if fix, _ := fixes.EndPrompt(p.Resolution, call, in); fix.Edit != nil {
			change.Do(fix.Label, fix.Edit)
		}
		return change
	})
}

func (s *whyScreen) block(m *Model) tea.Cmd {
	switch {
	case s.answer == nil:
		return m.cannot("Type a call first: Enter.")
	case s.answer.Verdict.Cause.Refuses():
		return m.cannot("It is already denied.")
	}
	fix := fixes.BlockCall(m.project.Resolution, s.answer.Call)
	return m.change(fix.Label, fix.Edit)
}

func (s *whyScreen) expect(m *Model) tea.Cmd {
	if s.answer == nil {
		return m.cannot("Type a call first: Enter.")
	}
	fix, whyNot := fixes.ExpectAnswer(m.project.Resolution, s.answer.Call, s.answer.In)
	if fix.Edit == nil {
		return m.cannot(whyNot)
	}
	return m.change(fix.Label, fix.Edit)
}

func (s *whyScreen) arrange(m *Model, room size) {
	const callHeight = 2 // its line, and the rule below it
	width := room.inside()
	height := room.height - borders - callHeight
	if s.answer == nil {
		s.text.fit(m, view.ModeTable(m.project.Resolution, s.in.Surface, width), size{width, height})
		return
	}
	s.keys = s.keyLines(m, width)
	lines := s.answer.Lines(width)
	if others := m.project.SideBySide(s.answer, width); others != nil {
		belowHeadline := slices.IndexFunc(lines, func(line styled.Line) bool { return line == nil }) + 1
		lines = slices.Insert(lines, belowHeadline, append(others, nil)...)
	}
	s.text.fit(m, lines, size{width, max(height-len(s.keys), 1)})
}

func (s *whyScreen) draw(m *Model, room size) []styled.Line {
	title := "Why does this call prompt?"
	if c := m.project.Asking(); c != nil && s.given != nil && c.Waiting.Subject == s.given.Subject {
		title = "Claude is asking right now"
	}
	call := styled.Rows(styled.Key.Of("> ").Join(s.callLine(m, room.inside()-2)))
	if s.answer == nil {
		return box(room, heading(title), call, heading(modeTableTitle), s.text.rows())
	}
	answer := padded(s.text.rows(), s.text.viewport.Height)
	return box(room, heading(title), call, divider(), answer, styled.Rows(s.keys...))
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
	offer := func(key string, label styled.Line) {
		if s.editing {
			key = "enter " + key
		}
		lines = append(lines, styled.Key.Of(key+"  ").Join(label))
	}
	if s.answer.HooksMayDiffer() && s.answer.In.Hooked == nil && s.answer.WhyHooksStayOff() == nil {
		offer("x", styled.Plain.Of("Ask the hooks; it shows their commands first"))
	}
	if s.answer.Fix.Edit != nil {
		offer("f", s.answer.FixLine())
	} else if s.answer.NoFix != "" {
		lines = slices.Concat(lines, styled.Caution.Wrap(s.answer.NoFix, width))
	}
	if !s.answer.Verdict.Cause.Refuses() {
		offer("b", styled.Plain.Of(fixes.BlockCall(m.project.Resolution, s.answer.Call).Label))
	}
	return lines
}
