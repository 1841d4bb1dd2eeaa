package checks

import (
	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// findExactExclusions is the part of inert-rule for an entry of excludedCommands that lacks its wildcard.
func findExactExclusions(a *fixes.Audit) {
	const ofProgram, ofCommand = "excluded program", "excluded command"
	var found groups
	for _, exact := range guess.ExactExclusions(a.Resolution) {
		key := groupKey{file: exact.File, kind: ofProgram, optIn: fixes.NeedsCheckName}
		// A script, or a program with its arguments, may be meant just as it stands.
		if !guess.NamesOnlyAnAction(exact.Value) {
			key.kind = ofCommand
		}
		item := other(exact.Value, exact.Offset, "with arguments it stays in the sandbox")
		item.Rewrites = []string{exact.Value + " *"}
		found.add(key, item)
	}
	for _, g := range found {
		message := g.plural("This entry", "These entries") + " of " + redact.Name(settings.Excluded) +
			g.plural(" has no wildcard, so it matches", " have no wildcard, so each matches") + " only that very command."
		severity := fixes.Warning
		if g.kind == ofCommand {
			severity = fixes.Note
		}
		a.Report(g.finding(severity, "INERT", message, rewriteValuesFix(g)))
	}
}
