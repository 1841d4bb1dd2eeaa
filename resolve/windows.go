package resolve

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve/shell"
)

// This file holds what Claude Code does for the sake of Windows.
// Recorded: "windows odd names" and "windows Bash".

func (r *Resolution) isOnWindows() bool { return r.Stack.OS == host.Windows }

// isAbsolute reports whether a path, as a command spells it, does not depend on the current folder.
func (r *Resolution) isAbsolute(p string) bool { return path.IsAbs(r.Stack.OS.Join("", p)) }

// isOnShare reports whether p lies on a network share. No recording has a project on one, so there it does not count:
// permtui would rather say that a call runs.
func (r *Resolution) isOnShare(p string) bool {
	_, isRemote := r.Stack.OS.WithoutUNC(p)
	return isRemote && !host.Within(p, r.Stack.Project)
}

// WhyAmbiguous says why Claude Code does not trust p to be the file that it seems to be, or is empty.
func (r *Resolution) WhyAmbiguous(p string) redact.Text {
	if r.isOnShare(p) {
		return "is on a network share"
	}
	namesAStream := r.isOnWindows() && strings.Contains(p, ":")
	if namesAStream || hasAmbiguousName(p) {
		return "has a name that Windows may take for another"
	}
	return ""
}

var (
	shortName    = regexp.MustCompile(`~\d`) // as in PROGRA~1
	deviceEnding = regexp.MustCompile(`^(?i:\.(con|prn|aux|nul|com[1-9]|lpt[1-9]))$`)
)

// hasAmbiguousName counts on every system. Windows drops a dot or a space at the end of a name.
func hasAmbiguousName(p string) bool {
	return strings.Contains(p+"/", "./") || strings.Contains(p+"/", " /") ||
		shortName.MatchString(p) || deviceEnding.MatchString(path.Ext(p))
}

// pathOfTool resolves a path that a file tool or additionalDirectories is given.
// Unlike a shell or a rule, these take ~\ for a folder named ~.
func (r *Resolution) pathOfTool(dir, p string) string {
	if strings.HasPrefix(p, `~\`) {
		p = "./" + p
	}
	return r.Absolute(dir, p)
}

// withDrive puts the current drive before a path that starts with one slash and names none, as Git Bash's /tmp does.
func (j *judge) withDrive(name string) string {
	p := j.Stack.OS.Slashed(name)
	if j.isOnWindows() && path.IsAbs(p) && !strings.HasPrefix(p, "//") && host.DriveOf(p) == "" &&
		!host.Within(p, "/dev") {
		return host.DriveOf(j.Dir) + p
	}
	return name
}

// isTopOfDisk reports whether p is the root, a drive, or a folder right below one of them.
func (r *Resolution) isTopOfDisk(p string) bool {
	dir := path.Dir(p)
	return dir == "/" || r.isOnWindows() && dir == host.DriveOf(dir)
}

// isRelativeToDrive reports whether a name is like C:name, which is what Bash makes of C:\name without quotes.
func (r *Resolution) isRelativeToDrive(name string) bool {
	return r.isOnWindows() && len(name) > 1 && name[1] == ':' && !strings.HasPrefix(r.Stack.OS.Slashed(name[2:]), "/")
}

func (r *Resolution) isHome(p string) bool {
	return p == r.Stack.Home || r.isOnWindows() && strings.EqualFold(p, r.Stack.Home)
}

// twoSeparators may start the name of a server. Those of a URL do not count.
var twoSeparators = regexp.MustCompile(`(^|[^:])//|\\[\\/]|/\\`)

// mayNameShare reports whether a text of a command could lead to a network share.
func (s *shellJudge) mayNameShare(text string) bool {
	return s.isOnWindows() && twoSeparators.MatchString(text)
}

// isReadOnly is [shell.Command.ReadOnly], less what could reach a network share. With xargs, a file may name one.
func (s *shellJudge) isReadOnly(command *shell.Command) bool {
	if !s.isOnWindows() {
		return command.ReadOnly()
	}
	hasOddTilde := slices.ContainsFunc(command.Words, func(w shell.Word) bool { return strings.HasPrefix(w.Value, `~\`) })
	isFed := s.Shell().StartsWithFeeder(command.Text())
	return command.ReadOnly() && !hasOddTilde && !isFed && !s.mayNameShare(command.Text())
}

// windowsProgram finds the folder and the .exe around a program's name, at the start of a command.
var windowsProgram = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\S*[\\/])?([^\s\\/]+?)(?i:\.exe)?(\s|$)`)
})

// denyForms adds the spellings without a Windows folder or .exe to [shell.Command.DenyForms].
func (s *shellJudge) denyForms(command *shell.Command) []string {
	forms := command.DenyForms()
	if !s.isOnWindows() || len(command.Words) == 0 {
		return forms
	}
	name := command.Words[0].Value // its folder may hold spaces
	folder := name[:strings.LastIndexAny(name, `\/`)+1]
	for _, form := range slices.Clone(forms) {
		bare := windowsProgram().ReplaceAllString(strings.TrimPrefix(form, folder), "$1$2")
		if !slices.Contains(forms, bare) {
			forms = append(forms, bare)
		}
	}
	return forms
}
