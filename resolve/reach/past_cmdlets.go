package reach

import (
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/shell"
)

// followPowerShell is follow for a command of that shell. Of a cmdlet it takes the files that Claude Code sees.
func (l *pastLine) followPowerShell(part resolve.Part) {
	script := powershell.Parse(part.Text)
	if len(script.Commands) == 0 {
		return
	}
	asWord := func(word powershell.Word) shell.Word {
		name := strings.ReplaceAll(word.Value, `\`, "/")
		return shell.Word{Value: name, Unknown: word.Unknown, Glob: strings.ContainsAny(name, "*?")}
	}
	for _, target := range script.Redirects {
		l.writes(l.pathOf(asWord(target)))
	}
	command := &script.Commands[0]
	files := command.Files(l.Stack.OS == host.Windows)
	words := shell.ValuesOf(part.Program.Words)
	switch name := command.Name(); {
	case command.Moves() && len(files.Names) == 1:
		l.moveTo(new(asWord(files.Names[0])))
	case name == "remove-item" && files.IsRecursive:
		for _, target := range files.Names {
			l.followRemoval([]string{"rm", "-r", asWord(target).Value})
		}
	case slices.Contains([]string{"get-content", "select-string", "copy-item"}, name):
		for _, file := range files.Names {
			l.showsAny(words, l.secretsNamedBy(asWord(file), words))
		}
	case !command.HasOnlyCheckedFiles() || strings.HasPrefix(name, "invoke-"):
		l.follow(part.Program)
	}
	if files.Use == powershell.Changes && len(files.Names) > 0 {
		changed := files.Names[0]
		if command.Name() == "copy-item" {
			changed = files.Names[len(files.Names)-1]
		}
		l.writes(l.pathOf(asWord(changed)))
	}
}
