package resolve

import (
	"path"
	"slices"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// A ShellTool is a tool that runs command lines. Its value is the tool's name in calls and rules.
type ShellTool string

// The shells.
const (
	BashTool       ShellTool = rule.Bash
	PowerShellTool ShellTool = rule.PowerShell
)

// Call is the call that runs a command line in the shell.
func (s ShellTool) Call(command string) Call { return Call{Tool: string(s), Subject: command} }

// Rule is the text of a rule for the shell's commands.
func (s ShellTool) Rule(spec string) string { return rule.Format(string(s), spec) }

// Other is the other of the two shells.
func (s ShellTool) Other() ShellTool {
	if s == BashTool {
		return PowerShellTool
	}
	return BashTool
}

// PowerShellVariable switches the PowerShell tool on or off, on every system.
const PowerShellVariable = "CLAUDE_CODE_USE_POWERSHELL_TOOL"

// gitBashVariable names Git Bash where it is in no usual place.
const gitBashVariable = "CLAUDE_CODE_GIT_BASH_PATH"

// Shells lists the shells that Claude Code offers on this machine, Bash first. Deny rules and launch flags may still
// remove one. With none, it does not start. Recorded: "shells".
//
// A rule for another shell is not useless: the file may serve other machines too, and Git Bash may be installed later.
func (r *Resolution) Shells() []ShellTool { return r.shells() }

// ShellsInUse is Shells, and any other shell for which a rule allows something.
func (r *Resolution) ShellsInUse() (shells []ShellTool) {
	for _, shell := range []ShellTool{BashTool, PowerShellTool} {
		isAllowed := r.hasRuleFor(settings.Allow, string(shell))
		r.findTool(settings.Allow, string(shell), func(*Rule) { isAllowed = true })
		if isAllowed || slices.Contains(r.Shells(), shell) {
			shells = append(shells, shell)
		}
	}
	return shells
}

func (r *Resolution) findShells() (shells []ShellTool) {
	if r.isOnWindows() && !r.Stack.Disk.IsOnDisk() {
		return []ShellTool{BashTool, PowerShellTool} // a teammate may have either
	}
	hasBash := !r.isOnWindows() || r.GitBash() != ""
	if hasBash {
		shells = append(shells, BashTool)
	}
	switched, _ := r.Variable(PowerShellVariable, layers.Layer.IsClaudes)
	if settings.MeansYes(switched) || !hasBash && !settings.MeansNo(switched) {
		shells = append(shells, PowerShellTool)
	}
	return shells
}

// GitBash is the path of the bash that Claude Code uses on Windows, or is empty.
func (r *Resolution) GitBash() string {
	places := []string{"/c/Program Files/Git/bin/bash.exe", "/c/Program Files (x86)/Git/bin/bash.exe"}
	if named, _ := r.Variable(gitBashVariable, layers.Layer.IsClaudes); named != "" {
		places = slices.Insert(places, 0, r.Absolute(r.Stack.Project, named))
	}
	if git := r.Stack.Disk.FindProgram("git"); git != "" {
		places = append(places, path.Join(git, "../../bin/bash.exe"))
	}
	for _, place := range places {
		if r.Stack.Disk.Stat(place) != nil {
			return place
		}
	}
	return ""
}

// lacksShell reports whether a tool is a shell that Claude Code does not offer on this machine.
func (r *Resolution) lacksShell(tool string) bool {
	shell := ShellTool(tool)
	return (shell == BashTool || shell == PowerShellTool) && !slices.Contains(r.Shells(), shell)
}

var whyNoShell = map[ShellTool]redact.Text{
	BashTool:       "Git Bash is not installed, so there is no Bash tool",
	PowerShellTool: "the PowerShell tool is off, and " + PowerShellVariable + "=1 switches it on",
}
