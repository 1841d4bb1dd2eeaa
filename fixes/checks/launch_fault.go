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
	Title: "A workflow or dev container whose flags do not count, or cannot be judged",
	Explanation: `
These are warnings, since the launch does not get what its author wrote:

- A rule with a space in claude_args needs quotes. Without them it falls apart, and matches nothing.
- A comment after a flag in claude_args hides all the lines below it.
- Since v1 the official action ignores allowed_tools, disallowed_tools, mcp_config and claude_env.
- Its settings do not load, or a flag has a value that Claude Code does not take.
- Its mode does not start, as when a dev container asks for bypass without the extension's switch.
- A deny rule of its own can match nothing.

It is a note where a launch is not judged: a flag comes from an expression that is known only when the workflow
	runs, or a script sets Claude Code up. The other checks then see only the part that is known.`,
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
		message := site.Shown() + " is not judged: " + doubt.Text + "."
		if others := alike[doubt.Text] - 1; others > 0 {
			message += " The same goes for " + phrase.Count(others, "other place") + "."
			doubt.Text += ", as for " + phrase.Count(others, "other place") // accepting these accepts no more
		}
		alike[site.Doubts[0].Text] = 0
		report(site, fixes.Note, "UNSURE", message, doubt)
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
