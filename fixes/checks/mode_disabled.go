package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

var modeDisabled = fixes.Check{
	ID:    "mode-disabled",
	Title: "A mode that another setting disables",
	Explanation: `
disableBypassPermissionsMode and disableAutoMode work from any settings file, not only managed settings. Claude Code
	still starts, in Manual instead of Auto, or in its default mode instead of Bypass. In a terminal that default is
	Auto. Some models also have no auto mode.
The variable CLAUDE_CODE_SUBPROCESS_ENV_SCRUB forces Manual whatever the settings say. If your own file sets it, the
	first fix switches it off. Commands can then read Claude Code's credentials from their environment.`,
	Fixes:  []fixes.FixID{fixes.FixRemove, fixUnlock},
	Topics: []fixes.TopicLink{{Topic: fixes.IgnoredModes}},
	Find:   findDisabledModes,
}

func findDisabledModes(a *fixes.Audit) {
	for _, f := range a.Stack.Files {
		switch {
		case f.State != layers.Loaded || a.ProjectCannotSet(f):
		case f.FromArguments && a.Stack.Launch.SkipPrompts:
			reportIfLocked(a, f, settings.Bypass, resolve.Terminal)
		case f.FromArguments:
			reportIfLocked(a, f, a.Stack.Launch.Mode, resolve.Terminal)
		case f.Layer.IsClaudes():
			reportIfLocked(a, f, f.Mode.Mode, resolve.Terminal)
		case f.Layer == layers.EditorUser && f.Mode.Mode == settings.Bypass:
			reportIfLocked(a, f, settings.Bypass, resolve.VSCode)
		}
	}
}

func reportIfLocked(a *fixes.Audit, f *layers.File, mode settings.Mode, surface resolve.Surface) {
	finding := fixes.Finding{
		Severity: fixes.Warning,
		File:     f,
		Offset:   f.Mode.Offset,
		Tag:      "DISABLED",
		Kind:     mode.Value(),
		Fixes:    []fixes.Fix{removeModeFix(f, "Remove "+redact.Name(mode)+" from this file")},
	}
	start := &a.Starts[surface]
	lock := a.LockOn(mode)
	switch candidate, isMade := start.FateOf(f); {
	case lock != nil:
		if lock.Personal() {
			finding.Fixes = append(finding.Fixes, unlockFix(lock, mode))
		}
		finding.OptIn = max(fixes.NeedsCheckName, optInForWiderFile(f, lock))
		finding.Message = redact.Sprintf("%s turns %s off, so Claude Code starts in %s.",
			a.Stack.NameOf(lock), mode, start.Mode)
	case isMade && candidate.Fate == resolve.Locked:
		finding.OptIn = fixes.NeedsFixName
		finding.Message = redact.Sprintf("Claude Code starts in %s, not %s, because %s.", start.Mode, mode, candidate.Why)
		if a.Scrubs() {
			offerToStopScrubbing(a, &finding, mode)
		}
	default:
		return
	}
	a.Report(finding)
}

// fixUnlock takes away what turns the mode off.
const fixUnlock fixes.FixID = "unlock"

func unlockFix(lock *layers.File, mode settings.Mode) fixes.Fix {
	name := settings.KeyBypassLock
	if mode == settings.Auto {
		name = settings.KeyAutoLock
	}
	return fixes.Fix{ID: fixUnlock, Label: "Remove " + redact.Show(name) + " instead", Edit: func(p *plan.Plan) {
		p.Delete(lock, []string{settings.KeyPermissions, name})
		if mode == settings.Auto { // this lock works at the top too
			p.Delete(lock, []string{name})
		}
	}}
}

// offerToStopScrubbing puts first the fix that gives the author the mode. Removing the mode would keep every prompt.
func offerToStopScrubbing(a *fixes.Audit, finding *fixes.Finding, mode settings.Mode) {
	const cost = "Commands can then read Claude Code's credentials from their environment."
	label := "Switch that variable off, to start in " + redact.Name(mode)
	_, from := a.Variable(settings.ScrubVariable, layers.Layer.IsBeyondProject)
	switch {
	case from == nil:
		const how = "Take the variable out of your shell's start-up files. " + cost
		finding.Fixes = slices.Insert(finding.Fixes, 0, advice(label, how, "unset "+settings.ScrubVariable))
	case plan.Editable(from.File):
		unlock := func(p *plan.Plan) {
			if key := []string{"env", settings.ScrubVariable}; settings.MeansYes(a.Stack.Env(settings.ScrubVariable)) {
				p.Set(from.File, key, `"0"`) // the environment has it too
			} else {
				p.Delete(from.File, key)
			}
			p.Note(cost)
		}
		finding.Fixes = slices.Insert(finding.Fixes, 0, fixes.Fix{ID: fixUnlock, Label: label, Edit: unlock})
		finding.OptIn = fixes.NeedsCheckName
	}
}
