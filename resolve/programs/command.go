package programs

import (
	"path"
	"slices"
	"strings"

	"permtui/resolve/powershell"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A reading is what the table makes of a command's words.
type reading struct {
	risk Risk
	// action is how many of the words name what is done, as three do in "npm run build".
	// It is not above 0 where no first words do.
	action int
	// toAnyCode lists the known ways to go on from the words so that they run any code.
	toAnyCode []continuation
}

// A tail says whether other words may follow the given ones.
type tail bool

const (
	closed tail = false
	open   tail = true
)

// These stand for any code, given to a launcher and to an interpreter.
const (
	anyCommand = "sh -c " + anyCode
	anyFile    = "/tmp/any-script"
)

// OfCommand is what a Bash command can do, as it stands.
func OfCommand(source string) Risk { return OfLine(rule.Bash, source) }

// parse reads a line as the shell of a tool does.
func parse(tool, line string) *shell.Script {
	if tool == rule.PowerShell {
		return powershell.Parse(line).AsPrograms()
	}
	return shell.Parse(line, "")
}

// OfLine is OfCommand for the shell of any tool.
func OfLine(tool, source string) Risk {
	var risk Risk
	script := parse(tool, source)
	for i := range script.Commands {
		risk |= OfSimpleCommand(&script.Commands[i])
	}
	if script.Opaque != "" {
		risk |= Unknown
	}
	return risk
}

// OfSimpleCommand is OfCommand for one command of a line.
func OfSimpleCommand(command *shell.Command) Risk {
	risk := read(shell.ValuesOf(command.Words), closed).risk
	if slices.ContainsFunc(command.Redirects, func(redirect shell.Redirect) bool { return redirect.Writes }) {
		risk |= Writes
	}
	if !command.SetsOnlyHarmlessVariables() {
		risk |= Unknown
	}
	return risk
}

// ActionOf is the first words that name what a command does, such as "git add" or "npm run build".
// It is empty if they, followed by any others, could do something dangerous.
func ActionOf(command *shell.Command) string {
	if !command.SetsOnlyHarmlessVariables() {
		return ""
	}
	typed := command.Core()
	words := shell.ValuesOf(typed)
	action := words[:max(read(words, closed).action, 0)]
	for _, word := range typed[:len(action)] {
		if word.Raw != word.Value || word.Glob || strings.ContainsAny(word.Value, "=$") {
			return ""
		}
	}
	if len(action) == 0 || read(action, open).risk.Dangerous() {
		return ""
	}
	return strings.Join(action, " ")
}

// ActionOfLine is ActionOf for a line that a wildcard rule can approve, if the line starts with that action.
func ActionOfLine(line string) string {
	command := shell.ParseSimple(line)
	if command == nil {
		return ""
	}
	action := ActionOf(command)
	if !strings.HasPrefix(line, action) {
		return ""
	}
	return action
}

// EndsWithAction reports whether the last of some words is a program, one of its subcommands or an option,
// and so no operand such as a host, a branch or a script's name.
func EndsWithAction(words []string) bool {
	if len(words) < 2 || isOption(words[len(words)-1]) {
		return true
	}
	known := lookUp(words[0])
	for _, word := range words[1:] {
		switch {
		case known == nil:
			return false
		case known.kind == launcher:
			known = lookUp(word)
		case known.takesVerbs():
			last := words[len(words)-1]
			return ofRemoteAction(last) != 0 && read(words, closed).action == len(words)
		default:
			known = known.find(word)
		}
	}
	return known != nil
}

func read(words []string, more tail) reading {
	if len(words) == 0 {
		if more == open {
			return reading{risk: RunsAnything, toAnyCode: []continuation{{text: anyCommand}}}
		}
		return reading{}
	}
	program, args := words[0], words[1:]
	if more == closed && len(args) == 1 && (args[0] == "--version" || args[0] == "--help") {
		return reading{risk: Reads}
	}
	var found reading
	switch known := lookUp(program); {
	case known != nil && (!strings.Contains(program, "/") || isInstalledPath(program)):
		found = known.read(args, more)
	case isProjectFile(program) && strings.Contains(program, "/"):
		found = readScript(program, args, more)
	default:
		found = reading{risk: Unknown | ofScriptName(program), action: noAction}
		if len(args) > 0 {
			found.risk |= ofScriptName(args[0])
		}
	}
	return found.after(1)
}

// noAction stays negative however many words are counted before it.
const noAction = -1 << 20

// after counts words that came before those of the reading.
func (r reading) after(words int) reading {
	r.action += words
	return r
}

// isInstalledPath tells /usr/bin/git, .venv/Scripts/python.exe and ./gradlew from ./test, which is the project's own.
func isInstalledPath(program string) bool {
	isForWindows := strings.Contains(strings.ToLower(program), "venv/scripts/") ||
		strings.HasSuffix(program, ".exe") && lookUp(program).kind == interpreter
	return isForWindows || strings.Contains(program, "bin/") || strings.HasSuffix(program, "w")
}

func isProjectFile(name string) bool {
	outside := path.IsAbs(name) || strings.HasPrefix(name, "~") || strings.HasPrefix(path.Clean(name), "..")
	return !outside && !strings.ContainsAny(name, "$@:*") && name != "-"
}

// readScript is for a file of the project. What it is called, and the word after that, may show that it does more.
func readScript(file string, args []string, more tail) reading {
	found := reading{risk: RunsProject | ofScriptName(path.Base(file)), action: noAction}
	if len(args) > 0 {
		found.risk |= ofScriptName(args[0])
	}
	if more == open && len(args) == 0 {
		found.risk |= Unknown // its subcommands are not known
	}
	return found
}
