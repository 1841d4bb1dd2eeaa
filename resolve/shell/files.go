package shell

import (
	"strings"
)

// A Use is what a command does with a file.
type Use uint8

// The uses of files.
const (
	Reads   Use = 1 << iota
	Changes     // writes, creates or removes
	Copies      // read by a command that otherwise changes files, and checked as strictly
	Enters      // the folder of cd
)

// An Operand is a file that a command names.
type Operand struct {
	Word
	Use Use
}

// Operands lists the files that Claude Code recognises in a command. Other
// programs' arguments are never checked, whatever they are.
func (c *Command) Operands() []Operand {
	known, args := c.coreProgram()
	if known.files == nil {
		return nil
	}
	return known.files(args)
}

// Unfollowed says why the files that a command changes cannot be told, or is empty.
func (c *Command) Unfollowed() string {
	known, args := c.coreProgram()
	if known.unfollowed == nil {
		return ""
	}
	return known.unfollowed(nameOf(c.Core()), args)
}

// Recorded: cp -r src b, in "files, accept edits 2".
func optionsHideFiles(name string, args []Word) string {
	if hasNoOption(args) {
		return ""
	}
	return "Claude Code cannot tell which files " + name + " changes when it has options"
}

func cdHasTooMany(_ string, args []Word) string {
	if hasOneArgumentAtMost(args) {
		return ""
	}
	return "cd has more than one argument"
}

// ChangesFiles reports whether the command is one of those that Claude Code knows to change files.
func (c *Command) ChangesFiles() bool {
	known, args := c.coreProgram()
	return known.changesFiles != nil && known.changesFiles(args)
}

// IsEdit reports whether accept-edits mode runs the command, given that its files are in the working directories.
func (c *Command) IsEdit() bool {
	words := c.Core()
	known, args := c.facts.programOf(words)
	isBare := len(words) == len(c.Words) && len(c.Assigns) == 0
	switch {
	case known.editsIf == nil, known.editsOnlyBare && !isBare:
		return false
	case !c.SetsOnlyHarmlessVariables():
		return false
	}
	return known.editsIf(args)
}

// Recorded: touch -c a, in "files, accept edits 1".
func hasNoOption(args []Word) bool { return !anyValue(args, isFlag) }

// Removals returns what rm or rmdir is pointed at, also inside sh -c, and whether it is recursive.
func (c *Command) Removals(home string) (targets []Word, recursive bool) {
	words := c.Core()
	known := c.facts.programSpelt(nameOf(words))
	if known.removes {
		return positional(words[1:], ""), anyValue(words, isRecursive)
	}
	hasLine := known.takesCommandLine && len(words) > 2 && words[1].Value == "-c"
	if !hasLine || !strings.Contains(words[2].Value, "rm") {
		return nil, false
	}
	for _, inner := range c.facts.Parse(words[2].Value, home).Commands {
		more, deep := inner.Removals(home)
		targets = append(targets, more...)
		recursive = recursive || deep
	}
	return targets, recursive
}

// MakesFiles reports whether the command can bring into being the files that it changes.
func (c *Command) MakesFiles() bool { return !c.facts.programNamed(c.Name()).removes }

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

// CutAtWildcard parts a glob into the folder before its first wildcard, and the rest.
func CutAtWildcard(glob string) (folder, pattern string) {
	literal := glob[:max(strings.IndexAny(glob, "*?["), 0)]
	end := strings.LastIndexByte(literal, '/') + 1
	return glob[:end], glob[end:]
}

// FilesUsed is [Command.Operands] with the files of the redirects.
func (c *Command) FilesUsed() []Operand {
	operands := c.Operands()
	for _, redirect := range c.Redirects {
		operands = append(operands, redirect.Operand())
	}
	return operands
}

// Operand is the redirect's file, and what is done with it.
func (r Redirect) Operand() Operand {
	if r.Writes {
		return Operand{Word: r.Target, Use: Changes}
	}
	return Operand{Word: r.Target, Use: Reads}
}
