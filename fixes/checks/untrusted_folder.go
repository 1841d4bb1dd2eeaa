package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

var untrustedFolder = fixes.Check{
	ID:    "untrusted-folder",
	Title: "Allow rules wait until you trust the folder",
	Explanation: `
Until you accept Claude Code's trust dialog for this very repository, it ignores the allow rules and extra
	directories in the project file, and in a local file that git tracks. A trusted parent folder is not enough.
	claude -p never shows the dialog, though it does run the repository's hooks.
Deny and ask rules apply either way. permtui never sets trust for you. Read what the repository adds first.`,
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts}},
	Find:   findRulesWaitingForTrust,
}

func findRulesWaitingForTrust(a *fixes.Audit) {
	for _, f := range a.Stack.Files {
		held := slices.Concat(f.Rules[settings.Allow][:min(len(f.Rules[settings.Allow]), 1)], f.Directories)
		if f.State != layers.Loaded || !a.Waits(f) || len(held) == 0 {
			continue
		}
		how := "First read what this repository adds, which permtui report lists. Then start Claude Code in " +
			a.Stack.Tilde(a.Stack.TrustedFolder()) + " and accept the dialog:"
		a.Report(fixes.Finding{
			Severity: fixes.Warning,
			File:     f,
			Offset:   held[0].Offset,
			Tag:      "NOT TRUSTED",
			Message:  "Claude Code ignores " + countGrants(f) + " in this file until you trust the folder.",
			Fixes:    []fixes.Fix{advice("Trust the folder, after reading what it adds", how, "claude")},
		})
	}
}

func countGrants(f *layers.File) redact.Text {
	var counts []redact.Text
	if n := len(f.Rules[settings.Allow]); n > 0 {
		counts = append(counts, phrase.Count(n, "allow rule"))
	}
	if n := len(f.Directories); n > 0 {
		counts = append(counts, phrase.Number(n)+phrase.Plural(n, " extra directory", " extra directories"))
	}
	return redact.Join(counts, " and ")
}
