package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/settings"
)

// optInForWiderFile keeps a wider file from being changed by default because of a narrower one:
// the team's file for a personal one, or the user's file for one project.
func optInForWiderFile(changed, because *layers.File) fixes.OptIn {
	isOwnLocal := changed.Layer == layers.Local && !changed.Tracked
	yieldsToPolicy := changed.Layer == layers.User && because.Layer == layers.Managed
	if changed == because || isOwnLocal || yieldsToPolicy {
		return fixes.Automatic
	}
	return fixes.NeedsFixName
}

func advice(label, text, command string) fixes.Fix {
	return fixes.Fix{ID: fixes.FixAdvice, Label: label, Advice: text, Command: command}
}

// These narrow a topic to some of a check's findings.

func isNote(f *fixes.Finding) bool { return f.Severity == fixes.Note }

func isWarningOrError(f *fixes.Finding) bool { return f.Severity != fixes.Note }

func isAboutMode(f *fixes.Finding) bool { return f.AboutMode }

func holdsAllows(f *fixes.Finding) bool {
	return slices.ContainsFunc(f.Items,
		func(item fixes.Item) bool { return item.Rule != nil && item.Rule.List == settings.Allow })
}

// breaksAllows reports whether an allow that was meant to end a prompt does not.
func breaksAllows(f *fixes.Finding) bool { return holdsAllows(f) && !isNote(f) }

// mayHaveAllowed leaves out a finding that is about guards alone.
func mayHaveAllowed(f *fixes.Finding) bool { return holdsAllows(f) || !f.Exposes }
