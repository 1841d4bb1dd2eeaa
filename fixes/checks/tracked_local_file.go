package checks

import (
	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
)

var trackedLocalFile = fixes.Check{
	ID:    "tracked-local-file",
	Title: "settings.local.json is in git",
	Explanation: `
Claude Code saves your "don't ask again" answers in settings.local.json. If git tracks it, everyone who clones the
	repository gets them, with any password that was in a command. Claude Code then also ignores its allow rules
	until the folder is trusted.`,
	Find: findTrackedLocalFile,
}

func findTrackedLocalFile(a *fixes.Audit) {
	for _, f := range a.Stack.Files {
		if f.Tracked {
			a.Report(fixes.Finding{
				Severity: fixes.Warning,
				File:     f,
				Tag:      "IN GIT",
				Message:  "Git tracks this personal file, so everyone gets each approval that you save.",
				Fixes: []fixes.Fix{
					advice("Take it out of git, and keep your copy",
						"This keeps your copy. Add it to .gitignore too, then commit:", "git rm --cached "+trackedName(a, f)),
				},
			})
		}
	}
}

func trackedName(a *fixes.Audit, f *layers.File) redact.Text {
	if host.Within(f.Path, a.Stack.Project) {
		return ".claude/settings.local.json"
	}
	return ":/.claude/settings.local.json"
}
