package checks

import (
	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

const fixAdopt fixes.FixID = "adopt"

var modeDrift = fixes.Check{
	ID:    "mode-drift",
	Title: "The settings disagree about the mode",
	Explanation: `
Only the strongest file that sets permissions.defaultMode counts. The order is managed settings, --settings, the
	local file, the project file and last your user file. A forgotten "default" in settings.local.json is the usual
	reason why your mode does not stick.
This is a warning if the winning mode lets Claude do more without asking, and otherwise a note. Accepting edits in
	your own local file, as permtui setup does, is only a note.`,
	Fixes:  []fixes.FixID{fixes.FixRemove, fixAdopt},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts}},
	Find:   findModeDrift,
}

func findModeDrift(a *fixes.Audit) {
	start := a.Starts[resolve.Terminal]
	winner := start.Winner()
	if winner.File == nil || winner.File.Layer == layers.Flags {
		return
	}
	var agreeing []resolve.Candidate // the files that must all drop their mode for the overridden one to count
	for _, loser := range start.Trace {
		if loser.File == nil || loser.Fate == resolve.FileOff || loser.File.Layer == layers.Flags {
			continue
		}
		if loser.Fate != resolve.Overridden || loser.Mode == winner.Mode {
			agreeing = append(agreeing, loser)
			continue
		}
		hiddenIn := a.Stack.NameOf(loser.File)
		finding := fixes.Finding{
			File:    winner.File,
			Offset:  winner.File.Mode.Offset,
			Tag:     "OVERRIDES",
			OptIn:   fixes.NeedsCheckName,
			Kind:    winner.Mode.Value() + " " + loser.Mode.Value(),
			Message: redact.Sprintf("This file sets %s, which overrides %s in %s.", winner.Mode, loser.Mode, hiddenIn),
			Fixes: []fixes.Fix{{
				ID:    fixes.FixRemove,
				Label: "Remove the override, to start in " + redact.Name(loser.Mode),
				Edit: func(p *plan.Plan) {
					for _, above := range agreeing {
						p.SetMode(above.File, settings.NoMode)
					}
				},
			}},
		}
		isOwnChoice := winner.File.Personal() && !winner.Mode.Elevated()
		if winner.Mode.LooserThan(loser.Mode) && !isOwnChoice {
			finding.Severity = fixes.Warning
		}
		for _, above := range agreeing {
			finding.OptIn = max(finding.OptIn, optInForWiderFile(above.File, loser.File))
		}
		finding.Fixes = append(finding.Fixes, fixes.Fix{
			ID:    fixAdopt,
			Label: redact.Sprintf("Set %s in the %s settings too", winner.Mode, loser.File.Layer),
			Edit:  func(p *plan.Plan) { p.SetMode(loser.File, winner.Mode) },
		})
		a.Report(finding)
		return
	}
}
