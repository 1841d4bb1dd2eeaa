package resolve

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/resolve/shell"
)

// criticalRemoval names what makes an rm too dangerous for any rule or mode to approve, or is empty.
func (s *shellJudge) criticalRemoval(command *shell.Command) string {
	targets, recursive := command.Removals(s.Stack.Home)
	for _, target := range targets {
		switch {
		case !target.Unknown && s.isCritical(target):
			return target.Raw
		case target.Unknown && (isCriticalIfEmpty(target.Value) || recursive && isCommandOutput(target.Value)):
			return target.Raw
		}
	}
	return ""
}

var topFolders = []string{
	"bin", "boot", "dev", "etc", "home", "lib", "opt", "proc", "root", "sbin", "srv", "sys", "tmp", "usr",
	"var",
}

// IsTopFolder reports whether most disks have a folder of this name at their top.
func IsTopFolder(name string) bool { return name == "Users" || slices.Contains(topFolders, name) }

func startsWithCommand(value string) bool {
	return strings.HasPrefix(strings.TrimPrefix(value, "~/"), "$(") || strings.HasPrefix(value, "`")
}

func isCommandOutput(value string) bool {
	return startsWithCommand(value) && (strings.HasSuffix(value, ")") || strings.HasSuffix(value, "`"))
}

// isCriticalIfEmpty knows the shapes that an empty variable would turn into a critical path.
func isCriticalIfEmpty(value string) bool {
	if startsWithCommand(value) {
		return false
	}
	variable, rest, hasSlash := strings.Cut(value, "/")
	mayBeEmpty := strings.HasPrefix(variable, "$") && !strings.Contains(variable, ":?")
	isTop := rest == "" || rest[0] == '*' || rest[0] == '$' || slices.Contains(topFolders, strings.TrimSuffix(rest, "/"))
	return hasSlash && mayBeEmpty && isTop
}

func (s *shellJudge) isCritical(target shell.Word) bool {
	name := target.Value
	if target.Glob {
		folder, everything := strings.CutSuffix("./"+strings.TrimSuffix(name, "/"), "/*")
		if !everything {
			return false
		}
		name = cmp.Or(strings.TrimPrefix(folder, "./"), "/")
		if strings.HasSuffix(name, "/*") {
			return true
		}
	}
	p := s.Absolute(s.Dir, name)
	if s.isTopOfDisk(p) || s.isRelativeToDrive(name) || host.Within(s.Stack.Project, p) || s.isHome(p) || p == s.Dir {
		return true
	}
	return target.Glob && s.directories().orAbove[p] // Recorded: "added directory: removing one".
}
