package programs

import (
	"slices"
	"strings"
)

func (e *entry) read(args []string, more tail) reading {
	if len(args) == 0 && more == open {
		return e.readEverythingBelow()
	}
	if len(args) > 0 && e.subcommand(args[0]) != nil {
		return e.subcommand(args[0]).read(args[1:], more).after(1)
	}
	if len(args) > 0 && args[0] == "--version" && e.hasSubcommands() { // it prints that, whatever follows
		return reading{risk: Reads, action: noAction}
	}
	switch e.kind {
	case interpreter:
		return e.readAsInterpreter(args, more)
	case launcher:
		return e.readAsLauncher(args, more)
	case scripts:
		return readAsScripts(args, more)
	case verbs, services:
		return e.readAsVerbs(args, more)
	}
	found := e.readOperands(args, more)
	if e.hasSubcommands() && e.kind != files && len(args) > 0 && (e.risk == 0 || !isOption(args[0])) {
		found = e.readPastOptions(args, more)
	}
	if len(args) == 1 && e.find(args[0]) != nil && e.find(args[0]).escape() != "" { // as for git -c *
		found.toAnyCode = []continuation{{text: e.find(args[0]).escape()}}
	}
	return found
}

// readEverythingBelow is for a rule that stops at this entry, and admits whatever follows.
func (e *entry) readEverythingBelow() reading {
	all := reading{risk: e.risk}
	if text := e.escape(); text != "" {
		all.risk |= RunsAnything
		all.toAnyCode = []continuation{{text: text}}
	}
	switch e.kind {
	case interpreter:
		all.risk |= RunsAnything
		all.toAnyCode = append(all.toAnyCode, continuation{text: anyFile})
	case scripts:
		all.risk |= RunsProject
	case verbs, services:
		all.risk |= Network | Publishes | Destroys
	}
	for _, next := range e.below {
		found := next.readEverythingBelow()
		all.risk |= found.risk
		for _, further := range found.toAnyCode {
			all.toAnyCode = append(all.toAnyCode, further.after(next.word))
		}
	}
	if e.risk == 0 && e.kind == plain && !e.isOption() {
		all.risk |= Unknown // a subcommand that the table lacks
	}
	return all
}

// escape is what to add to the entry's words so that they run any code. It is empty if nothing is known.
func (e *entry) escape() string {
	text := e.fact(escape).value
	if text == "" && e.kind == launcher {
		return strings.TrimSpace(e.fact(Operands).value + " " + anyCommand)
	}
	return text
}

// readPastOptions is for a program whose subcommand does not come first, as in "git -C web status".
func (e *entry) readPastOptions(args []string, more tail) reading {
	found := reading{action: noAction}
	for i, arg := range args {
		if option := e.findOption(arg); option != nil {
			found.risk |= option.risk
		} else if next := e.find(arg); next != nil {
			rest := next.read(args[i+1:], more)
			return reading{risk: found.risk | rest.risk, action: noAction, toAnyCode: rest.toAnyCode}
		}
		isValue := i > 0 && isOption(args[i-1])
		if !isOption(arg) && !isValue {
			found.risk |= Unknown | ofScriptName(arg)
			return found
		}
	}
	if more == open {
		all := e.readEverythingBelow()
		return reading{risk: all.risk, action: noAction, toAnyCode: all.toAnyCode}
	}
	found.risk |= Unknown
	return found
}

// findOption also knows --name=value, and a letter among others as in -fd.
func (e *entry) findOption(arg string) *entry {
	if !strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, ".") {
		return nil
	}
	name, _, _ := strings.Cut(arg, "=")
	for _, next := range e.below {
		// A cmdlet takes a parameter in any case, and cut short.
		if slices.Contains(e.traits, cmdlet) && isOption(name) && strings.HasPrefix(next.word, strings.ToLower(name)) {
			return next
		}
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

func (e *entry) readAsInterpreter(args []string, more tail) reading {
	if len(args) > 0 && !isOption(args[0]) && isProjectFile(args[0]) && !strings.ContainsAny(args[0], " '\"") {
		if known := lookUp(args[0]); known != nil && known.kind == scripts { // php artisan
			return known.read(args[1:], more).after(1)
		}
		return readScript(args[0], args[1:], more)
	}
	found := reading{risk: RunsAnything, action: noAction}
	option, code, _ := strings.Cut(e.escape(), " ")
	switch {
	case slices.Contains(args, "-"):
		found.toAnyCode = []continuation{{text: "<<< " + code}}
	case slices.Contains(args, option):
		found.toAnyCode = []continuation{{text: code}}
	case !slices.ContainsFunc(args, isOperand):
		found.toAnyCode = []continuation{{text: e.escape()}, {text: anyFile}}
	}
	return found
}

func (e *entry) readAsLauncher(args []string, more tail) reading {
	skipped := e.ownArguments(args)
	inner := read(args[skipped:], more)
	// A known tool for projects is one that the project has. Any other must be fetched first.
	isProjectTool := inner.risk.Has(RunsProject) && !inner.risk.Has(Unknown)
	if isProjectTool && !slices.ContainsFunc(args[:skipped], namesPackage) {
		inner.risk |= e.risk &^ Installs
	} else {
		inner.risk |= e.risk
	}
	if inner.risk == 0 {
		inner.risk = Unknown // env prints every secret, and the others do nothing
	}
	if skipped > 0 {
		inner.action = noAction
	}
	return inner
}

func namesPackage(option string) bool {
	name, _, _ := strings.Cut(option, "=")
	return slices.Contains([]string{"-p", "--package", "--from", "--with", "--spec"}, name)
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
	case classOf(args[0]).has(runVerb) && args[0] != "run":
		found.risk |= RunsAnything
	case isOperand(args[0]):
		found.action = 1
	case more == open:
		found.risk |= Unknown // the script is yet to be named
	}
	return found
}

func (e *entry) readAsVerbs(args []string, more tail) reading {
	at := e.findVerb(args)
	switch {
	case at < 0 && more == open:
		return reading{risk: Network | Publishes | Destroys, action: noAction}
	case at < 0:
		return reading{risk: Network | Unknown, action: noAction}
	}
	found := reading{risk: ofRemoteAction(args[at]), action: at + 1}
	if classOfAll(args).has(secretNoun) || more == open && at == 0 && args[at] == "get" {
		found.risk |= Unknown // it may print a secret
	}
	if slices.ContainsFunc(args[:at], isOption) {
		found.action = noAction
	}
	// What looked like the verb may be an option's value, as in kubectl -n logs delete.
	if at > 0 && isOption(args[at-1]) {
		found.risk |= e.readAsVerbs(args[at+1:], more).risk
	}
	return found
}

// findVerb returns the place of the first word that says what is done, or -1.
func (e *entry) findVerb(args []string) int {
	for i, arg := range args {
		risk := ofRemoteAction(arg)
		if risk == 0 || isOption(arg) {
			continue
		}
		// In "gh run list" and "gh release view" the first verb is a noun.
		isNoun := slices.Contains([]string{"run", "release", "rollout"}, arg) &&
			i+1 < len(args) && isOperand(args[i+1]) && ofRemoteAction(args[i+1]) != 0
		mayBeService := e.kind == services && risk.Has(Reads) && !classOf(wordsOf(arg)[0]).has(plainReadVerb)
		if !isNoun && !mayBeService {
			return i
		}
	}
	return -1
}
