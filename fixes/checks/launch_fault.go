package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/launch"
)

var launchFault = fixes.Check{
	ID:    "launch-fault",
	Title: "A problem in a workflow or dev container",
	Explanation: `
These mistakes are warnings:
- A rule with a space in claude_args needs quotes, or it matches nothing.
- A comment after a flag in claude_args hides all the lines below it.
- Since v1, Claude Code's GitHub Action ignores allowed_tools, disallowed_tools, mcp_config and claude_env.
- The settings do not load, or a flag has a value that Claude Code does not accept.
- The mode is not used, as when a dev container asks for Bypass without enabling it in the extension.
- One of its own deny rules matches nothing.
It is a note if permtui cannot tell how Claude Code starts, because a flag is known only when the workflow runs, or
	a script sets it up. The other checks then see only the known part.`,
	Topics: []fixes.TopicLink{{Topic: fixes.BrokenFiles, If: isWarningOrError}},
	Find:   findLaunchFaults,
}

func findLaunchFaults(a *fixes.Audit) {
	report := func(site *layers.Site, severity fixes.Severity, tag, message redact.Text, note launchfile.Note) {
		a.Report(fixes.Finding{
			Severity: severity, File: site.File, Offset: note.Offset, Tag: tag, Message: message,
			Kind: site.Name + " " + string(note.Text),
		})
	}
	// A repository that generates its workflows can have dozens with the same doubt.
	alike := map[redact.Text]int{}
	for _, l := range launch.All(a.Resolution) {
		for _, fault := range faultsOf(l) {
			report(l.Site, fixes.Warning, "IGNORED", "In "+l.Site.Shown()+", "+fault.Text+".", fault)
		}
		if !l.IsJudged() {
			alike[l.Site.Doubts[0].Text]++
		}
	}
	for _, site := range a.Stack.Sites {
		if len(site.Doubts) == 0 || alike[site.Doubts[0].Text] == 0 {
			continue
		}
		doubt := site.Doubts[0]
		message := "permtui cannot tell how " + site.Shown() + " starts Claude Code, because " + doubt.Text + "."
		if others := alike[doubt.Text] - 1; others > 0 {
			message += " The same goes for " + phrase.Count(others, "other place") + "."
			doubt.Text += ", as for " + phrase.Count(others, "other place") // accepting these accepts no more
		}
		alike[site.Doubts[0].Text] = 0
		report(site, fixes.Note, "NOT CHECKED", message, doubt)
	}
}

// faultsOf adds those that only the engine sees: a mode that does not start, and a deny that matches nothing.
func faultsOf(l *launch.Launch) []launchfile.Note {
	faults := slices.Clone(l.Site.Faults)
	asked := l.Asked()
	isActionsOwn := l.Site.Kind == launchfile.Action && l.ModeOffset() == l.Site.Offset
	if asked.File != nil && asked.Mode != l.Start().Intended() && !isActionsOwn {
		text := "the mode that it asks for does not start: " + asked.Why
		faults = append(faults, launchfile.Note{Offset: l.ModeOffset(), Text: text})
	}
	for _, deny := range l.OwnRules(settings.Deny) {
		isFormerTool := deny.Spec == "" && slices.Contains(formerTools, deny.Tool) // an older release may have it
		if deny.Status == resolve.Inert && !isFormerTool {
			text := "the deny rule " + deny.Shown() + " matches nothing"
			faults = append(faults, launchfile.Note{Offset: l.Site.OffsetOf(deny.File, deny.Offset), Text: text})
		}
	}
	return faults
}
