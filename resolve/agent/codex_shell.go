package agent

import (
	"path"
	"slices"
	"strings"

	"permtui/resolve/shell"
)

// plainCommands splits a line as Codex does: only if it is plain words, joined by ; && || or a pipe.
func plainCommands(line string) (commands []shell.Typed, isPlain bool) {
	outline := shell.OutlineOf(line)
	if !outline.IsList || outline.HasExtras {
		return nil, false
	}
	for _, command := range outline.Commands {
		if command.Variables != nil || command.Redirects != nil || slices.ContainsFunc(command.Words, isOdd) {
			return nil, false
		}
		if program := command.Words[0]; program.Bare != program.Value || program.Value == "unset" {
			return nil, false
		}
	}
	return outline.Commands, outline.Commands != nil
}

func isOdd(word shell.Token) bool {
	return word.Expands || word.IsOddlyQuoted || strings.ContainsAny(word.Bare, "{}*?[]\\~^#$`") ||
		strings.HasPrefix(word.Raw, "=")
}

// forcesRemoval finds the one thing that Codex takes for dangerous: rm with -f, behind the few wrappers that it knows.
func forcesRemoval(words []string, depth int) bool {
	const deepest = 8
	if len(words) == 0 || depth > deepest {
		return false
	}
	switch program, args := path.Base(words[0]), words[1:]; program {
	case "rm":
		return givesOption(args, "--force", "f")
	case "sudo":
		return forcesRemoval(args, depth+1)
	case "env":
		known := []string{"-i", "--ignore-environment", "--"}
		for len(args) > 0 && (slices.Contains(known, args[0]) || strings.Index(args[0], "=") > 0) {
			args = args[1:]
		}
		return forcesRemoval(args, depth+1)
	case "sh", "bash", "zsh":
		return len(args) == 2 && (args[0] == "-c" || args[0] == "-lc") && lineForcesRemoval(args[1], depth+1)
	case "trap":
		args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--" })
		return len(args) > 0 && lineForcesRemoval(args[0], depth+1)
	}
	return false
}

func lineForcesRemoval(line string, depth int) bool {
	return slices.ContainsFunc(shell.OutlineOf(line).Commands, func(command shell.Typed) bool {
		if len(command.Words) == 0 || isOdd(command.Words[0]) {
			return false
		}
		command.Words = slices.DeleteFunc(command.Words, func(word shell.Token) bool { return word.Expands })
		return forcesRemoval(command.Values(), depth)
	})
}

// givesOption reports whether an option is given by its long name, or as any of some letters.
// Unlike hasOption, it does not part a name from a value after =.
func givesOption(args []string, long, letters string) bool {
	return slices.ContainsFunc(optionsOf(args), func(option string) bool {
		return option == long || !strings.HasPrefix(option, "--") && strings.ContainsAny(option, letters)
	})
}

// optionsOf returns the arguments that start with a dash, up to a --.
func optionsOf(args []string) (options []string) {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if len(arg) > 1 && arg[0] == '-' {
			options = append(options, arg)
		}
	}
	return options
}
