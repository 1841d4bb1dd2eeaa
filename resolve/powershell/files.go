package powershell

import (
	"slices"
	"strings"
)

// A Use is what a cmdlet does with its files. Claude Code takes all the files of one to be used alike,
// so that Copy-Item changes its source, and does not read it.
type Use uint8

// The uses.
const (
	Unchecked Use = iota
	Reads
	Changes
)

// Files is what Claude Code makes of a command's files.
type Files struct {
	Use   Use
	Names []Word
	// Unfollowed says why there may be others, or is empty.
	Unfollowed  string
	IsRecursive bool
	// MayBeNative says that its name is also that of a program here, whose options Claude Code does not read.
	MayBeNative bool
}

// parameter splits -Name:value. For any other word, the name is empty.
func (w Word) parameter() (name, value string) {
	if !w.IsParameter {
		return "", w.Value
	}
	name, value, _ = strings.Cut(strings.TrimLeft(w.Value, dashes), ":")
	return name, value
}

// startingWith returns the parameters of a list that a name may stand for.
func startingWith(list, start string) (names []string) {
	for name := range strings.FieldsSeq(list) {
		if strings.EqualFold(name, start) {
			return []string{name}
		}
		if len(name) > len(start) && strings.EqualFold(name[:len(start)], start) {
			names = append(names, name)
		}
	}
	return names
}

// bound gives each argument of a cmdlet the full name of its parameter: none if it stands alone,
// and what was typed if Claude Code does not know the parameter.
type bound struct {
	name    string
	value   Word
	isKnown bool
}

func (c *Command) bind() (all []bound) {
	known := c.cmdlet()
	switches := known.switches + " " + commonSwitches
	for args := c.Args(); len(args) > 0; args = args[1:] {
		next := bound{value: args[0], isKnown: true}
		if args[0].IsParameter {
			next.name, next.value.Value = args[0].parameter()
			meant := startingWith(strings.Join([]string{known.paths, switches, known.valued, commonValued}, " "), next.name)
			if next.isKnown = len(meant) == 1; next.isKnown {
				next.name = meant[0]
			}
			takesNext := next.isKnown && !has(switches, next.name) && next.value.Value == ""
			if takesNext && len(args) > 1 && !args[1].IsParameter {
				args = args[1:]
				next.value = args[0]
			}
		}
		all = append(all, next)
	}
	return all
}

// nativeNames are aliases on Windows, and programs of their own elsewhere.
const nativeNames = "ls cat rm cp mv rmdir mkdir tee"

// Files returns the files that Claude Code checks.
func (c *Command) Files(onWindows bool) Files {
	known := c.cmdlet()
	files := Files{Use: known.use}
	if known.use == Unchecked {
		return Files{Names: c.Input.names()}
	}
	isNative := !onWindows && has(nativeNames, c.Words[0].Value)
	skipsAddress := known.takesAddress
	files.MayBeNative = isNative
	for _, arg := range c.bind() {
		isJoined := arg.value.IsParameter && arg.value.Value != ""
		isLeaf := !isNative && (arg.name == "Filter" && known.use == Reads || arg.name == "Name" && known.use == Changes)
		switch {
		case arg.value.Unknown || arg.value.IsList:
			files.Unfollowed = "Claude Code cannot tell which files " + arg.value.Raw + " stands for"
		case !arg.isKnown || isJoined && (isNative || has(known.paths, arg.name) && arg.value.isQuoted()):
			files.Unfollowed = "Claude Code does not know what " + arg.value.Raw + " does to the files"
			skipsAddress = false
		case isLeaf && strings.ContainsAny(arg.value.Value, `/\`):
			files.Unfollowed = "Claude Code cannot tell where " + arg.value.Raw + " leads"
		}
		switch {
		case arg.name == "Recurse":
			files.IsRecursive = true
		case arg.name == "" && !arg.value.IsParameter && skipsAddress:
			skipsAddress = false
		case arg.value.Value == "":
		case arg.name == "" || has(known.paths, arg.name) || isNative || !arg.isKnown:
			files.Names = append(files.Names, arg.value)
		}
	}
	switch {
	case c.Input.Exists && !c.isFedCheckedFiles():
		files.Unfollowed = "Claude Code cannot tell which files it gets from the pipeline"
	case files.Names == nil && known.use == Changes && !known.takesAddress && files.Unfollowed == "":
		files.Unfollowed = "it does not name the file that it changes"
	}
	files.Names = append(files.Names, c.Input.names()...)
	return files
}

// names returns the text of an expression, which Claude Code takes for the name of a file.
func (i Input) names() []Word {
	if i.Text == "" {
		return nil
	}
	return []Word{{Raw: i.Text, Value: i.Text}}
}

// isFedCheckedFiles reports whether the pipe hands a cmdlet only files that were checked where they were named.
// Claude Code also lets a search take a listing, unless that goes down into another folder than the shell's.
func (c *Command) isFedCheckedFiles() bool {
	from := c.Input.From
	if from == nil || from.Name() != "get-childitem" || c.Name() != "select-string" {
		return from != nil && from.cmdlet().namesItsFiles
	}
	args := from.bind()
	given := func(names string) bool {
		return slices.ContainsFunc(args, func(b bound) bool { return has(names, b.name) })
	}
	namesAFolder := slices.ContainsFunc(args, func(b bound) bool {
		return (b.name == "" || has(usualPaths, b.name)) && strings.TrimRight(b.value.Value, `/\`) != "."
	})
	return !given("Include Exclude") && (!namesAFolder || !given("Recurse Depth"))
}

// ProgramFiles returns the files of the few programs whose arguments Claude Code checks. It never denies for them.
func (c *Command) ProgramFiles() []Word {
	args := c.Args()
	switch {
	case strings.EqualFold(c.Words[0].Value, "where.exe"), c.Name() == "tree":
		return operands(args, 0)
	case c.Name() == "findstr":
		return operands(args, 1)
	case c.Name() != "git":
		return nil
	}
	args = args[len(args)-len(AfterGitOptions(valuesOf(args))):]
	switch {
	case len(args) > 0 && has("diff blame ls-files", args[0].Value):
		return operands(args, 1)
	case len(args) > 0 && has("grep", args[0].Value):
		return operands(args, 2)
	}
	return nil
}

// operands returns the words that are not options, except for the first few.
func operands(args []Word, skipped int) (names []Word) {
	for _, arg := range args {
		switch {
		case strings.HasPrefix(arg.Value, "-"):
		case skipped > 0 && !arg.MayBeSwitch():
			skipped--
		default:
			names = append(names, arg)
		}
	}
	return names
}

// MayBeSwitch reports whether a word looks like an option of a Windows program, such as /s or /c:text.
func (w Word) MayBeSwitch() bool {
	name, _, _ := strings.Cut(w.Value, ":")
	return strings.LastIndexByte(name, '/') == 0 && len(name) > 1
}

// IsGlob reports whether PowerShell expands the word for a program. On Windows it leaves that to the program.
func (w Word) IsGlob() bool { return w.Raw == w.Value && strings.ContainsAny(w.Value, "*?[") }

// Removals returns what the command removes: with Remove-Item, or on Windows through cmd.
func (c *Command) Removals(onWindows bool) (targets []Word, throughCmd bool) {
	if c.Name() == "remove-item" {
		unfed := Command{Words: c.Words}
		return unfed.Files(onWindows).Names, false
	}
	words := strings.Fields(strings.Join(valuesOf(c.Args()), " "))
	if !onWindows || c.Name() != "cmd" || len(words) < 2 || !has("rd rmdir del erase", words[1]) {
		return nil, false
	}
	for _, word := range words[2:] {
		if target := (Word{Raw: word, Value: word}); !target.MayBeSwitch() {
			targets = append(targets, target)
		}
	}
	return targets, true
}

// HasOnlyCheckedFiles reports whether Claude Code checks every file that the command can name.
func (c *Command) HasOnlyCheckedFiles() bool { return c.cmdlet().use != Unchecked }

// GoesBelowFolders reports whether the command, given a folder, can take the files in it.
func (c *Command) GoesBelowFolders() bool {
	return has("copy-item move-item rename-item remove-item compress-archive expand-archive", c.Name())
}
