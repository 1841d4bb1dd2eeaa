package shell

import (
	"path"
	"slices"
	"strings"
)

// A Use is what a command does with a file.
type Use uint8

// The uses of files.
const (
	Reads   Use = 1 << iota
	Changes     // writes, creates or removes
	Copies      // read by a command that otherwise changes files, and checked as strictly
)

// An Operand is a file that a command names.
type Operand struct {
	Word
	Use Use
}

const fileReaders = "cat head tail wc stat strings hexdump od nl cut paste column tac rev fold expand unexpand fmt comm cmp numfmt diff " +
	"tsort pr sort uniq file base64 md5sum sha1sum sha256sum"

// Operands lists the files that Claude Code recognises in a command. Other
// programs' arguments are never checked, whatever they are.
func (c *Command) Operands() []Operand {
	words := c.Core()
	if len(words) == 0 {
		return nil
	}
	switch name, args := words[0].Value, words[1:]; name {
	case "cd":
		if len(args) == 0 {
			return []Operand{{Word{Raw: "~", Value: "~"}, Reads}}
		}
		return using(Reads, positional(args, ""))
	case "rm", "rmdir", "mkdir", "touch":
		return using(Changes, positional(args, ""))
	case "tee":
		return using(Changes, slices.DeleteFunc(positional(args, ""), func(w Word) bool { return has("/dev/null /dev/stdout /dev/stderr /dev/tty", w.Value) }))
	case "cp", "mv":
		operands := using(Reads|Changes, positional(args, ""))
		for i := range operands {
			if i == len(operands)-1 {
				operands[i].Use = Changes
			} else if name == "cp" {
				operands[i].Use = Reads | Copies
			}
		}
		if last := len(operands) - 1; last > 0 && (operands[last].Value == "." || strings.HasSuffix(operands[last].Value, "/")) {
			into := operands[last]
			into.Value += "/" + path.Base(operands[0].Value)
			operands = append(operands, into)
		}
		return operands
	case "sed":
		if sedOnlyPrints(args) {
			return using(Reads, afterPattern(args, "-e --expression -f --file", ""))
		}
		return using(Reads|Changes, afterPattern(args, "-e --expression -f --file", ""))
	case "grep", "egrep", "fgrep", "rg":
		files := afterPattern(args, "-e --regexp -f --file",
			"-A -B -C -m -g -t -T -d -D --after-context --before-context --context --max-count --max-depth --glob --type --type-not --include --exclude --exclude-dir")
		if name == "rg" || anyValue(args, isRecursive) {
			files = orHere(files)
		}
		return using(Reads, files)
	case "ls":
		return using(Reads, orHere(positional(args, "")))
	case "awk", "gawk", "mawk", "nawk":
		return using(Reads, afterPattern(args, "-f -e", "-F -v"))
	case "jq":
		return using(Reads, afterPattern(dropNamedValues(args), "-f --from-file", "--indent"))
	case "find":
		return using(Reads, orHere(findPaths(args)))
	case "git":
		return using(Reads, gitPaths(args))
	case "cut", "paste", "column":
		return using(Reads, positional(args, "-d -s -f -c -b -o --delimiter"))
	case "diff":
		return using(Reads, append(positional(args, "-x --exclude -I"), optionValues(args, "--from-file --to-file")...))
	default:
		if has(fileReaders, name) {
			return using(Reads, positional(args, ""))
		}
	}
	return nil
}

func isRecursive(arg string) bool {
	return arg == "--recursive" || isFlag(arg) && arg[1] != '-' && strings.ContainsAny(arg, "rR")
}

// orHere is for programs that look at the current folder when given no path.
func orHere(paths []Word) []Word {
	if len(paths) == 0 {
		return []Word{{Raw: ".", Value: "."}}
	}
	return paths
}

func using(use Use, words []Word) []Operand {
	operands := make([]Operand, len(words))
	for i, word := range words {
		operands[i] = Operand{word, use}
	}
	return operands
}

// positional returns the arguments that are neither options nor the values of those listed.
func positional(args []Word, valued string) (words []Word) {
	for i := 0; i < len(args); i++ {
		switch value := args[i].Value; {
		case value == "--":
			return append(words, args[i+1:]...)
		case has(valued, value):
			i++
		case !strings.HasPrefix(value, "-"):
			words = append(words, args[i])
		}
	}
	return words
}

// optionValues returns the values of the listed options, as --name=value or --name value.
func optionValues(args []Word, options string) (words []Word) {
	for i, arg := range args {
		name, value, joined := strings.Cut(arg.Value, "=")
		switch {
		case !has(options, name):
		case joined:
			words = append(words, Word{Raw: value, Value: value})
		case i+1 < len(args):
			words = append(words, args[i+1])
		}
	}
	return words
}

// afterPattern returns the files of a program whose first operand is a pattern, unless an option gives it.
func afterPattern(args []Word, patternOptions, valued string) []Word {
	words := positional(args, patternOptions+" "+valued)
	if len(optionValues(args, patternOptions)) == 0 && len(words) > 0 {
		return words[1:]
	}
	return append(words, optionValues(args, "-f --file --from-file")...)
}

func dropNamedValues(args []Word) (rest []Word) {
	for i := 0; i < len(args); i++ {
		if has("--arg --argjson", args[i].Value) {
			i += 2
		} else {
			rest = append(rest, args[i])
		}
	}
	return rest
}

func findPaths(args []Word) []Word {
	for len(args) > 0 && has("-H -L -P", args[0].Value) {
		args = args[1:]
	}
	end := slices.IndexFunc(args, func(w Word) bool { return isFlag(w.Value) })
	if end < 0 {
		return args
	}
	return append(args[:end:end], optionValues(args, "-newer -anewer -cnewer -samefile -path -wholename -ipath -lname")...)
}

func gitPaths(args []Word) []Word {
	switch nameOf(args) {
	case "diff":
		return positional(args[1:], "-S -G")
	case "grep":
		return orHere(afterPattern(args[1:], "-e -f", "-A -B -C"))
	}
	return nil
}

// Unfollowed says why the files that a command changes cannot be told, or is empty.
func (c *Command) Unfollowed() string {
	words := c.Core()
	switch name := nameOf(words); {
	case (name == "cp" || name == "mv") && anyValue(words, isFlag):
		return "with options, the files that " + name + " changes cannot be told"
	case name == "cd" && len(words) > 2:
		return "cd has more than one argument"
	}
	return ""
}

// ChangesFiles reports whether the command is one of those that Claude Code knows to change files.
func (c *Command) ChangesFiles() bool {
	words := c.Core()
	name := nameOf(words)
	return has("rm rmdir mkdir touch cp mv", name) || name == "sed" && !sedOnlyPrints(words[1:]) || name == "tee" && len(c.Operands()) > 0
}

// IsEdit reports whether accept-edits mode runs the command, given that its files are in the working directories.
func (c *Command) IsEdit() bool {
	words := c.Core()
	if !c.SetsOnlyHarmlessVariables() || c.Name() == "env" {
		return false
	}
	switch nameOf(words) {
	case "mkdir", "rm", "rmdir", "cp":
		return true
	case "touch":
		return len(words) == len(c.Words) && len(c.Assigns) == 0 && !anyValue(words, isFlag)
	case "sed":
		return sedOnlyPrints(words[1:]) || sedSubstitutes(words[1:], "-E -r -i --in-place --regexp-extended --posix")
	}
	return false
}

// Removals returns what rm or rmdir is pointed at, also inside sh -c, and whether it is recursive.
func (c *Command) Removals(home string) (targets []Word, recursive bool) {
	words := c.Core()
	switch name := programOf(nameOf(words)); {
	case name == "rm" || name == "rmdir":
		return positional(words[1:], ""), anyValue(words, isRecursive)
	case has("sh bash zsh dash", name) && len(words) > 2 && words[1].Value == "-c" && strings.Contains(words[2].Value, "rm"):
		for _, inner := range Parse(words[2].Value, home).Commands {
			more, deep := inner.Removals(home)
			targets, recursive = append(targets, more...), recursive || deep
		}
	}
	return targets, recursive
}

// FilesRead lists the files that Claude Code knows a command to read, by operand or by redirect.
func (c *Command) FilesRead() (files []Word) {
	for _, operand := range c.Operands() {
		if operand.Use&Reads != 0 && operand.Use&Changes == 0 {
			files = append(files, operand.Word)
		}
	}
	for _, redirect := range c.Redirects {
		if !redirect.Writes {
			files = append(files, redirect.Target)
		}
	}
	return files
}
