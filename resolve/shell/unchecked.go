package shell

import (
	"regexp"
	"strings"
)

// WhyUnchecked says why a command could do more than its words show, or is empty.
// No wildcard rule approves such a command; only an exact one does.
func (c *Command) WhyUnchecked() string {
	if known, args := c.coreProgram(); known.unchecked != nil {
		if why := known.unchecked(nameOf(c.Core()), args); why != "" {
			return why
		}
	}
	for _, word := range c.Words {
		// Recorded: make /proc/self/environ, in "shapes 2".
		if readsEnvironment(word.Value) {
			return "it reads a process's environment"
		}
		if _, later, lines := strings.Cut(word.Value, "\n"); lines && hasCommentLine(later) {
			return quotedComment
		}
	}
	return ""
}

const quotedComment = "a quoted line starts with #"

func hasCommentLine(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			return true
		}
	}
	return false
}

func runsOtherCommands(name string, _ []Word) string { return name + " can run other commands" }

func startsSomething(name string, args []Word) string {
	if len(args) == 0 {
		return ""
	}
	return "what " + name + " starts cannot be checked"
}

// optionsUnchecked is for a wrapper that could not be seen through.
func optionsUnchecked(name string, args []Word) string {
	if len(args) == 0 {
		return ""
	}
	return "the options of " + name + " cannot be checked"
}

func timeoutUnchecked(name string, args []Word) string {
	first := nameOf(args)
	if (isFlag(first) || isDuration(first)) && !given(args, "--help --version") {
		return ""
	}
	return optionsUnchecked(name, args)
}

func envUnchecked(_ string, args []Word) string {
	if anyValue(args, isSplitOption) {
		return "env -S splits a command of its own"
	}
	return ""
}

// Recorded: xargs find ., in "xargsdefault 1".
func xargsUnchecked(_ string, args []Word) string {
	if nameOf(args) == "find" {
		return "what xargs adds to find cannot be checked"
	}
	return ""
}

// subscriptAfter finds the name of a variable, such as a[$(id)], in which bash would run a command.
// With no options, any word may be one. Recorded: "a variable's name with a subscript, and a list of files".
func subscriptAfter(options string) func(string, []Word) string {
	return func(name string, args []Word) string {
		names := positional(args, "-d -n -p -t -u")
		if options != "" {
			names = optionValues(args, options)
		}
		if anyValue(names, func(v string) bool { return strings.Contains(v, "[") }) {
			return "bash evaluates the subscript of a variable that " + name + " names"
		}
		return ""
	}
}

func printfUnchecked(name string, args []Word) string {
	if first := nameOf(args); strings.HasPrefix(first, "-v") && first != "-v" {
		return subscriptAfter("")(name, []Word{{Value: first[len("-v"):]}})
	}
	return subscriptAfter("-v")(name, args)
}

func awkUnchecked(_ string, args []Word) string {
	if anyValue(args, func(v string) bool { return strings.HasPrefix(v, "-f") || mayEscapeAwk(v) }) {
		return "the awk program can run commands"
	}
	return ""
}

func jqUnchecked(_ string, args []Word) string {
	if anyValue(args, func(v string) bool { return strings.Contains(v, "system(") || loadsIntoJq(v) }) {
		return "the jq program can load or run other things"
	}
	return ""
}

func readsEnvironment(text string) bool {
	return strings.Contains(text, "/proc/") && strings.Contains(text, "/environ")
}

var awkEscape = regexp.MustCompile(`^(?:(?:system|extension)\s*\(|@(?:load|include)\b|\|&?\s*(?:getline\b|"))`)

func loadsIntoJq(arg string) bool {
	if strings.HasPrefix(arg, "--") {
		name, _, _ := strings.Cut(arg, "=")
		return has("--from-file --rawfile --slurpfile --library-path --run-tests", name)
	}
	return isFlag(arg) && strings.ContainsAny(arg, "fL") || strings.HasPrefix(arg, "import ") ||
		strings.HasPrefix(arg, "include ")
}

func findUnchecked(_ string, args []Word) string {
	const actions = "-exec -execdir -ok -okdir -delete -rm -fprint -fprint0 -fprintf -fls -files0-from"
	isFolder := true // until the first option
	for i, arg := range args {
		isFolder = isFolder && !isFlag(arg.Value)
		if isFolder && !arg.Glob && strings.ContainsAny(arg.Value, "*?[") { // Recorded: "find and a quoted wildcard".
			return "a folder's name looks like a wildcard, which could become an option of find"
		}
		if arg.Glob {
			return "an unquoted wildcard could become an option of find"
		}
		if arg.Unknown {
			return "a value that is not known yet could become an option of find"
		}
		// Recorded: find . -name -delete, in "no rules 7".
		isPattern := i > 0 && has("-name -iname -path -regex", args[i-1].Value)
		if has(actions, arg.Value) && !isPattern {
			return "find " + arg.Value + " can run commands or change files"
		}
	}
	return ""
}

// HidesReads reports whether the command could read files that none of its words name: it is given code to run,
// or the names of files, as text. Recorded: python3 -c "1", in "blockReadsOutsideWorkingDirectories auto".
func (c *Command) HidesReads() bool {
	words := c.Core()
	known := c.facts.programSpelt(nameOf(words))
	if c.FeedsReader() {
		return true
	}
	if !known.interprets || known.passesOn || known.launches != nil {
		return false
	}
	givesCode := func(arg string) bool {
		isLetters := isFlag(arg) && arg[1] != '-'
		return has("- eval --eval --print", arg) || isLetters && strings.ContainsAny(arg[len(arg)-1:], "cepr")
	}
	return givesCode(nameOf(words[1:])) || len(words) == 1 && c.readsText
}
