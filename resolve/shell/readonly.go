package shell

import (
	"slices"
	"strings"
)

// ReadOnly reports whether Claude Code runs the command without a rule,
// provided that no host must approve its syntax and that its files may be read.
func (c *Command) ReadOnly() bool {
	if c.timed || !c.SetsOnlyHarmlessVariables() {
		return false
	}
	known, args := c.facts.subcommandOf(c.facts.withoutHarmlessWrappers(c.Words))
	isGlob := func(w Word) bool { return w.Glob }
	couldBeAnything := func(w Word) bool { return !w.IsOrdinaryName() }
	switch {
	case known == &unknownProgram:
		return false
	case slices.ContainsFunc(args, isGlob) && !known.takesGlobs, slices.ContainsFunc(args, Word.HasOddTilde):
		return false
	case c.Name() == "[" && c.Assigns != nil: // after a variable, it is a program like any other
		return false
	case slices.ContainsFunc(args, isUnknown):
		isWild := func(w Word) bool { return isUnknown(w) && couldBeAnything(w) }
		return (known.alwaysReadOnly || known.takesUnknownWords) && !slices.ContainsFunc(args, isWild)
	case known.readOnlyIf != nil && !known.needsPlainNames:
		return known.readOnlyIf(args)
	case slices.ContainsFunc(args, couldBeAnything):
		return false
	case known.readOnlyIf != nil:
		return known.readOnlyIf(args)
	case known.flags != nil:
		return known.flags.admits(args)
	case len(args) == 0:
		return known.alwaysReadOnly || known.readOnlyAlone
	}
	return known.alwaysReadOnly || len(args) == 1 && has(known.readOnlyWith, args[0].Value)
}

// OnlyReads is ReadOnly for words that no Bash will expand.
func (f *Facts) OnlyReads(values []string) bool {
	words := make([]Word, len(values))
	for i, value := range values {
		words[i] = Word{Raw: value, Value: value}
	}
	known, args := f.subcommandOf(words)
	if known.flags != nil {
		return known.flags.admitsAsTheyAre(args)
	}
	return known.readOnlyIf != nil && known.readOnlyIf(args)
}

func (f *Facts) withoutHarmlessWrappers(words []Word) []Word {
	for len(words) > 1 {
		// Recorded: timeout 5 cd src, in "timeout 1".
		isTimed := f.programNamed(words[0].Value).timesCommand && len(words) > 2 && isDuration(words[1].Value)
		switch {
		case isTimed && !f.programNamed(words[2].Value).builtIn:
			words = words[2:]
		case f.programNamed(words[0].Value).keepsReadOnly:
			words = afterPathOption(words[1:])
		default:
			return words
		}
	}
	return words
}

// subcommandOf is programOf that goes on to the longest subcommand with a record, such as "git stash list".
func (f *Facts) subcommandOf(words []Word) (*program, []Word) {
	const mostWords = 3
	known, args := f.programOf(words)
	if !known.hasSubcommands {
		return known, args
	}
	for n := min(mostWords, len(words)); n > 1; n-- {
		if subcommand := f.programNamed(joinValues(words[:n])); subcommand != &unknownProgram {
			return subcommand, words[n:]
		}
	}
	return known, args
}

func hasOneArgumentAtMost(args []Word) bool { return len(args) < 2 }

// Recorded: jq env, in "files, accept edits 3".
func jqIsSafe(args []Word) bool {
	readsVariables := func(v string) bool { return strings.ContainsAny(v, "$`") || mentions(v, "env") }
	return len(positional(args, "")) > 0 && !anyValue(args, readsVariables)
}

// uniqNamesNoFile holds because uniq writes to its second file.
// Recorded: uniq README.md, in "unruled/1".
func uniqNamesNoFile(args []Word) bool { return len(positional(args, "-f -s -w")) == 0 }

func historyOnlyLists(args []Word) bool {
	return len(args) == 0 || len(args) == 1 && digits(args[0].Value)
}

func ifconfigOnlyLists(args []Word) bool {
	device := nameOf(args)
	return hasOneArgumentAtMost(args) && !isFlag(device) && !strings.Contains(device, "/")
}

// Recorded: docker ps -H x, in "no rules 5".
func usesOwnDaemon(args []Word) bool {
	return !hasOption(args, "-H -c --host --context --config --tlscacert --tlscert --tlskey")
}

// Recorded: test a = b, in "no rules 3".
func testCommandIsSafe(args []Word) bool { return testIsSafe(args) && !given(args, "=") }

func mentions(text, name string) bool {
	endsName := func(r rune) bool { return !strings.ContainsRune(letters+"0123456789_", r) }
	return slices.Contains(strings.FieldsFunc(text, endsName), name)
}

func printfIsSafe(args []Word) bool {
	if len(args) > 0 && args[0].Value == "--" {
		args = args[1:]
	} else if len(args) > 0 && isFlag(args[0].Value) {
		return false
	}
	numeric := false
	for i, spec := range strings.Split(strings.ReplaceAll(nameOf(args), "%%", ""), "%") {
		if verb := strings.TrimLeft(spec, "-+ #0123456789.*"); i > 0 && verb != "" {
			if verb[0] == 'n' {
				return false
			}
			numeric = numeric || strings.IndexByte("diouxXfeEgG", verb[0]) >= 0
		}
	}
	// A shell evaluates a numeric argument as arithmetic, which can run commands.
	return !numeric || !anyValue(args[1:], func(v string) bool { return strings.Trim(v, "0123456789.-+") != "" })
}

func testIsSafe(args []Word) bool {
	for i, arg := range args {
		if has("-v -R -a -o", arg.Value) || strings.HasPrefix(arg.Value, "--") || strings.ContainsAny(arg.Value, "$`") {
			return false
		}
		betweenNumbers := i > 0 && i+1 < len(args) && digits(args[i-1].Value) && digits(args[i+1].Value)
		if has("-eq -ne -lt -le -gt -ge", arg.Value) && !betweenNumbers {
			return false
		}
	}
	return len(args) != 1 || !isFlag(args[0].Value)
}
