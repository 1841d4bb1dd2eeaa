package checks

import (
	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

const (
	fixMoveToUser  fixes.FixID = "move-to-user"
	fixKeepAsking  fixes.FixID = "keep-asking"
	fixThisProject fixes.FixID = "this-project"
)

var ignoredMode = fixes.Check{
	ID:    "ignored-mode",
	Title: "A project file cannot set Bypass or Auto",
	Explanation: `
A project's settings.json and settings.local.json cannot start Claude Code in Auto or, since 2.1.257, in Bypass.
	Otherwise any repository could switch your prompts off. Claude Code ignores the value without saying so. If a
	project's file says Auto and your user settings say Bypass, it ignores both. Many guides still put Bypass in
	settings.local.json, which worked up to 2.1.252.
In your user settings the mode works, for every project. For one project alone, pass a flag when you start Claude
	Code.`,
	Fixes:  []fixes.FixID{fixMoveToUser, fixes.FixRemove, fixKeepAsking},
	Topics: []fixes.TopicLink{{Topic: fixes.IgnoredModes, If: isWarningOrError}, {Topic: fixes.Clutter, If: isNote}},
	Find:   findIgnoredModes,
}

// launchCommand starts one conversation in mode.
func launchCommand(mode settings.Mode) redact.Text {
	if mode == settings.Bypass {
		return "claude --dangerously-skip-permissions"
	}
	return "claude --permission-mode " + redact.Show(mode.Value())
}

// OnlyThisProject hands over the launch command, since no file can give an elevated mode to one project.
func OnlyThisProject(mode settings.Mode) fixes.Fix {
	return fixes.Fix{
		ID:      fixThisProject,
		Label:   "Use it in this project only",
		Command: launchCommand(mode),
		Advice:  "No setting starts only one project in " + redact.Name(mode) + ". Start Claude Code here with:",
	}
}

func removeModeFix(f *layers.File, label redact.Text) fixes.Fix {
	return fixes.Fix{ID: fixes.FixRemove, Label: label, Edit: func(p *plan.Plan) { p.SetMode(f, settings.NoMode) }}
}

func findIgnoredModes(a *fixes.Audit) {
	for _, f := range a.Stack.Files {
		if f.State != layers.Loaded || !a.ProjectCannotSet(f) {
			continue
		}
		mode := f.Mode.Mode
		start := a.Starts[resolve.Terminal].Mode
		user := a.Stack.File(layers.User)
		finding := fixes.Finding{
			Severity: fixes.Warning,
			File:     f,
			Offset:   f.Mode.Offset,
			Tag:      "IGNORED",
			OptIn:    fixes.NeedsCheckName,
			Kind:     mode.Value(),
		}
		remove := removeModeFix(f, "Remove it")
		if user.Mode.Mode == mode && user.State == layers.Loaded {
			finding.Severity = fixes.Note
			finding.Fixes = []fixes.Fix{remove}
			finding.Kind = "as the user file"
			finding.Message = redact.Sprintf(
				"A project file cannot set %s. It works here only because your user settings set it too.", mode)
			finding.OptIn = optInForWiderFile(f, user)
			if a.Stack.File(layers.Project).Mode.Set {
				finding.OptIn = fixes.NeedsFixName // it outranks the team's value
			}
			a.Report(finding)
			continue
		}
		outcome := redact.Text("so Claude keeps asking")
		if start != settings.Manual {
			outcome = "so this line does nothing"
		}
		finding.Message = redact.Sprintf("A project file cannot start Claude Code in %s, %s.", mode, outcome)
		move := fixes.Fix{
			ID:    fixMoveToUser,
			Label: moveToUserLabel,
			Edit: func(p *plan.Plan) {
				p.SetMode(p.File(layers.User), mode)
				p.SetMode(f, settings.NoMode)
				if p.Err == nil && a.LockOn(mode) == nil {
					p.StartTerminalIn(mode)
				}
			},
		}
		only := OnlyThisProject(mode)
		keep := fixes.Fix{
			ID:    fixKeepAsking,
			Label: keepAskingLabel,
			Edit:  func(p *plan.Plan) { p.SetMode(f, settings.Manual) },
		}
		switch {
		case a.LockOn(mode) != nil:
			finding.Fixes = []fixes.Fix{remove, keep}
		case f.Personal():
			finding.Fixes = []fixes.Fix{move, only, remove, keep}
		default: // a stranger may have written it
			finding.Fixes = []fixes.Fix{keep, move, only, remove}
		}
		a.Report(finding)
	}
}
