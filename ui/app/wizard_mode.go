package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func askWhichMode(w wizard) tea.Cmd {
	step := &menu{title: w.title, intro: "Which mode do you want? Both act without asking."}
	for _, mode := range []settings.Mode{settings.Bypass, settings.Auto} {
		step.add(view.Mode(mode), modeHints[mode], func() tea.Cmd {
			if lock := w.plan.After().LockOn(mode); lock != nil {
				return w.finish(w.plan.Before.Stack.NameOf(lock) + " turns " + redact.Name(mode) +
					" mode off, and no other file or flag can turn it back on. If that file is yours, remove the setting " +
					"there. If it holds managed settings, only an administrator can.")
			}
			return askWhere(w, mode)
		})
	}
	return w.m.open(step)
}

// A modeChoice is a mode, and where the user wants it to start.
type modeChoice struct {
	mode            settings.Mode
	terminal, panel bool
}

func askWhere(w wizard, mode settings.Mode) tea.Cmd {
	editor := w.plan.Before.Stack.File(layers.EditorUser).Name
	step := &menu{
		title: w.title,
		intro: "Where should it start in " + redact.Name(mode) + " mode? " +
			"The terminal and the chat panel read different files.",
	}
	offer := func(label redact.Text, wanted modeChoice) {
		step.add(styled.Plain.Of(label), "", func() tea.Cmd { return askWhichProjects(w, wanted) })
	}
	offer("The terminal", modeChoice{mode: mode, terminal: true})
	offer("The "+editor+" panel", modeChoice{mode: mode, panel: true})
	offer("Both", modeChoice{mode: mode, terminal: true, panel: true})
	return w.m.open(step)
}

func askWhichProjects(w wizard, wanted modeChoice) tea.Cmd {
	step := &menu{title: w.title, intro: "For which projects?"}
	step.add(styled.Plain.Of("All my projects"), "in your own settings", func() tea.Cmd {
		return w.askAboutEach(about(fixes.BrokenFiles), func(w wizard) tea.Cmd {
			return w.doing("Start in "+redact.Name(wanted.mode), wanted.edit).then(clearIgnoredModes)
		})
	})
	if wanted.terminal {
		step.add(styled.Plain.Of("Only this project"), "gives you a command to start with", func() tea.Cmd {
			fix := checks.OnlyThisProject(wanted.mode)
			if wanted.panel {
				fix.Advice = "In the panel, pick the mode by hand in each conversation. Bypass is on its menu once " +
					settings.KeyEditorSwitch + " is on. " + fix.Advice
			}
			return w.m.advise(fix)
		})
	}
	editor := w.plan.Before.Stack.File(layers.EditorUser)
	if wanted.panel && wanted.mode == settings.Bypass && w.plan.After().PanelSwitch(editor) == nil {
		step.add(styled.Plain.Of("Just add it to the panel's menu"), "you then pick it by hand", func() tea.Cmd {
			offered := w.doing("Add Bypass to the panel's menu", func(p *plan.Plan) { p.OfferBypassIn(p.Again(editor)) })
			return offered.then(func(w wizard) tea.Cmd { return w.finish("") })
		})
	}
	if len(step.choices) == 1 {
		return step.takeSelected()
	}
	return w.m.open(step)
}

// edit sets the mode for every project.
func (wanted modeChoice) edit(p *plan.Plan) {
	if wanted.terminal {
		p.StartTerminalIn(wanted.mode)
	}
	if wanted.panel {
		p.StartPanelIn(p.File(layers.EditorUser), wanted.mode)
	}
}

func clearIgnoredModes(w wizard) tea.Cmd {
	return w.askAboutEach(about(fixes.IgnoredModes), func(w wizard) tea.Cmd {
		return w.finish(startsAnswer(w.plan.After()))
	})
}

func startsAnswer(r *resolve.Resolution) redact.Text {
	var lines []redact.Text
	for _, surface := range resolve.InteractiveSurfaces {
		if start := r.Starts[surface]; start.Refusal != "" {
			lines = append(lines, redact.Sprintf("- %s does not start: %s.", surface, start.Refusal))
		} else {
			lines = append(lines, redact.Sprintf("- %s starts in %s mode, set by %s.",
				surface, start.Mode, start.Winner().Layer()))
		}
	}
	return "There is nothing to change in your files.\n" + redact.Join(lines, "\n") +
		"\n\nClaude Code reads the mode only when it starts, so begin a new conversation. " +
		"In VS Code, run Reload Window first.\n\n" +
		view.OtherCauses
}
