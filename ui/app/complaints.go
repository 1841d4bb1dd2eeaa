package app

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers"
	"permtui/resolve"
	"permtui/ui/ink"
	"permtui/ui/view"
)

const repositoryQuestion = "What does this repository allow?"

func (m *Model) openWizard() tea.Cmd {
	choices := &menu{title: "Wizard", intro: "What is bothering you? Nothing is written until you have seen the diff."}
	complaint := func(title string, start func(walk) tea.Cmd) {
		begin := func() tea.Cmd { return start(m.startWalk(title)) }
		choices.add(ink.Plain.Of(title), "", func() tea.Cmd {
			if len(m.project.Stack.Unread()) > 0 {
				return m.askConsent("The cause may lie in your own settings.", begin)
			}
			return begin()
		})
	}
	complaint("It keeps asking", keepsAsking)
	complaint("Bypass or auto does not stick", askWhichMode)
	complaint("It touched something it should not", touchedSomething)
	choices.add(ink.Plain.Of(repositoryQuestion), "", m.openRepository)
	complaint("Tidy up", func(w walk) tea.Cmd {
		return w.through(about(fixes.Clutter), func(w walk) tea.Cmd { return w.finish("There is nothing more to tidy.") })
	})
	return m.open(choices)
}

func about(topic fixes.Topic) func(*fixes.Finding) bool {
	return func(f *fixes.Finding) bool { return f.BearsOn(topic) }
}

func keepsAsking(w walk) tea.Cmd {
	m, history := w.m, &w.m.history
	w.wantsFewerPrompts = true
	return tea.Batch(history.load(m), w.through(about(fixes.Prompts), func(w walk) tea.Cmd {
		if history.summary != nil || history.progress == nil && history.past == nil {
			return askHowToAskLess(w)
		}
		wait := &page{title: w.title, lines: func(int) []ink.Line { return []ink.Line{ink.Faint.Of("Reading your past prompts…")} }}
		history.waiting = append(history.waiting, func() tea.Cmd {
			if m.top() != pane(wait) {
				return nil
			}
			m.close()
			return askHowToAskLess(w)
		})
		return m.open(wait)
	}))
}

func askHowToAskLess(w walk) tea.Cmd {
	m, mode := w.m, w.plan.After().Starts[w.m.project.Source.Surface].Mode
	done := func(w walk) tea.Cmd { return w.finish("Nothing was changed.\n\n" + view.OtherCauses) }
	step := &menu{title: w.title, intro: "A new conversation will start in " + mode.String() + ", which " + modeHints[mode] + ". What else should change?"}
	if summary := m.history.summary; summary != nil && summary.Proposals != nil && mode != layers.Bypass {
		step.details = func(int) []ink.Line {
			lines := []ink.Line{nil, ink.Faint.Of(view.ProposalsTitle)}
			for _, proposal := range summary.Proposals {
				lines = append(lines, view.ProposalLine(proposal))
			}
			return lines
		}
		step.add(ink.Plain.Of("Allow these rules in this project"), "", func() tea.Cmd { return w.doing(allowing(summary.Proposals...)).then(done) })
	}
	changed := len(w.plan.Changes) > 0
	if changed {
		step.add(ink.Plain.Of("Nothing more: show the diff"), "", func() tea.Cmd { return done(w) })
	}
	step.add(ink.Plain.Of("Name a call that keeps asking"), "", func() tea.Cmd {
		return askForCall(w, "Which call keeps asking?", done, func(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fixes.Fix, string) {
			fix, whyNot := fixes.EndPrompt(r, call, in)
			return fix, cmp.Or(whyNot, "It already runs without asking.")
		})
	})
	if layers.AcceptEdits.LooserThan(mode) {
		step.add(ink.Plain.Of("Stop asking about edits in this project"), "", func() tea.Cmd {
			return w.doing("Accept edits in this project", func(p *fixes.Plan) { p.SetMode(p.Before.Stack.File(layers.Local), layers.AcceptEdits) }).then(done)
		})
	}
	if !m.project.Stack.Consent.Conversations && !m.terminal.NoHost {
		step.details = func(width int) []ink.Line {
			return append([]ink.Line{nil}, ink.Faint.Wrap("The History screen can read your past prompts, and propose rules from them.", width)...)
		}
	}
	if !changed {
		step.add(ink.Plain.Of("Nothing: what else could it be?"), "", func() tea.Cmd { return done(w) })
	}
	return m.open(step)
}

// askForCall lets the user type a call, shows its verdict as they do, and takes the fix that remedy gives for it.
func askForCall(w walk, intro string, next func(walk) tea.Cmd, remedy func(*resolve.Resolution, resolve.Call, resolve.Situation) (fixes.Fix, string)) tea.Cmd {
	in := resolve.Situation{Surface: w.m.project.Source.Surface}
	return w.m.open(&question{
		title: w.title, intro: intro + " Enter alone skips this.", line: newField(""), placeholder: callPlaceholder,
		judge: func(text string, width int) []ink.Line {
			call, err := resolve.ParseCall(text)
			if err != nil {
				return nil
			}
			fix, whyNot := remedy(w.plan.After(), call, in)
			lead := ink.Caution.Wrap(whyNot, width)
			if fix.Edit != nil {
				lead = keyLine("enter", fix.Label, width)
			}
			return slices.Concat(lead, []ink.Line{nil}, view.Ask(w.plan.After(), call, in).Lines(width))
		},
		accept: func(text string) tea.Cmd {
			call, err := resolve.ParseCall(text)
			if err != nil {
				return next(w)
			}
			return w.with(func(p *fixes.Plan) {
				if fix, _ := remedy(p.After(), call, in); fix.Edit != nil {
					p.Do(fix.Label, fix.Edit)
				}
			}).then(next)
		},
	})
}

func askWhichMode(w walk) tea.Cmd {
	step := &menu{title: w.title, intro: "Which mode do you want? Both act without asking."}
	for _, mode := range []layers.Mode{layers.Bypass, layers.Auto} {
		step.add(view.Mode(mode), modeHints[mode], func() tea.Cmd {
			if lock := w.plan.After().LockOn(mode); lock != nil {
				return w.finish(w.plan.Before.Stack.NameOf(lock) + " turns " + mode.String() + " off, and no other file or flag can turn it back on. " +
					"If the lock is yours, remove it there; if it is managed policy, only an administrator can.")
			}
			return askWhere(w, mode)
		})
	}
	return w.m.open(step)
}

func askWhere(w walk, mode layers.Mode) tea.Cmd {
	editor := w.plan.Before.Stack.File(layers.EditorUser).Name
	step := &menu{title: w.title, intro: "Where should it start in " + mode.String() + "? The terminal and the chat panel read different files."}
	for _, where := range []struct {
		label           string
		terminal, panel bool
	}{{"The terminal", true, false}, {"The " + editor + " panel", false, true}, {"Both", true, true}} {
		step.add(ink.Plain.Of(where.label), "", func() tea.Cmd { return askWhichProjects(w, mode, where.terminal, where.panel) })
	}
	return w.m.open(step)
}

func askWhichProjects(w walk, mode layers.Mode, terminal, panel bool) tea.Cmd {
	step := &menu{title: w.title, intro: "For which projects?"}
	step.add(ink.Plain.Of("All my projects"), "", func() tea.Cmd {
		return w.through(about(fixes.BrokenFiles), func(w walk) tea.Cmd {
			return w.doing("Start in "+mode.String(), func(p *fixes.Plan) {
				if terminal {
					p.StartTerminalIn(mode)
				}
				if panel {
					p.StartPanelIn(p.Before.Stack.File(layers.EditorUser), mode)
				}
			}).then(func(w walk) tea.Cmd {
				return w.through(about(fixes.IgnoredModes), func(w walk) tea.Cmd { return w.finish(startsAnswer(w.plan.After())) })
			})
		})
	})
	step.add(ink.Plain.Of("Only this project"), "no file can do that", func() tea.Cmd {
		fix := fixes.OnlyThisProject(mode)
		if panel {
			fix.Advice = "In the panel, pick it by hand in each conversation (bypass is on that menu once " + layers.KeyEditorSwitch + " is on). " + fix.Advice
		}
		return w.m.advise(fix)
	})
	if editor := w.plan.Before.Stack.File(layers.EditorUser); panel && mode == layers.Bypass && w.plan.After().PanelSwitch(editor) == nil {
		step.add(ink.Plain.Of("None: put it on the panel's menu"), "to pick by hand", func() tea.Cmd {
			return w.doing("Offer bypass in the panel", func(p *fixes.Plan) { p.OfferBypassIn(p.Again(editor)) }).then(func(w walk) tea.Cmd { return w.finish("") })
		})
	}
	return w.m.open(step)
}

func startsAnswer(r *resolve.Resolution) string {
	var lines []string
	for _, surface := range resolve.Surfaces[:resolve.Headless] {
		winner := r.Starts[surface].Winner()
		lines = append(lines, "- "+surface.String()+" starts in "+r.Starts[surface].Mode.String()+", from "+winner.Layer().String()+".")
	}
	return "There is nothing to change in your files.\n" + strings.Join(lines, "\n") +
		"\n\nThe mode is read only at the start: begin a new conversation (in VS Code, Reload Window first).\n\n" + view.OtherCauses
}

func touchedSomething(w walk) tea.Cmd {
	done := func(w walk) tea.Cmd {
		return w.finish("Nothing was changed.\n\nDeny rules hold in every mode, but they match text: a script or an interpreter that is allowed can reach any file. Only the sandbox or a hook can stop that.")
	}
	nameIt := func(w walk) tea.Cmd {
		return askForCall(w, "What did it touch or run?", done, func(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fixes.Fix, string) {
			if r.Decide(call, in).Cause >= resolve.DenyRule {
				return fixes.Fix{}, "That is denied now."
			}
			return fixes.BlockCall(r, call), ""
		})
	}
	return w.through(about(fixes.Exposure), func(w walk) tea.Cmd {
		mode := w.plan.After().Starts[resolve.Terminal].Mode
		if !mode.Elevated() {
			return nameIt(w)
		}
		step := &menu{title: w.title, intro: "Here Claude Code starts in " + mode.String() + ", which acts without asking."}
		step.add(ink.Plain.Of("Start this project's terminal in Manual"), "", func() tea.Cmd {
			return w.doing("Start in Manual here", func(p *fixes.Plan) { p.SetMode(p.Before.Stack.File(layers.Local), layers.Manual) }).then(nameIt)
		})
		step.add(ink.Plain.Of("Keep "+mode.String()), "", func() tea.Cmd { return nameIt(w) })
		return w.m.open(step)
	})
}

func (m *Model) openRepository() tea.Cmd {
	return m.open(&page{title: repositoryQuestion, final: true, lines: func(width int) []ink.Line {
		p := m.project
		lines := p.BringsLines(width, 30)
		for _, f := range p.Findings {
			if f.BearsOn(fixes.Exposure) && f.File.FromRepository() || f.BearsOn(fixes.OtherAgentsReach) {
				lines = append(lines, ink.Hang(view.ToneOf(f.Severity).Of(f.Severity.String()+"  "), ink.Plain.Of(f.Message), width)...)
			}
		}
		return slices.Concat(lines, []ink.Line{nil}, view.ModeTable(p.AsTrusted(), p.Source.Surface, width))
	}})
}
