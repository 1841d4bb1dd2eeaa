package checks

import (
	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/layers/settings"
	"permtui/resolve"
)

var wrongAnchor = fixes.Check{
	ID:    "wrong-anchor",
	Title: "A path that points to the wrong place",
	Explanation: `
In Read and Edit rules, a path with one leading slash starts from the project, or in user settings from ~/.claude.
	An absolute path needs two slashes, as in //etc/**, and your home directory is ~/.
On Windows, C:\Users, C:/Users and //c/Users all work, but //C:/Users and /c/Users do not. A backslash separates
	folders only in a path that starts with a drive, ~\ or \, so secrets\** matches nothing. A network share is
	//server/share. Slashes work on every system.
Variables such as $HOME are not expanded, and ../ does not work. Square brackets match one character, so write the [
	of a real folder as [[]. In user settings, the sandbox's relative paths start from ~/.claude too.
For a deny or ask rule, the recommended fix adds the corrected rule and keeps the old one.`,
	Fixes:  []fixes.FixID{fixes.FixAdd, fixes.FixRewrite, fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: breaksAllows}, {Topic: fixes.Clutter, If: isNote}},
	Find:   findWrongAnchors,
}

func findWrongAnchors(a *fixes.Audit) {
	var found groups
	for r := range written(a, settings.Lists[:]...) {
		why, meant := guess.WhyPathIsWrong(a.Resolution, r)
		if why == "" {
			continue
		}
		c := testCorrection(a, r, meant)
		if c.needed == nil {
			key := groupKey{kind: kindHarmless, optIn: optInForRemoval(a, r)}
			found.add(key, fixes.Item{Rule: r, Why: why + noCallChanges})
			continue
		}
		key := c.groupKey(r)
		if !guess.AnchorIsPlain(r) {
			key.optIn = fixes.NeedsCheckName
		}
		found.add(key, fixes.Item{Rule: r, Why: why, Rewrites: c.needed, Evidence: c.evidence})
	}
	for _, g := range withoutRecommendingClashes(a, found) {
		message := g.says("points", "point", "to the wrong place")
		switch {
		case g.kind == kindHarmless:
			a.Report(g.finding(fixes.Note, "WRONG PATH", message+", but that does no harm.", g.removeFix()))
			continue
		case g.exposes:
			message += ", so " + g.plural("it misses what it was", "they miss what they were") + " meant to protect"
		}
		a.Report(g.finding(fixes.Warning, "WRONG PATH", message+".", g.correctionFixes()...))
	}
	for _, g := range faultySkillRules(a, guess.WhyPathIsWrong) {
		message := g.says("points", "point", "to the wrong place.")
		a.Report(g.finding(fixes.Warning, "WRONG PATH", message, g.frontmatterFixes()...))
	}
	findVariablesInDirectories(a)
	findRelativeSandboxPaths(a)
}

func findVariablesInDirectories(a *fixes.Audit) {
	var found groups
	for i := range a.Directories {
		dir := &a.Directories[i]
		if meant, starts := guess.HomeDirectory(dir.Entry.Text); starts && dir.Status != resolve.Lost {
			found.add(groupKey{kind: "directory", optIn: fixes.NeedsCheckName}, fixes.Item{Dir: dir, Rewrites: []string{meant}})
		}
	}
	for _, g := range found {
		message := "In additionalDirectories only ~/ means your home directory, so " + g.directoriesAddNothing()
		a.Report(g.finding(fixes.Warning, "WRONG PATH", message,
			g.rewriteFix(fixes.FixRewrite, "Start "+g.them()+" with ~/ instead")))
	}
}
