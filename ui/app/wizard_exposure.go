package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/ui/styled"
)

const limitOfRules = "Deny rules apply in every mode, but they only match the text of a call. " +
	"A script or an interpreter that you allow can still reach any file. Only the sandbox or a hook can stop that."

func touchedSomething(w wizard) tea.Cmd {
	return w.askAboutEach(about(fixes.BrokenFiles), askWhatWasTouched)
}

func askAboutFindings(w wizard) tea.Cmd {
	return w.askAboutEach(about(fixes.Exposure), askAboutElevatedMode)
}

func finishExposure(w wizard) tea.Cmd { return w.finish("Nothing was changed.\n\n" + limitOfRules) }

func askAboutElevatedMode(w wizard) tea.Cmd {
	mode := w.plan.After().Starts[resolve.Terminal].Mode
	if !mode.Elevated() {
		return finishExposure(w)
	}
	step := &menu{
		title: w.title,
		intro: "Claude Code starts here in " + redact.Name(mode) + " mode, which acts without asking.",
	}
	step.add(styled.Plain.Of("Start in Manual mode in this project (terminal only)"), "", func() tea.Cmd {
		return w.doing("Start in Manual mode in this project", startingLocallyIn(settings.Manual)).then(finishExposure)
	})
	step.add(styled.Plain.Of("Keep "+redact.Name(mode)+" mode"), "", func() tea.Cmd { return finishExposure(w) })
	return w.m.open(step)
}

func askWhatWasTouched(w wizard) tea.Cmd {
	nameACall := bind("/", "type a command instead", "", func() tea.Cmd {
		return askForCall(w, "What did it touch or run?", blocking, askAboutFindings)
	})
	return askWhatToProtect(w, nil, askAboutFindings, nameACall)
}

func blocking(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fixes.Fix, redact.Text) {
	if r.Decide(call, in).Cause.Refuses() {
		return fixes.Fix{}, "That is already denied."
	}
	return fixes.BlockCall(r, call), ""
}
