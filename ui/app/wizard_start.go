package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A problem is an entry of the wizard's first menu.
type problem struct {
	title, hint  redact.Text
	needsHistory bool // past calls are part of the answer
	start        func(wizard) tea.Cmd
}

const repositoryQuestion = "What does this repository allow?"

func (m *Model) openWizard() tea.Cmd {
	choices := &menu{title: "What is bothering you?", details: m.stateLines}
	offer := func(c problem) {
		choices.add(styled.Plain.Of(c.title), c.hint, func() tea.Cmd { return m.startWizard(c) })
	}
	offer(problem{"It keeps asking", "fix the causes, and pick a setup", true, keepsAsking})
	offer(problem{"Bypass or Auto does not stick", "set the mode in the right file", false, askWhichMode})
	offer(problem{"It touched something it should not", "protect secrets and data", false, touchedSomething})
	choices.add(styled.Plain.Of(repositoryQuestion), "see its hooks, servers and rules", m.openRepository)
	offer(tidyUp)
	return m.open(choices)
}

// stateLines is how things stand, to choose a problem by.
func (m *Model) stateLines(width int) []styled.Line {
	p := m.project
	allows := phrase.Count(p.Working(settings.Allow), "allow rule")
	state := styled.Plain.Of("Claude Code starts here in ").Join(view.Mode(p.Starts[resolve.Terminal].Mode)).
		Add(styled.Plain, " mode, with "+allows+".")
	if refusal := p.Starts[resolve.Terminal].Refusal; refusal != "" {
		state = styled.Danger.Of("Claude Code does not start here: " + refusal + ".")
	}
	if p.Provisional() {
		state = state.Add(styled.Plain, " Your own settings have not been read yet.")
	}
	return append(
		styled.Hang(nil, state, width),
		styled.Faint.Wrap("Nothing is written until you have seen the diff.", width)...)
}

func about(topic fixes.Topic) findingFilter {
	return func(f *fixes.Finding) bool { return f.BearsOn(topic) }
}

func (m *Model) openRepository() tea.Cmd {
	return m.open(&page{
		title: repositoryQuestion,
		final: true,
		lines: func(width int) []styled.Line {
			p := m.project
			lines := view.Draw(width, p.GrantBlocks(30)...)
			for _, f := range p.Findings {
				if f.BearsOn(fixes.Exposure) && f.File.FromRepository() && f.Check.ID != checks.RepoGrant ||
					f.BearsOn(fixes.OtherAgentsReach) {
					lines = append(lines, messageLines(f, width)...)
				}
			}
			return paragraphs(lines, styled.Hang(nil, view.ExposureLine(m.exposure), width))
		},
	})
}

// A fixFinder gives the fix for a call, or says why there is none.
type fixFinder func(*resolve.Resolution, resolve.Call, resolve.Situation) (fix fixes.Fix, whyNot redact.Text)

// askForCall lets the user type a call, shows its verdict as they do, and takes the fixFinder's fix for it.
func askForCall(w wizard, intro redact.Text, fixFor fixFinder, next func(wizard) tea.Cmd) tea.Cmd {
	in := resolve.Situation{Surface: w.m.project.Source.Surface}
	feedback := func(text string, width int) []styled.Line {
		call, err := resolve.ParseCall(text)
		if err != nil {
			return nil
		}
		fix, whyNot := fixFor(w.plan.After(), call, in)
		lead := styled.Caution.Wrap(whyNot, width)
		if fix.Edit != nil {
			lead = keyLine("enter", fix.Label, width)
		}
		answer := project.Ask(w.plan.After(), call, in)
		return slices.Concat(lead, blank, view.Draw(width, view.AnswerBlocks(answer)...))
	}
	accept := func(text string) tea.Cmd {
		call, err := resolve.ParseCall(text)
		if err != nil {
			return next(w)
		}
		return w.with(func(p *plan.Plan) {
			if fix, _ := fixFor(p.After(), call, in); fix.Edit != nil {
				p.Do(fix.Label, fix.Edit)
			}
		}).then(next)
	}
	return w.m.open(&question{
		title:       w.title,
		intro:       intro + " To skip this, just press Enter.",
		line:        newField(""),
		placeholder: callPlaceholder,
		feedback:    feedback,
		accept:      accept,
	})
}

// startingLocallyIn is the edit that sets the mode in the local file.
func startingLocallyIn(mode settings.Mode) func(*plan.Plan) {
	return func(p *plan.Plan) { p.SetMode(p.File(layers.Local), mode) }
}
