package checks

import (
	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
)

var bypassRefused = fixes.Check{
	ID:    "bypass-refused",
	Title: "Claude Code refuses to start in Bypass mode",
	Explanation: `
Claude Code exits at once if root starts it in Bypass, or with --allow-dangerously-skip-permissions. IS_SANDBOX=1
	permits that, from the environment or any settings file but a project's. It also exits if Bypass is combined
	with --restricted.
permtui checks for root only if it reads your own settings or is given Claude Code's flags. So a check of just the
	repository still passes when it runs as root, as in a CI container.`,
	Fixes:  []fixes.FixID{fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.IgnoredModes}},
	Find:   findRefusedBypasses,
}

func findRefusedBypasses(a *fixes.Audit) {
	var reported *layers.File
	for _, surface := range resolve.InteractiveSurfaces {
		start := &a.Starts[surface]
		if start.Refusal != resolve.RefusedToRoot && start.Refusal != resolve.RefusedWhenRestricted {
			continue
		}
		f := start.Winner().File
		if start.Intended() != settings.Bypass { // it is only on offer
			f = a.Stack.File(layers.Flags)
		}
		if f == reported {
			continue
		}
		reported = f
		a.Report(fixes.Finding{
			Severity: fixes.Error,
			File:     f,
			Offset:   f.Mode.Offset,
			Tag:      "CANNOT START",
			Message:  advise.NoStart(a.Resolution, surface)[0],
			OptIn:    fixes.NeedsFixName, // it may be only permtui that runs as root
			Fixes:    ifEditable(f, removeModeFix(f, "Remove Bypass from this file")),
		})
	}
}
