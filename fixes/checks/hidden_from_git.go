package checks

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/resolve/rule"
)

var hiddenFromGit = fixes.Check{
	ID:    "hidden-from-git",
	Title: "A new file that git status does not show",
	Explanation: `
On Linux the sandbox creates placeholders for some missing files, such as .mcp.json, and git add -A fails on them.
	So permtui setup and protect list those names in .git/info/exclude. If you later create such a file yourself,
	that line hides it from git, so remove the line. Folders of skills, commands and subagents are never hidden.`,
	Fixes: []fixes.FixID{fixes.FixRemove},
	Find:  findHiddenFromGit,
}

func findHiddenFromGit(a *fixes.Audit) {
	exclude := a.Stack.GitExclude()
	if exclude == nil {
		return
	}
	lines := plan.PlaceholderLines(exclude)
	for _, pattern := range slices.Sorted(maps.Keys(lines)) {
		name, _ := rule.PlainPath(pattern)
		file := path.Join(a.Stack.Checkout.Root, name)
		info := a.Stack.Disk.Stat(file)
		_, isLetThrough := lines["!"+pattern+"/"]
		// While a command runs, its placeholders are empty files.
		if info == nil || isLetThrough || info.Size() == 0 && !info.IsDir() {
			continue
		}
		if !strings.HasSuffix(a.Stack.Ignoring(file)[file], "info/exclude") {
			continue
		}
		severity := fixes.Warning
		if info.IsDir() { // an editor creates its folder by itself, and few commit it
			severity = fixes.Note
		}
		a.Report(fixes.Finding{
			Severity: severity,
			File:     exclude,
			Offset:   lines[pattern],
			Tag:      "HIDES A FILE",
			Kind:     pattern,
			Message:  "This line hides your " + redact.Show(name[1:]) + " from git. It was meant for a sandbox placeholder.",
			Fixes: []fixes.Fix{{
				ID:    fixes.FixRemove,
				Label: "Let git see " + redact.Show(name[1:]),
				Edit:  func(p *plan.Plan) { p.ShowInGit(file) },
			}},
		})
	}
}
