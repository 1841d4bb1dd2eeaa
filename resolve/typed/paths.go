package typed

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// shellSyntax makes a text look like a command line, though a file's name may hold any of it.
const shellSyntax = " \t;|&<>$`'\"=()[]{}"

// IsOddPath reports whether a text with spaces or shell syntax is a path: all that is odd in it lies in names that are
// on the disk. A file cannot pass for a command that permtui knows, since a repository could plant one.
func IsOddPath(r *resolve.Resolution, text string) bool {
	text = r.Stack.OS.Slashed(text)
	last := strings.LastIndexAny(text, shellSyntax)
	first, _, hasSpace := strings.Cut(text, " ")
	if last < 0 || hasSpace && programs.Knows(first) {
		return false
	}
	restOfName, _, _ := strings.Cut(text[last:], "/")
	return r.Stack.Disk.Stat(r.Absolute(r.Stack.Project, text[:last]+restOfName)) != nil
}

// AsMeant turns what [resolve.ParseCall] took for a command into reading a file, where the disk shows it to be a path.
// On Windows a backslash counts as a slash.
func AsMeant(r *resolve.Resolution, call resolve.Call) resolve.Call {
	if call.Input != "" {
		return call
	}
	text := r.Stack.OS.Slashed(call.Subject)
	mayBeFile := strings.Contains(text, "/") || path.Ext(text) != ""
	isProgram := strings.HasPrefix(text, "./") && !resolve.NamesFile(strings.Map(withoutSyntax, text))
	if call.Tool == rule.Bash && (isWindowsFile(r, text) || mayBeFile && !isProgram && IsOddPath(r, text)) {
		call.Tool = rule.Read
	}
	if rule.PathFamily(call.Tool) != "" && strings.HasPrefix(text, "~/") {
		call.Subject = text // a person means home by ~\, though a file tool does not
	}
	return call
}

// isWindowsFile takes a path with slashes. On Windows a file without an ending is no program.
func isWindowsFile(r *resolve.Resolution, text string) bool {
	if r.Stack.OS != host.Windows || !strings.Contains(text, "/") || strings.ContainsAny(text, shellSyntax) {
		return false
	}
	isAbsolute := path.IsAbs(r.Absolute("", text))
	return resolve.NamesFile(text) || isAbsolute && path.Ext(text) == "" && r.Stack.Disk.Stat(r.Absolute("", text)) != nil
}

// WithTilde writes ~ for a variable that names the home directory at the start of a path.
func WithTilde(text string) string {
	for _, home := range []string{"$HOME", "${HOME}", "%USERPROFILE%", "$env:USERPROFILE"} {
		if at := strings.IndexAny(text, `/\`); at > 0 && strings.EqualFold(text[:at], home) {
			return "~" + text[at:]
		}
	}
	return text
}

// InItsShell gives a command that was typed alone to PowerShell, if that is the only shell or only it would run that.
func InItsShell(r *resolve.Resolution, call resolve.Call) resolve.Call {
	shells := r.Shells()
	isForPowerShell := slices.Contains(shells, resolve.PowerShellTool) &&
		(len(shells) == 1 || powershell.StartsWithCmdlet(call.Subject) || strings.HasPrefix(call.Subject, `.\`))
	if call.NamesNoTool && call.Tool == rule.Bash && isForPowerShell {
		return resolve.PowerShellTool.Call(call.Subject)
	}
	return call
}

func withoutSyntax(r rune) rune {
	if strings.ContainsRune(shellSyntax, r) {
		return '_'
	}
	return r
}

// WithRealBrackets is a path rule's specifier with the brackets escaped that spell out a real name, such as app/[id].
// As it is written, such a rule misses that name.
func WithRealBrackets(r *resolve.Resolution, of *resolve.Rule) string {
	if !strings.Contains(of.Spec, "[") {
		return of.Spec
	}
	_, pattern := rule.SplitAnchor(of.Spec)
	dir := r.Base(of)
	names := strings.Split(pattern, "/")
	for i, name := range names {
		if !r.Holds(dir, name) {
			break
		}
		if strings.Contains(name, "[") {
			names[i] = rule.EscapePath(name)
		}
		dir = path.Join(dir, name)
	}
	return strings.TrimSuffix(of.Spec, pattern) + strings.Join(names, "/")
}

// UsesBackslashes tells a Windows path in a rule from an escaped character.
func UsesBackslashes(spec string) bool {
	_, after, found := strings.Cut(spec, `\`)
	isWildcard := strings.HasPrefix(after, "**") || strings.HasPrefix(after, "*.")
	return found && (after == "" || isWildcard || !strings.ContainsAny(after[:1], `[]*?!# (){}`))
}
