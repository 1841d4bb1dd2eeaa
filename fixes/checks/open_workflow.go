package checks

import (
	"path"
	"strings"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/resolve/launch"
)

var openWorkflow = fixes.Check{
	ID:    "open-workflow",
	Title: "A sweeping grant in a workflow that strangers can trigger",
	Explanation: `
Whoever can write an issue, a comment or a pull request that Claude reads can try to give it orders. If the
	workflow lets it run any code, those orders reach the job's token and secrets.

This is a warning where anyone can trigger the run: the event is open to strangers, and either nothing tests who
	is asking, or the official action is told to admit everyone by allowed_non_write_users or allowed_bots. It is
	a note where only a condition keeps strangers out, since permtui evaluates none. By default the official action
	admits only people with write access; then bypass mode or all of Bash is a note, and a narrower rule is no
	finding. permtui cannot see whether the repository is private.`,
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure, If: isWarningOrError}},
	Find:   findOpenWorkflows,
}

var audienceNames = [...]redact.Text{
	launchfile.Writers:  "writers",
	launchfile.Screened: "those who pass a condition",
	launchfile.Anyone:   "anyone",
}

func findOpenWorkflows(a *fixes.Audit) {
	for _, l := range launch.All(a.Resolution) {
		site := l.Site
		if site.Audience == launchfile.Team {
			continue
		}
		g := &group{groupKey: groupKey{file: site.File, kind: site.Name}}
		// An item names its job and its audience, so that accepting it accepts no other.
		where := " in " + redact.Show(path.Base(site.Name)) + ", open to " + audienceNames[site.Audience]
		for _, grant := range l.Sweeping() {
			if grant.IsTotal || site.Audience != launchfile.Writers {
				g.items = append(g.items, shownItem(grant.Shown+where, grant.Offset, grant.Why))
			}
		}
		if g.items == nil {
			continue
		}
		severity, message := fixes.Note, site.Shown()+" gives Claude "+phrase.Count(len(g.items), "sweeping grant")
		switch site.Audience {
		case launchfile.Anyone:
			severity = fixes.Warning
			message += ", and anyone can trigger it, by the event " + site.Event + "."
		case launchfile.Screened:
			message += ". Only a condition, which permtui does not evaluate, keeps strangers from triggering it."
		default:
			message += ". Only people with write access can trigger it, but Claude then reads what strangers wrote."
		}
		const how = "Allow only the commands that the job needs. This shows what it can reach:"
		narrow := advice("How to narrow it", how, "permtui reach --launch "+launchArgument(site))
		a.Report(g.finding(severity, "OPEN", message, narrow))
	}
}

// launchArgument is a site's name as a word for the shell.
func launchArgument(site *layers.Site) redact.Text {
	isPlain := strings.Trim(strings.ToLower(site.Name), "abcdefghijklmnopqrstuvwxyz0123456789./:_-") == ""
	if isPlain {
		return site.Shown()
	}
	return redact.Show("'" + strings.ReplaceAll(site.Name, "'", `'\''`) + "'")
}
