package programs

import (
	"slices"
	"strings"
)

// A call is a known program's command, part of the way down its subcommands.
type call struct {
	name    string // the program and the subcommands so far
	program *entry
	args    []string // that are left
	more    tail
}

// into goes on to a subcommand, with the words after it.
func (c call) into(next *entry, args []string) Worst {
	c.name, c.args = c.name+" "+next.word, args
	return c.worstAt(next)
}

func (c call) worstAt(e *entry) Worst {
	c.args = e.afterGlobalOptions(c.args)
	switch {
	case c.more == closed && len(c.args) == 1 && (c.args[0] == "--version" || c.args[0] == "--help") && e == c.program:
		return Worst{}
	case len(c.args) > 0 && c.args[0] == "--version" && e.find("--version") != nil:
		return c.into(e.find("--version"), c.args[1:])
	case len(c.args) > 0 && e.subcommand(c.args[0]) != nil:
		return c.into(e.subcommand(c.args[0]), c.args[1:])
	case e.kind == launcher:
		return c.worstOfLauncher(e)
	case e.kind == interpreter && len(c.args) > 0 && isOperand(c.args[0]):
		return worstOfScript(c.args[0])
	}
	worst := c.byManual(e)
	// An option may stand before the subcommand, as in git remote -v add.
	isUndecided := c.more == open && !slices.ContainsFunc(c.args, isOperand)
	for _, next := range e.below {
		at := slices.Index(c.args, next.word)
		switch {
		case next.isOption():
		case at >= 0:
			worst = worst.and(c.into(next, c.args[at+1:]))
		case isUndecided:
			worst = worst.and(c.into(next, nil))
		}
	}
	return worst
}

// afterGlobalOptions leaves out the first words that only say where or how a subcommand runs.
func (e *entry) afterGlobalOptions(args []string) []string {
	known := e.fact(globalOptions).list()
	for len(args) > 0 {
		name, _, hasValue := strings.Cut(args[0], "=")
		switch takesValue := slices.Contains(known, name+" VALUE"); {
		case slices.Contains(known, args[0]) || takesValue && hasValue:
			args = args[1:]
		case takesValue && len(args) > 1:
			args = args[2:]
		default:
			return args
		}
	}
	return args
}

func (c call) worstOfLauncher(e *entry) Worst {
	count := e.ownArguments(c.args)
	inner := c.args[count:]
	own := c
	own.args, own.more = c.args[:count], closed
	worst := own.byManual(e)
	if slices.ContainsFunc(own.args, func(arg string) bool { return isOperand(arg) && strings.Contains(arg, "=") }) {
		worst = worst.and(Worst{Doubt: setsVariable})
	}
	getsMore := tail(slices.Contains(e.traits, InputAsArguments))
	return worstOfWords(inner, c.more || getsMore).and(worst)
}

// byManual is what the entry's "at worst" facts say of the call, with the options that its program takes everywhere.
func (c call) byManual(e *entry) (worst Worst) {
	var can Abilities
	isRead := false
	for _, each := range e.facts {
		if each.name == atWorst && c.startsWithOneOf(each.tags["for"]) {
			can |= c.abilitiesIn(each)
			isRead = true
		}
	}
	can |= c.abilitiesIn(c.program.fact(atWorstBelow))
	if c.more == open && e.risk.Has(Installs) {
		can |= RunAnyCode // that of any package
	}
	if !isRead && !c.onlyRunsProject(e) {
		worst.Doubt = "permtui does not know all the options of " + c.action(e)
	}
	if c.more == closed {
		worst.Fixed = can & (ReadFile | WriteFile | SendData)
	}
	worst.Can = can &^ worst.Fixed
	return worst
}

// onlyRunsProject is for a call such as "gradle build". With no option, it needs no manual.
func (c call) onlyRunsProject(e *entry) bool {
	isName := func(arg string) bool { return isOperand(arg) && !strings.ContainsAny(arg, "=/ ") }
	runsProject := e.kind == scripts || e.risk.Has(RunsProject)
	return runsProject && c.more == closed && !slices.ContainsFunc(c.args, func(arg string) bool { return !isName(arg) })
}

// action is the call's name, with the next word if that may be a subcommand.
func (c call) action(e *entry) string {
	if len(c.args) > 0 && (e.takesVerbs() || e.hasSubcommands()) {
		return c.name + " " + c.args[0]
	}
	return c.name
}

// startsWithOneOf takes a list of first words. An empty list stands for any.
func (c call) startsWithOneOf(list string) bool {
	words := c.args
	if c.more == open {
		words = append(slices.Clip(words), "*")
	}
	line := strings.Join(words, " ") + " "
	return list == "" || slices.ContainsFunc(strings.Split(list, ", "), func(start string) bool {
		return strings.HasPrefix(line, start+" ")
	})
}

// abilitiesIn reads items such as "read" and "write by -o --output".
func (c call) abilitiesIn(f *fact) (can Abilities) {
	for _, item := range f.list() {
		id, options, needsOption := strings.Cut(item, " by ")
		if !needsOption || c.more == open || slices.ContainsFunc(strings.Fields(options), c.mayGive) {
			can |= parseAbility(id)
		}
	}
	return can
}

// mayGive reports whether one of the call's words may be an option: in full, cut short, or as a letter among others.
func (c call) mayGive(option string) bool {
	return slices.ContainsFunc(c.args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		switch {
		case option == "OPERAND":
			return isOperand(arg)
		case !isOption(option) || !isOption(arg) || arg == "--":
			return arg == option
		case len(option) == 2:
			return arg[1] != '-' && strings.Contains(arg, option[1:])
		case len(name) == 2:
			return false
		}
		return strings.HasPrefix(strings.TrimLeft(option, "-"), strings.TrimLeft(name, "-"))
	})
}
