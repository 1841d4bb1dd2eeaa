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
	Title: "A workflow that may run a stranger's code",
	Explanation: `
Whoever can write an issue, a comment or a pull request that Claude reads can try to give it orders. If the workflow
	lets it run any code, those orders reach the job's token and secrets.
This is a warning if anyone can trigger the run, because nothing tests who is asking, or allowed_non_write_users or
	allowed_bots admits everyone. It is a note if only a condition keeps strangers out, since permtui does not
	evaluate conditions. By default Claude Code's GitHub Action admits only people with write access. Then only
	Bypass mode or all of Bash is reported, as a note. permtui cannot see whether the repository is private.`,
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
		severity, message := fixes.Note, site.Shown()+" gives Claude "+phrase.Count(len(g.items), "risky permission")
		switch site.Audience {
		case launchfile.Anyone:
			severity = fixes.Warning
			message += ", and anyone can trigger it through the " + site.Event + " event."
		case launchfile.Screened:
			message += ". Only a condition, which permtui does not evaluate, keeps strangers from triggering it."
		default:
			message += ". Only people with write access can trigger it, but Claude then reads what strangers wrote."
		}
		const how = "Allow only the commands that the job needs. This shows what it can reach:"
		narrow := advice("See what Claude can reach in this workflow", how, "permtui reach --launch "+launchArgument(site))
		a.Report(g.finding(severity, "TOO BROAD", message, narrow))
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
