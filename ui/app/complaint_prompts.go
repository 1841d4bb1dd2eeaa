package app

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func keepsAsking(w walk) tea.Cmd {
	m := w.m
	prompts := &m.history
	w.wantsFewerPrompts = true
	return tea.Batch(prompts.load(m), w.askAboutEach(about(fixes.Prompts), func(w walk) tea.Cmd {
		if prompts.summary != nil || prompts.progress == nil && prompts.past == nil {
			return askHowToAskLess(w)
		}
		wait := &page{
			title: w.title,
			lines: func(width int) []styled.Line {
				return styled.Faint.Wrap("Reading your past prompts…", width)
			},
		}
		prompts.waiting = append(prompts.waiting, func() tea.Cmd {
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
	m := w.m
	mode := w.plan.After().Starts[m.project.Source.Surface].Mode
	done := func(w walk) tea.Cmd { return w.finish("Nothing was changed.\n\n" + view.OtherCauses) }
	step := &menu{
		title: w.title,
		intro: "A new conversation will start in " + mode.String() + ", which " + modeHints[mode] +
			". What else should change?",
	}
	if summary := m.history.summary; summary != nil && summary.Proposals != nil && mode != settings.Bypass {
		step.details = func(int) []styled.Line { return proposalLines(summary.Proposals) }
		step.add(styled.Plain.Of("Allow these rules in this project"), "", func() tea.Cmd {
			return w.doing(allowing(summary.Proposals...)).then(done)
		})
	}
	changed := len(w.plan.Changes) > 0
	if changed {
		step.add(styled.Plain.Of("Nothing more: show the diff"), "", func() tea.Cmd { return done(w) })
	}
	step.add(styled.Plain.Of("Name a call that keeps asking"), "", func() tea.Cmd {
		return askForCall(w, "Which call keeps asking?", endingPrompt, done)
	})
	if settings.AcceptEdits.LooserThan(mode) {
		step.add(styled.Plain.Of("Stop asking about edits in this project"), "", func() tea.Cmd {
			return w.doing("Accept edits in this project", startingLocallyIn(settings.AcceptEdits)).then(done)
		})
	}
	if !m.project.Stack.Consent.Conversations && !m.terminal.NoHost {
		const offer = "The History screen can read your past prompts, and propose rules from them."
		step.details = func(width int) []styled.Line { return slices.Concat(blank, styled.Faint.Wrap(offer, width)) }
	}
	if !changed {
		step.add(styled.Plain.Of("Nothing: what else could it be?"), "", func() tea.Cmd { return done(w) })
	}
	return m.open(step)
}

func proposalLines(proposals []history.Proposal) []styled.Line {
	lines := []styled.Line{nil, styled.Faint.Of(view.ProposalsTitle)}
	for _, proposal := range proposals {
		lines = append(lines, view.ProposalLine(proposal))
	}
	return lines
}

func endingPrompt(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fixes.Fix, string) {
	fix, whyNot := fixes.EndPrompt(r, call, in)
	return fix, cmp.Or(whyNot, "It already runs without asking.")
}
