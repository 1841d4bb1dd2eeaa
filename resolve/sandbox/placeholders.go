package sandbox

import (
	"path"
	"slices"

	"permtui/layers/host"
	"permtui/layers/settings"
)

// On Linux the sandbox puts a device file in the place of each of these that the project lacks, while a command runs.
// Git then shows it as new, and cannot add it. Recorded: "placeholders".
var (
	placeholderFiles = []string{
		".bash_profile", ".bashrc", ".gitconfig", ".gitmodules", ".idea", ".mcp.json", ".profile", ".ripgreprc", ".vscode",
		".zprofile", ".zshrc", ".claude/launch.json", ".claude/loop.md", ".claude/scheduled_tasks.json",
		".claude/settings.json", ".claude/settings.local.json",
	}
	claudesFolders = []string{
		".claude/agents", ".claude/commands", ".claude/hooks", ".claude/output-styles", ".claude/routines", ".claude/skills",
		".claude/workflows",
	}
)

// A Placeholder is a path at which the sandbox may put a device file.
type Placeholder struct {
	Path string
	// IsClaudesFolder says that the real thing is a folder of Claude Code's, such as that of the skills.
	IsClaudesFolder bool
}

// Placeholders lists those of the project: what is built in, and each path that the settings keep from writes.
func (s *Sandbox) Placeholders(lists *Lists) (all []Placeholder) {
	if !s.isOnLinux() {
		return nil
	}
	for _, name := range slices.Concat(placeholderFiles, claudesFolders) {
		all = append(all, Placeholder{path.Join(s.stack.Project, name), slices.Contains(claudesFolders, name)})
	}
	for _, item := range lists[settings.Unwritable] {
		isKnown := slices.ContainsFunc(all, func(known Placeholder) bool { return known.Path == item.Value })
		if item.File != nil && !isKnown && host.Within(item.Value, s.stack.Project) {
			all = append(all, Placeholder{Path: item.Value})
		}
	}
	return all
}
