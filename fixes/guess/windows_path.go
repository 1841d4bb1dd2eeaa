package guess

import (
	"path"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// windowsVariables maps a folder to the variables that usually name it.
var windowsVariables = map[string][]string{
	"~/AppData/Roaming": {"%APPDATA%", "$env:APPDATA"},
	"~/AppData/Local":   {"%LOCALAPPDATA%", "$env:LOCALAPPDATA"},
}

var namesDrive = pattern(`^[A-Za-z]:(/|$)`)

func whyBackslashFails(r *resolve.Resolution, spec string) redact.Text {
	switch {
	case r.Stack.OS != host.Windows:
		return "a backslash does not separate folders"
	case strings.HasSuffix(spec, `\`):
		return "a backslash at the end escapes the parenthesis"
	}
	return `a backslash separates folders only in a path that starts with a drive, ~\ or \`
}

// meantByDrive corrects a specifier that has a drive's letter and colon, and slashes for separators.
func meantByDrive(r *resolve.Resolution, spec string) (why redact.Text, better string) {
	p := host.Windows.Join("/", strings.TrimLeft(spec, "/"))
	why = "a drive is written //c/"
	if p == host.DriveOf(p) {
		why, p = "a whole drive is written //c/**", p+"/**"
	}
	if host.IsWSL(r.Stack.OS, r.Stack.Env) {
		return "in WSL a drive is written //mnt/c/", "/" + host.WSLDrives + p
	}
	return why, "/" + p
}

// meantOnWindows corrects a specifier that starts with a slash, by what the disk and the rule's text show.
func meantOnWindows(r *resolve.Resolution, of *resolve.Rule, spec string) (why redact.Text, better string) {
	p := "/" + strings.TrimLeft(spec, "/")
	top := topOf(p)
	drive := host.DriveOf(r.Stack.Project)
	isAtRoot := strings.HasPrefix(spec, "//")
	switch {
	case !isAtRoot && r.Holds(r.SourceDir(of.File), top):
		return "", ""
	case !isAtRoot && strings.HasPrefix(of.Text, of.Tool+`(\\`) && !r.Holds(drive, top):
		return "a network share is written //server/share/", "/" + p
	case !isAtRoot && host.DriveOf(p) != "":
		return whereOneSlashLeads(r, of), spellAbsolute(r, p)
	case top == "mnt" && host.DriveOf(strings.TrimPrefix(p, host.WSLDrives)) != "" && !of.File.ComesWithClone():
		return "only WSL has the drives in /mnt", spellAbsolute(r, strings.TrimPrefix(p, host.WSLDrives))
	case host.Within(drive+p, path.Dir(r.Stack.Home)) && !of.File.ComesWithClone():
		return "the drive letter is missing", spellAbsolute(r, drive+p)
	case isAtRoot:
		return "", ""
	}
	return meantBySlash(r, of, spec)
}

// isForTeammatesOnWindows reports whether a rule of the team's names a drive in a way that works on Windows.
// No spelling of it would do more on another system.
func isForTeammatesOnWindows(r *resolve.Resolution, of *resolve.Rule) bool {
	startsWithDrive := namesDrive().MatchString(host.Windows.Slashed(of.Spec))
	if r.Stack.OS == host.Windows || !of.File.ComesWithClone() || !startsWithDrive {
		return false
	}
	return of.OnWindows(of.Text, of.List).Anchor == rule.AtRoot
}
