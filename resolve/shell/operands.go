package shell

import (
	"path"
	"slices"
	"strings"
)

// The funcs here find the files among one program's arguments.

func readsEach(args []Word) []Operand { return using(Reads, positional(args, "")) }

func readsEachAndList(args []Word) []Operand {
	return using(Reads, append(positional(args, "--files0-from"), optionValues(args, "--files0-from")...))
}

func changesEach(args []Word) []Operand { return using(Changes, positional(args, "")) }

func cdFolder(args []Word) []Operand {
	if len(args) == 0 {
		return []Operand{{Word{Raw: "~", Value: "~"}, Reads | Enters}}
	}
	return using(Reads|Enters, positional(args, ""))
}

func teeFiles(args []Word) []Operand {
	isDevice := func(w Word) bool { return has("/dev/null /dev/stdout /dev/stderr /dev/tty", w.Value) }
	return using(Changes, slices.DeleteFunc(positional(args, ""), isDevice))
}

func teeWrites(args []Word) bool { return len(teeFiles(args)) > 0 }

func cpFiles(args []Word) []Operand { return sourcesAndTarget(args, Reads|Copies) }

func mvFiles(args []Word) []Operand { return sourcesAndTarget(args, Reads|Changes) }

func sourcesAndTarget(args []Word, ofSources Use) []Operand {
	operands := using(ofSources, positional(args, ""))
	if len(operands) == 0 {
		return nil
	}
	target := &operands[len(operands)-1]
	target.Use = Changes
	isFolder := target.Value == "." || strings.HasSuffix(target.Value, "/")
	if len(operands) > 1 && isFolder {
		into := *target
		into.Value += "/" + path.Base(operands[0].Value)
		operands = append(operands, into)
	}
	return operands
}

func sedFiles(args []Word) []Operand {
	// BSD's -i '' names no file.
	isNoSuffix := func(arg Word) bool { return arg.Value == "" }
	files := afterPattern(slices.DeleteFunc(slices.Clone(args), isNoSuffix), "-e --expression -f --file", "")
	if sedMayWrite(args) {
		return using(Reads|Changes, files)
	}
	return using(Reads, files)
}

func searchedFiles(args []Word) []Word {
	const valued = "-A -B -C -m -g -t -T -d -D --after-context --before-context --context --max-count --max-depth " +
		"--glob --type --type-not --include --exclude --exclude-dir"
	return withLaterValues(args, "-e --regexp -f --file", valued)
}

func grepFiles(args []Word) []Operand {
	if anyValue(args, isRecursive) {
		return rgFiles(args)
	}
	return using(Reads, searchedFiles(args))
}

func rgFiles(args []Word) []Operand { return using(Reads, orHere(searchedFiles(args))) }

func lsFolders(args []Word) []Operand { return using(Reads, orHere(positional(args, ""))) }

func awkFiles(args []Word) []Operand { return using(Reads, withLaterValues(args, "-f -e", "-F -v")) }

func jqFiles(args []Word) []Operand {
	return using(Reads, afterPattern(dropNamedValues(args), "-f --from-file", "--indent"))
}

func findFolders(args []Word) []Operand { return using(Reads, orHere(findPaths(args))) }

func gitFiles(args []Word) []Operand {
	switch nameOf(args) {
	case "diff":
		isNothing := func(file Word) bool { return file.Value == "/dev/null" }
		return using(Reads, slices.DeleteFunc(positional(args[1:], "-S -G"), isNothing))
	case "grep":
		return using(Reads, orHere(withLaterValues(args[1:], "-e -f", "-A -B -C")))
	}
	return nil
}

func columnFiles(args []Word) []Operand {
	return using(Reads, positional(args, "-d -s -f -c -b -o --delimiter"))
}

func diffFiles(args []Word) []Operand {
	return using(Reads, append(positional(args, "-x --exclude -I"), optionValues(args, "--from-file --to-file")...))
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
		case !strings.HasPrefix(value, "-"):
			words = append(words, args[i])
		case has(valued, value):
			i++
		}
	}
	return words
}

// optionValues returns the values of the listed options, as --name=value or --name value.
func optionValues(args []Word, options string) (words []Word) {
	for i, arg := range args {
		name, value, joined := strings.Cut(arg.Value, "=")
		switch {
		case !isFlag(name) || !has(options, name):
		case joined:
			words = append(words, Word{Raw: value, Value: value})
		case i+1 < len(args):
			words = append(words, args[i+1])
		}
	}
	return words
}

func afterPattern(args []Word, patternOptions, valued string) []Word {
	words := positional(args, patternOptions+" "+valued)
	if len(optionValues(args, patternOptions)) == 0 && len(words) > 0 {
		return words[1:]
	}
	return append(words, optionValues(args, "-f --file --from-file")...)
}

// withLaterValues is afterPattern, where an option's value counts as a file once an operand has come.
// Recorded: "option values after the pattern".
func withLaterValues(args []Word, patternOptions, valued string) []Word {
	later := skipOptions(args, patternOptions+" "+valued)
	files := afterPattern(args, patternOptions, valued)
	for i := 1; i < len(later); i++ {
		if has(valued, later[i-1].Value) && !isFlag(later[i].Value) {
			files = append(files, later[i])
		}
	}
	return files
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
	const takeAPath = "-newer -anewer -cnewer -samefile -path -wholename -ipath -lname"
	return append(args[:end:end], optionValues(args, takeAPath)...)
}
