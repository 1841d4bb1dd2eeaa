package resolve

import (
	"cmp"
	"strings"

	"permtui/layers/host"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// folderChanges is what a line does to the shell's folder.
type folderChanges struct {
	count    int // of the commands that lead elsewhere
	followed int
	now      string // where the commands so far have led; empty for nowhere
	// hidesReads and hidesWrites say that Claude Code cannot tell where a relative path leads.
	hidesReads, hidesWrites bool
	hidesGlobs              bool
}

// findFolderChanges takes the line with any space at its end, which counts.
// Recorded: cd /home/dev/app; rm b | tail, in "cd, pipe, write".
func (s *shellJudge) findFolderChanges(line string) (changes folderChanges) {
	namesAFolder := false
	for i := range s.Commands {
		command := &s.Commands[i]
		how, to := command.Move()
		if how == shell.Stays {
			continue
		}
		namesAFolder = true
		if s.leadsElsewhere(command) {
			changes.count++
		} else if to.Raw == to.Value || strings.Contains(to.Raw, "$") {
			continue
		}
		isFollowed := i == 0 && !s.HasPipe() && isPlainChain(line) && s.escapesCDPATH(to)
		changes.hidesReads = changes.hidesReads || !isFollowed
	}
	changes.hidesGlobs = changes.hidesReads || namesAFolder && s.HasPipe()
	changes.hidesReads = changes.hidesReads || changes.hidesGlobs && mayExpand(line)
	changes.hidesWrites = changes.hidesGlobs
	return changes
}

// Recorded: echo "=== a", in "218".
func mayExpand(line string) bool {
	return strings.ContainsAny(line, "{~") || strings.Contains(line, `"=`) || strings.Contains(line, "$HOME")
}

// isPlainChain reports whether nothing but && joins a line's commands. Even quoted text counts against it.
func isPlainChain(line string) bool {
	return !strings.ContainsAny(strings.ReplaceAll(line, "&&", ""), ";\n&") && !strings.Contains(line, "||")
}

// escapesCDPATH reports whether a folder, which may be nil, is spelt so that cd cannot look for it elsewhere.
func (s *shellJudge) escapesCDPATH(folder *shell.Word) bool {
	return folder != nil && !rule.HasWildcard(folder.Value) &&
		(s.isAbsolute(folder.Value) || strings.HasPrefix(folder.Value, "./"))
}

func (s *shellJudge) leadsElsewhere(command *shell.Command) bool {
	how, to := command.Move()
	if to == nil {
		return how != shell.Stays
	}
	if s.isNativeDir(to) {
		return false
	}
	// In quotes, neither ~ nor Git Bash's /c is seen to stay. Recorded: "cd to the project".
	isQuoted := strings.HasPrefix(to.Raw, `"`) || strings.HasPrefix(to.Raw, "'")
	if isQuoted && !strings.Contains(to.Raw, "$") &&
		(strings.HasPrefix(to.Value, "~") || s.isOnWindows() && host.DriveOf(to.Value) != "") {
		return true
	}
	return to.Value == "-" || s.Absolute(s.Dir, to.Value) != s.Dir || strings.Contains(to.Value, "..")
}

// isNativeDir reports whether a word is the shell's folder as the system spells it, with no quotes.
func (s *shellJudge) isNativeDir(word *shell.Word) bool { return word.Raw == s.Stack.OS.Spell(s.Dir) }

// isRespelt reports whether a cd names a whole path otherwise than Claude Code would. A deny for it then counts.
func (s *shellJudge) isRespelt(to *shell.Word) bool {
	return to != nil && s.isAbsolute(to.Value) && to.Raw != s.Dir && !s.isNativeDir(to) &&
		!strings.ContainsAny(to.Raw, "$~")
}

// isDropped reports whether a command is a cd to where the shell is, which Claude Code takes out of a longer line.
func (s *shellJudge) isDropped(command *shell.Command) bool {
	_, to := command.Move()
	isBare := len(command.Words) == 2 && command.Assigns == nil && command.Redirects == nil
	staysPut := to != nil &&
		(s.isNativeDir(to) || to.Value == s.Dir && (to.Raw == s.Dir || strings.Contains(to.Raw, "$")))
	return len(s.Commands) > 1 && isBare && staysPut
}

// hasLeft reports whether the line has led outside the working directories, where Claude Code does not follow it.
// Recorded: "cd where a Read rule allows, with a deny".
func (s *shellJudge) hasLeft() bool { return s.folder.now != "" && !s.inside(s.folder.now) }

// moveTo follows a cd, but only the first few. A line with even two needs approval, and each makes the path longer.
func (s *shellJudge) moveTo(folder string) {
	const mostFollowed = 16
	if s.folder.followed < mostFollowed || s.isAbsolute(folder) {
		s.folder.followed++
		s.folder.now = s.Absolute(cmp.Or(s.folder.now, s.Dir), folder)
	}
}
