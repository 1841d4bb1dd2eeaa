package reach

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/shell"
)

// followPowerShell is follow for a command of that shell. Those inside it are parts of their own.
func (l *pastLine) followPowerShell(part resolve.Part) {
	script := powershell.Parse(part.Text)
	script.Commands = script.Commands[:min(len(script.Commands), 1)]
	l.followScript(script)
}

// followScript is followLine for PowerShell, but a move stays in effect.
func (l *pastLine) followScript(script *powershell.Script) {
	for _, target := range script.Redirects {
		l.writes(l.pathOf(asWord(target)))
	}
	for i := range script.Commands {
		l.followCmdlet(&script.Commands[i])
	}
}

// followCmdlet takes the files that Claude Code sees, and each one of a list.
func (l *pastLine) followCmdlet(command *powershell.Command) {
	files := command.Files(l.Stack.OS == host.Windows)
	names := eachOf(files.Names)
	program := command.AsProgram()
	words := shell.ValuesOf(program.Words)
	switch name := command.Name(); {
	case command.Moves() && len(names) == 1:
		l.moveTo(&names[0])
	case name == "remove-item" && files.IsRecursive:
		l.followRemoval(append([]string{"rm", "-r"}, shell.ValuesOf(names)...))
	case slices.Contains([]string{"get-content", "select-string", "copy-item"}, name):
		for _, file := range names {
			l.showsAny(words, l.secretsNamedBy(file, words))
		}
	case !command.HasOnlyCheckedFiles() || strings.HasPrefix(name, "invoke-"):
		l.follow(program)
	}
	if files.Use == powershell.Changes && len(names) > 0 {
		for _, file := range eachOf(changedBy(command, files.Names)) {
			l.writes(l.pathOf(file))
		}
	}
}

// changedBy leaves out the source of a copy, and the text that is written to a file.
func changedBy(command *powershell.Command, names []powershell.Word) []powershell.Word {
	switch command.Name() {
	case "move-item":
		return names
	case "copy-item":
		args := command.Args()
		at := slices.IndexFunc(args, func(arg powershell.Word) bool {
			return arg.IsParameter && strings.HasPrefix(strings.ToLower(arg.Value), "-des")
		})
		if at >= 0 && at+1 < len(args) {
			return args[at+1 : at+2]
		}
		return names[len(names)-1:]
	}
	return names[:1]
}

// eachOf takes lists apart.
func eachOf(words []powershell.Word) (names []shell.Word) {
	for _, word := range words {
		if !word.IsList {
			names = append(names, asWord(word))
			continue
		}
		for item := range strings.SplitSeq(word.Value, ",") {
			item = strings.Trim(item, " \t\r\n'\"")
			names = append(names, asWord(powershell.Word{Value: item, Unknown: strings.ContainsAny(item, "$()")}))
		}
	}
	return names
}

func asWord(word powershell.Word) shell.Word {
	name := strings.ReplaceAll(word.Value, `\`, "/")
	return shell.Word{Value: name, Unknown: word.Unknown, Glob: strings.ContainsAny(name, "*?")}
}

// lineForWindowsShell returns the line that pwsh, powershell or cmd is given to run, or is empty.
func lineForWindowsShell(words []string) string {
	options := []string{"-c", "-command"}
	switch powershell.Fold(path.Base(words[0])) {
	case "pwsh", "powershell":
	case "cmd":
		options = []string{"/c", "//c", "/k"} // Git Bash needs the second slash
	default:
		return ""
	}
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(options, strings.ToLower(word)) })
	if at < 0 {
		return ""
	}
	return strings.Join(words[at+1:], " ")
}
