package fixes

import (
	"fmt"
	"strings"

	"permtui/layers"
	"permtui/resolve"
)

const (
	fixMoveToUser FixID = "move-to-user"
	fixKeepAsking FixID = "keep-asking"
	// FixThisProject hands over a launch command.
	FixThisProject FixID = "this-project"
)

var ignoredMode = Check{
	ID:    "ignored-mode",
	Title: "Bypass or auto in a project file",
	Explanation: `A project's settings.json and settings.local.json cannot start Claude Code in bypassPermissions (since 2.1.257) or auto. Otherwise a repository could switch your prompts off. The value is dropped without a word, and it also hides a bypass in your user file unless that file says the same.

Many guides still put bypass in settings.local.json. That worked up to 2.1.252; recordings of later releases start in Manual.

The mode works in your user settings, for every project. No file can give it to one project alone: for that, pass a flag at launch.`,
	Fixes: []FixID{fixMoveToUser, FixRemove, fixKeepAsking},
	find:  findIgnoredModes,
}

// LaunchCommand starts one conversation in mode.
func LaunchCommand(mode layers.Mode) string {
	if mode == layers.Bypass {
		return "claude --dangerously-skip-permissions"
	}
	return "claude --permission-mode " + mode.Value()
}

// OnlyThisProject hands over the launch command, since no file can give an elevated mode to one project.
func OnlyThisProject(mode layers.Mode) Fix {
	return Fix{
		ID: FixThisProject, Label: "Only this project: copy a command", Command: LaunchCommand(mode),
		Advice: "No file can give " + mode.String() + " to one project alone. Start Claude Code here with:",
	}
}

func removeModeFix(f *layers.File, label string) Fix {
	return Fix{ID: FixRemove, Label: label, Edit: func(p *Plan) { p.SetMode(f, layers.NoMode) }}
}

func findIgnoredModes(a *audit) {
	for _, f := range a.Stack.Files {
		if f.State != layers.Loaded || !a.ProjectCannotSet(f) {
			continue
		}
		mode, start, user := f.Mode.Mode, a.Starts[resolve.Terminal].Mode, a.Stack.File(layers.User)
		finding := Finding{Severity: Warning, File: f, Offset: f.Mode.Offset, Tag: "IGNORED", Naming: ByCheck, kind: mode.Value()}
		remove := removeModeFix(f, "Remove it")
		if user.Mode.Mode == mode && user.State == layers.Loaded {
			finding.Severity, finding.Fixes, finding.kind = Note, []Fix{remove}, "as the user file"
			finding.Message = fmt.Sprintf("A project file cannot set %s by itself; it holds because your user file says the same.", mode)
			if finding.Naming = namingAcross(f, user); a.Stack.File(layers.Project).Mode.Set {
				finding.Naming = ByFix // it outranks the team's value
			}
			a.report(finding)
			continue
		}
		outcome := "so it keeps asking"
		if start != layers.Manual {
			outcome = "so this line does nothing"
		}
		finding.Message = fmt.Sprintf("A project file cannot start Claude Code in %s, %s.", strings.ToLower(mode.String()), outcome)
		move := Fix{ID: fixMoveToUser, Label: "Move it to user settings: all projects", Edit: func(p *Plan) {
			p.SetMode(p.file(layers.User), mode)
			p.SetMode(f, layers.NoMode)
			if p.Err == nil && a.LockOn(mode) == nil {
				p.StartTerminalIn(mode)
			}
		}}
		only := OnlyThisProject(mode)
		keep := Fix{ID: fixKeepAsking, Label: "Keep asking: set Manual", Edit: func(p *Plan) { p.SetMode(f, layers.Manual) }}
		switch {
		case a.LockOn(mode) != nil:
			finding.Fixes = []Fix{remove, keep}
		case f.Personal():
			finding.Fixes = []Fix{move, only, remove, keep}
		default: // a stranger may have written it
			finding.Fixes = []Fix{keep, move, only, remove}
		}
		a.report(finding)
	}
}
