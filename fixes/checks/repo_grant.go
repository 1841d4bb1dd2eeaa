package checks

import (
	"cmp"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/resolve/grants"
)

// RepoGrant is the check whose findings the list of a repository's grants already shows.
const RepoGrant fixes.CheckID = "repo-grant"

var repoGrant = fixes.Check{
	ID:    RepoGrant,
	Title: "A repository adds a risky setting",
	Explanation: `
A repository can run commands and approve calls for whoever opens it, through hooks, MCP servers, helper programs,
	variables, allow rules, extra directories, skills and subagents. With -p or the SDK, much of that works before
	you trust it.
permtui warns about allowing all of Bash, an interpreter or your home directory, a download piped to a shell, a hook
	that approves every call, and traffic sent to another host. It knows only the plain forms of these. permtui
	report lists everything that a repository adds, so read that before you trust a stranger's folder.
If your team intends a setting, record that with permtui accept.`,
	Fixes:  []fixes.FixID{fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure}},
	Find:   findRepoGrants,
}

func findRepoGrants(a *fixes.Audit) {
	var found groups
	ownWork := map[*layers.File]bool{}
	for _, grant := range grants.Brought(a.Resolution) {
		if grant.Sweeping() == "" {
			continue
		}
		if grant.Kind == grants.AllowRules {
			if _, isKnown := ownWork[grant.File]; !isKnown {
				ownWork[grant.File] = isOwnWork(a, grant.File)
			}
			if ownWork[grant.File] {
				continue
			}
		}
		item := shownItem(grant.Shown, grant.Offset, grant.Sweeping())
		key := groupKey{file: grant.File, optIn: fixes.NeedsFixName, isAccepted: a.Accepts(grant.File, &item)}
		if grant.File.Format == layers.Markdown {
			found.addAcrossFiles(a, key, item)
		} else {
			found.add(key, item)
		}
	}
	for _, g := range found {
		a.Report(repoGrantFinding(a, g))
	}
}

func repoGrantFinding(a *fixes.Audit, g *group) fixes.Finding {
	message := "This repository adds " + phrase.Count(len(g.items), "risky setting") + " for whoever opens it."
	if shown, isLone := lone(g.items); isLone {
		message = "This repository adds a risky setting for whoever opens it (" + shown + ")."
	}
	const how = "This leaves out the repository's settings, skills and subagents:"
	const command = "claude --setting-sources user --strict-mcp-config"
	leaveOut := advice("Start Claude Code without "+g.them(), how, command)
	offered := append([]fixes.Fix{leaveOut}, ifEditable(cmp.Or(g.file, g.items[0].File), g.removeValuesFix())...)
	if a.Stack.Trust != layers.Untrusted {
		offered = append(offered, fixes.Fix{
			ID:      "accept",
			Label:   "Record that your team intends " + g.them(),
			Advice:  "This lists the finding as accepted in .claude/permtui.json:",
			Command: "permtui accept repo-grant",
		})
	}
	return g.finding(fixes.Warning, "RISKY", message, offered...)
}

// isOwnWork reports whether a file in a trusted checkout is not committed, so that no clone brings it.
// Its broad rules are then the check broad-allow's.
func isOwnWork(a *fixes.Audit, f *layers.File) bool {
	return a.Stack.Trust == layers.Trusted && a.Stack.Checkout.Root != "" && a.Stack.InGit(f.Path) == nil
}
