package fixes

import (
	"fmt"

	"permtui/layers"
	"permtui/resolve"
)

var modeDisabled = Check{
	ID:          "mode-disabled",
	Title:       "A mode that a lock turns off",
	Explanation: `disableBypassPermissionsMode and disableAutoMode turn a mode off from any settings file, not only from policy. Claude Code still starts. A locked auto becomes Manual; a locked bypass passes to the built-in default, which in a terminal is auto.`,
	Fixes:       []FixID{FixRemove},
	find:        findDisabledModes,
}

func findDisabledModes(a *audit) {
	report := func(f *layers.File, mode layers.Mode, surface resolve.Surface) {
		if lock := a.LockOn(mode); lock != nil {
			a.report(Finding{
				Severity: Warning, File: f, Offset: f.Mode.Offset, Tag: "LOCKED", Naming: max(ByCheck, namingAcross(f, lock)), kind: mode.Value(),
				Message: fmt.Sprintf("%s turns %s off, so Claude Code starts in %s.", a.Stack.NameOf(lock), mode, a.Starts[surface].Mode),
				Fixes:   []Fix{removeModeFix(f, "Remove the value")},
			})
		}
	}
	for _, f := range a.Stack.Files {
		switch {
		case f.State != layers.Loaded || a.ProjectCannotSet(f):
		case f.Name == layers.NameFlags && a.Stack.Launch.SkipPrompts:
			report(f, layers.Bypass, resolve.Terminal)
		case f.Name == layers.NameFlags:
			report(f, a.Stack.Launch.Mode, resolve.Terminal)
		case f.Layer >= layers.User:
			report(f, f.Mode.Mode, resolve.Terminal)
		case f.Layer == layers.EditorUser && f.Mode.Mode == layers.Bypass:
			report(f, layers.Bypass, resolve.VSCode)
		}
	}
}
