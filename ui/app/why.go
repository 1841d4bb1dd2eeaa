package app

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/typed"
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
	answer          *project.Answer
	text            scroll
}

func (s *whyScreen) name() redact.Text { return "Why" }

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
	c := history.Asking(m.project.Resolution)
	switch {
	case !m.project.Stack.Consent.Conversations:
		return m.cannot("permtui has not read your conversations. Press g to let it.")
	case c == nil || c.Waiting.Tool == "":
		return m.cannot("Claude is not asking about anything in this project right now.")
	}
	call, in := history.Prompt(m.project.Resolution, c)
	return m.why.showCall(m, call, in)
}

func (s *whyScreen) typed(m *Model) { s.refresh(m) }

func (s *whyScreen) refresh(m *Model) {
	s.answer = nil
	if s.line == nil {
		return
	}
	within, err := typed.Within(m.project.Resolution, s.in, s.skill, s.subagent)
	if err != nil { // its file has gone
		s.skill, s.subagent = "", ""
		within, _ = typed.Within(m.project.Resolution, s.in, "", "")
		m.fail(err)
	}
	s.in = within
	call, err := resolve.ParseCall(s.line.text())
	if err == nil {
		s.given = nil
		s.in.Dir = ""
		s.answer = project.Ask(m.project.Resolution, call, s.in)
	} else if s.given != nil {
		s.answer = project.Ask(m.project.Resolution, *s.given, s.in)
	}
}

func (s *whyScreen) bindings(m *Model) []binding {
	nextMode := does(func() {
		s.in.Mode = cmp.Or(s.in.Mode, m.project.Starts[s.in.Surface].Mode).Next()
		s.refresh(m)
	})
	if s.editing {
		stop := does(func() { s.editing = false })
		return []binding{
			bind("enter esc tab", "done typing", "Stop typing, so that the other keys work", stop),
			bind("shift+tab", "mode", nextModeHelp, nextMode).hintedIf(s.answer != nil),
			s.text.moving(),
		}
	}
	hasAnswer := s.answer != nil
	withAnswer := func(act func(*Model) tea.Cmd) func() tea.Cmd {
		if !hasAnswer {
			return func() tea.Cmd { return m.cannot("Press Enter and type a command first.") }
		}
		return func() tea.Cmd { return act(m) }
	}
	chooseWithin := func() tea.Cmd { return s.chooseWithin(m) }
	return []binding{
		bind("enter / tab", "type", "Type or change the command (Enter again stops)", does(func() { s.editing = true })),
		bind("esc", "clear", "Clear the line, and type another command", func() tea.Cmd {
			*s = whyScreen{skill: s.skill, subagent: s.subagent}
			return s.enter(m)
		}).hintedIf(hasAnswer),
		bind("m shift+tab", "mode", nextModeHelp, nextMode).hintedIf(hasAnswer),
		s.text.moving(),
		bind("f", "fix", "Preview the smallest change that lets it run", withAnswer(s.letRun)).unhinted(),
		bind("b", "block", "Preview a rule that blocks it", withAnswer(s.block)).unhinted(),
		bind("I", "in a skill", "See the answer while a skill or subagent is in use", chooseWithin).
			hintedIf(len(m.project.Skills()) > 0),
		bind("E", "expect", "Save this answer, so that permtui check fails if it changes", withAnswer(s.expect)).unhinted(),
		bind("x", "hooks", "Show the hooks that would see it, and offer to run them", withAnswer(s.offerHooks)).unhinted(),
		bind("e", "edit", "Open the deciding rule in $EDITOR", withAnswer(s.editRule)).deliberate().unhinted(),
	}
}

const nextModeHelp = "See the answer in the next mode (also Shift+Tab, as in Claude Code)"

func (s *whyScreen) editRule(m *Model) tea.Cmd {
	if s.answer.Verdict.Place != nil {
		return m.edit(*s.answer.Verdict.Place)
	}
	if s.answer.Verdict.Rule == nil {
		return m.cannot("No rule decides this, so there is no line to open.")
	}
	return m.edit(*s.answer.Verdict.Rule.Place())
}

func (s *whyScreen) letRun(m *Model) tea.Cmd { return m.endPrompt(s.answer.Call, s.answer.In) }

// endPrompt previews the smallest change that lets a call run, or says why there is none.
func (m *Model) endPrompt(call resolve.Call, in resolve.Situation) tea.Cmd {
	if fix, whyNot := fixes.EndPrompt(m.project.Resolution, call, in); fix.Edit == nil {
		return m.cannot(cmp.Or(whyNot, "It already runs without asking."))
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
	if s.answer.Verdict.Cause.Refuses() {
		return m.cannot("It is already denied.")
	}
	fix := fixes.BlockCall(m.project.Resolution, s.answer.Call)
	return m.change(fix.Label, fix.Edit)
}

func (s *whyScreen) expect(m *Model) tea.Cmd {
	fix, whyNot := fixes.ExpectAnswer(m.project.Resolution, s.answer.Call, s.answer.In)
	if fix.Edit == nil {
		return m.cannot(whyNot)
	}
	return m.change(fix.Label, fix.Edit)
}
