package risk

import (
	"path"
	"slices"
	"strings"

	"permtui/resolve/shell"
)

// A reading is what the table makes of a command's words.
type reading struct {
	risk Risk
	// action is how many of the words name what is done, as three do in "npm run build".
	// It is not above 0 where no first words do.
	action int
	// anyCode lists the known ways to go on from the words so that they run any code.
	anyCode []string
}

// A tail says whether other words may follow the given ones.
type tail bool

const (
	closed tail = false
	open   tail = true
)

// These stand for any code, given to a launcher and to an interpreter.
const (
	anyCommand = "sh -c id"
	anyFile    = "/tmp/any-script"
)

// OfCommand is what a shell command can do, as it stands.
func OfCommand(source string) Risk {
	var risk Risk
	script := shell.Parse(source, "")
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
	risk := read(valuesOf(command.Words), closed).risk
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
	if !command.SetsOnlyHarmlessVariables() || command.Name() == "env" {
		return ""
	}
	typed := command.Core()
	words := valuesOf(typed)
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
	// Most lines have none, which their first words show without the cost of parsing.
	const mostWords = 6
	words := make([]string, 0, mostWords)
	for word := range strings.SplitSeq(line, " ") {
		if words = append(words, word); len(words) == mostWords {
			break
		}
	}
	if read(words, closed).action <= 0 {
		return ""
	}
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
		case known.kind == verbs:
			last := words[len(words)-1]
			return ofRemoteAction(last) != 0 && read(words, closed).action == len(words)
		default:
			known = known.find(word)
		}
	}
	return known != nil
}

func valuesOf(words []shell.Word) []string {
	values := make([]string, len(words))
	for i, word := range words {
		values[i] = word.Value
	}
	return values
}

func read(words []string, more tail) reading {
	if len(words) == 0 {
		if more == open {
			return reading{risk: RunsAnything, anyCode: []string{anyCommand}}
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

// isInstalledPath tells /usr/bin/git, .venv/bin/pytest and ./gradlew from ./test, which is the project's own.
func isInstalledPath(program string) bool {
	return strings.Contains(program, "bin/") || strings.HasSuffix(program, "w")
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

func (e *entry) read(args []string, more tail) reading {
	if len(args) == 0 && more == open {
		return e.readEverythingBelow()
	}
	if len(args) > 0 {
		next := e.find(args[0])
		if next != nil && (!next.isOption() || e.kind == interpreter) {
			return next.read(args[1:], more).after(1)
		}
	}
	switch e.kind {
	case interpreter:
		return e.readAsInterpreter(args, more)
	case launcher:
		return e.readAsLauncher(args, more)
	case scripts:
		return readAsScripts(args, more)
	case verbs:
		return readAsVerbs(args, more)
	}
	if e.hasSubcommands() && len(args) > 0 && (e.risk == 0 || !isOption(args[0])) {
		return e.readPastOptions(args, more)
	}
	return e.readOperands(args, more)
}

// readEverythingBelow is for a rule that stops at this entry, and admits whatever follows.
func (e *entry) readEverythingBelow() reading {
	all := reading{risk: e.risk}
	if e.anyCode != "" {
		all.anyCode = []string{e.anyCode}
	}
	switch e.kind {
	case interpreter:
		all.risk, all.anyCode = all.risk|RunsAnything, append(all.anyCode, anyFile)
	case launcher:
		all.risk, all.anyCode = all.risk|RunsAnything, []string{e.launchedCode()}
	case scripts:
		all.risk |= RunsProject
	case verbs:
		all.risk |= Network | Publishes | Destroys
	}
	for _, next := range e.below {
		found := next.readEverythingBelow()
		all.risk |= found.risk
		for _, ending := range found.anyCode {
			all.anyCode = append(all.anyCode, next.word+" "+ending)
		}
	}
	if e.risk == 0 && e.kind == plain {
		all.risk |= Unknown // a subcommand that the table lacks
	}
	return all
}

func (e *entry) launchedCode() string {
	if e.word == "timeout" {
		return "5 " + anyCommand
	}
	if e.word == "-m" {
		return `timeit 'import os; os.system("id")'`
	}
	return anyCommand
}

// readPastOptions is for a program whose subcommand does not come first, as in "git -C web status".
func (e *entry) readPastOptions(args []string, more tail) reading {
	found := reading{action: noAction}
	for i, arg := range args {
		next := e.findOption(arg)
		if next != nil {
			found.risk |= next.risk
		} else if next = e.find(arg); next != nil {
			rest := next.read(args[i+1:], more)
			return reading{risk: found.risk | rest.risk, action: noAction, anyCode: rest.anyCode}
		}
		isValue := i > 0 && isOption(args[i-1])
		if !isOption(arg) && !isValue {
			found.risk |= Unknown | ofScriptName(arg)
			return found
		}
	}
	if more == open {
		all := e.readEverythingBelow()
		return reading{risk: all.risk, action: noAction, anyCode: all.anyCode}
	}
	found.risk |= Unknown
	return found
}

// findOption also knows --name=value, and a letter among others as in -fd.
func (e *entry) findOption(arg string) *entry {
	name, _, _ := strings.Cut(arg, "=")
	for _, next := range e.below {
		isLetter := len(next.word) == 2 && next.word != "--" && isOption(name) && name[1] != '-'
		if next.isOption() && (next.word == name || isLetter && strings.Contains(name[1:], next.word[1:])) {
			return next
		}
	}
	return nil
}

// readOperands is for words that are options and operands. An option may come at any place among them.
func (e *entry) readOperands(args []string, more tail) reading {
	found := reading{risk: e.risk}
	if e.risk == 0 {
		found.risk = Unknown
	}
	if e.kind == files {
		found.action = noAction
	}
	for _, arg := range args {
		if option := e.findOption(arg); option != nil {
			found.risk |= option.risk
		}
	}
	for _, option := range e.below {
		if more == open && option.isOption() {
			found.risk |= option.risk
		}
	}
	if found.risk == Installs && more == closed && !slices.ContainsFunc(args, isOperand) {
		found.risk = Network | RunsProject // with no name, it installs what the project lists
	}
	return found
}

func isOperand(word string) bool { return !isOption(word) }

func (e *entry) readAsInterpreter(args []string, more tail) reading {
	if len(args) > 0 && !isOption(args[0]) && isProjectFile(args[0]) && !strings.ContainsAny(args[0], " '\"") {
		if known := lookUp(args[0]); known != nil && known.kind == scripts { // php artisan
			return known.read(args[1:], more).after(1)
		}
		return readScript(args[0], args[1:], more)
	}
	found := reading{risk: RunsAnything, action: noAction}
	switch option, code, _ := strings.Cut(e.anyCode, " "); {
	case slices.Contains(args, option):
		found.anyCode = []string{code}
	case !slices.ContainsFunc(args, isOperand):
		found.anyCode = []string{e.anyCode, anyFile}
	}
	return found
}

func (e *entry) readAsLauncher(args []string, more tail) reading {
	skipped := 0
	for skipped < len(args) && !startsCommand(args[skipped]) {
		skipped++
	}
	inner := read(args[skipped:], more)
	// A known program is one that the project has. Only another must be fetched first.
	own := e.risk &^ Installs
	if inner.risk.Has(Unknown) || len(args) == skipped {
		own = e.risk
	}
	inner.risk |= own
	if inner.risk == 0 {
		inner.risk = Unknown // env prints every secret, and the others do nothing
	}
	if skipped > 0 {
		inner.action = noAction
	}
	return inner
}

// startsCommand passes over a launcher's own options, durations and variables.
func startsCommand(word string) bool {
	return word != "" && !isOption(word) && !strings.Contains(word, "=") && (word[0] < '0' || word[0] > '9')
}

func readAsScripts(args []string, more tail) reading {
	found := reading{risk: RunsProject, action: noAction}
	for _, arg := range args {
		if isOperand(arg) {
			found.risk |= ofScriptName(arg)
		}
	}
	switch {
	case len(args) == 0:
	case anyOf(args[:1], runVerbs) && args[0] != "run":
		found.risk |= RunsAnything
	case isOperand(args[0]):
		found.action = 1
	case more == open:
		found.risk |= Unknown // the script is yet to be named
	}
	return found
}

func readAsVerbs(args []string, more tail) reading {
	named := true // no option has come yet
	for i, arg := range args {
		if isOption(arg) {
			named = false
			continue
		}
		// In "gh run list" and "gh release view" the first verb is a noun.
		isNoun := i+1 < len(args) && isOperand(args[i+1]) && (arg == "run" || arg == "release" || arg == "rollout")
		risk := ofRemoteAction(arg)
		if risk == 0 || isNoun && ofRemoteAction(args[i+1]) != 0 {
			continue
		}
		if anyOf(args, secretNouns) || more == open && i == 0 && arg == "get" {
			risk |= Unknown // it may print a secret
		}
		found := reading{risk: risk, action: i + 1}
		if !named {
			found.action = noAction
		}
		return found
	}
	if more == open {
		return reading{risk: Network | Publishes | Destroys, action: noAction}
	}
	return reading{risk: Network | Unknown, action: noAction}
}
