package checks

import (
	"fmt"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
)

var modeDisabled = fixes.Check{
	ID:    "mode-disabled",
	Title: "A mode that something turns off",
	Explanation: `
disableBypassPermissionsMode and disableAutoMode turn a mode off from any settings file, not only from
	policy. Claude Code still starts. A locked auto becomes Manual; a locked bypass passes to the built-in
	default, which in a terminal is auto.

The variable CLAUDE_CODE_SUBPROCESS_ENV_SCRUB forces Manual whatever the settings say, and some models have no
	auto mode.`,
	Fixes:  []fixes.FixID{fixes.FixRemove},
	Topics: []fixes.Bearing{{Topic: fixes.IgnoredModes}},
	Find:   findDisabledModes,
}

func findDisabledModes(a *fixes.Audit) {
	report := func(f *layers.File, mode settings.Mode, surface resolve.Surface) {
		if lock := a.LockOn(mode); lock != nil {
			a.Report(fixes.Finding{
				Severity: fixes.Warning,
				File:     f,
				Offset:   f.Mode.Offset,
				Tag:      "LOCKED",
				OptIn:    fixes.NeedsCheckName.Stricter(optInForWiderFile(f, lock)),
				Kind:     mode.Value(),
				Message: fmt.Sprintf("%s turns %s off, so Claude Code starts in %s.",
					a.Stack.NameOf(lock), mode, a.Starts[surface].Mode),
				Fixes: []fixes.Fix{removeModeFix(f, "Remove the value")},
			})
		} else if bid, isMade := a.Starts[surface].FateOf(f); isMade && bid.Fate == resolve.Locked {
			a.Report(fixes.Finding{
				Severity: fixes.Warning,
				File:     f,
				Offset:   f.Mode.Offset,
				Tag:      "LOCKED",
				OptIn:    fixes.NeedsFixName,
				Kind:     mode.Value(),
				Message:  fmt.Sprintf("Claude Code starts in %s, not %s: %s.", a.Starts[surface].Mode, mode, bid.Why),
				Fixes:    []fixes.Fix{removeModeFix(f, "Remove the value")},
			})
		}
	}
	for _, f := range a.Stack.Files {
		switch {
		case f.State != layers.Loaded || a.ProjectCannotSet(f):
		case f.FromArguments && a.Stack.Launch.SkipPrompts:
			report(f, settings.Bypass, resolve.Terminal)
		case f.FromArguments:
			report(f, a.Stack.Launch.Mode, resolve.Terminal)
		case f.Layer.IsClaudes():
			report(f, f.Mode.Mode, resolve.Terminal)
		case f.Layer == layers.EditorUser && f.Mode.Mode == settings.Bypass:
			report(f, settings.Bypass, resolve.VSCode)
		}
	}
}
