package shell

import (
	"path"
	"slices"
	"strings"
)

// A program is all that Claude Code knows of one program, or of several that it treats alike.
// A list of words is one string, with spaces between them. A func takes the arguments, without the name.
type program struct {
	names []string

	// wraps returns the command that the program only times or schedules. Every rule sees through it.
	wraps func(args []Word) []Word
	// launches says where the command that the program starts begins. Only denies and asks see through it.
	launches      *launch
	keepsReadOnly bool // a read-only command stays so behind it
	// setsVariables marks a launcher that is looked through to judge a command, but not to allow it.
	setsVariables bool
	// timesCommand marks a wrapper that takes a duration. A read-only program stays so behind it.
	timesCommand     bool
	setsNamed        bool   // it sets the variables that it names
	unsetsNamed      bool   // it removes the variables that it names
	exports          bool   // its arguments set variables
	setsVariableWith string // the option with which it sets a variable
	exportsAllWith   string // the option with which it exports every later variable
	builtIn          bool   // it is part of the shell, so timeout cannot start it

	unsafeUnderXargs bool // its allow rule does not reach under xargs, which adds words at the end
	feedsCommand     bool // it adds what it reads to the words of another command
	readsFedFiles    bool // under xargs it reads files that no rule can be checked against

	// files lists the files that are checked against Read and Edit rules.
	files        func(args []Word) []Operand
	changesFiles func(args []Word) bool
	moves        Move
	removes      bool
	// unfollowed says why the files that it changes cannot be told, or is empty.
	unfollowed func(name string, args []Word) string
	// editsIf says when accept-edits mode runs it.
	editsIf       func(args []Word) bool
	editsOnlyBare bool // and then only with no wrapper or variable before it

	// unchecked says why it could do more than its words show, or is empty.
	unchecked        func(name string, args []Word) string
	takesCommandLine bool // what follows -c is a command line

	// staysSandboxedIf says when its arguments could start other code, or aim it at another server or folder.
	staysSandboxedIf func(args []Word) bool
	runsItsInput     bool // so that it stays in the sandbox behind a pipe

	// It runs without a rule if one of these five says so.
	alwaysReadOnly bool
	readOnlyAlone  bool   // with no argument
	readOnlyWith   string // with just one of these arguments
	readOnlyIf     func(args []Word) bool
	flags          *flagSet // with none but these options

	needsPlainNames   bool // readOnlyIf is not asked about a word with a literal $ in it
	takesGlobs        bool // a wildcard cannot hand it a harmful option
	takesUnknownWords bool // nor can a variable
	hasSubcommands    bool // each that is read-only has a record, such as "git log"

	// Auto mode suspends broad allow rules for these.
	interprets       bool   // it runs whatever it is given
	passesOn         bool   // and that is its remaining words, as a command
	broadWithOptions bool   // even a rule with no wildcard is broad, if an option comes first
	alwaysBroad      bool   // every rule for it is
	scriptRunners    string // the subcommands that run any script
}

// A Move is a way to change the shell's folder.
type Move uint8

// The moves.
const (
	Stays     Move = iota
	ToOperand      // as cd does
	ByStack        // as pushd and popd do, which Claude Code does not follow
)

// Move says how the command changes the shell's folder, and to which if it names exactly one.
func (c *Command) Move() (how Move, to *Word) {
	known, args := c.coreProgram()
	if known.moves == ToOperand && len(args) == 1 {
		return ToOperand, &args[0]
	}
	return known.moves, nil
}

// A launch says what stands between a launcher and its command.
type launch struct {
	valued   string // the options that take a value
	operands int
}

// addPrograms fills in the records from the tables.
func (f *Facts) addPrograms() {
	for _, record := range slices.Concat(filePrograms, starterPrograms, systemPrograms, gitPrograms) {
		for _, name := range record.names {
			f.programs[name] = &record
		}
	}
	for name, flags := range readOnlyOptions {
		amend(name, func(p *program) { p.flags = &flags })(f)
	}
	for subcommand, flags := range readOnlyGitOptions {
		flags.ofGit = true
		amend("git "+subcommand, func(p *program) { p.flags = &flags })(f)
	}
}

// unknownProgram has no trait: Claude Code checks none of its arguments, and it needs a rule.
var unknownProgram program

func (f *Facts) programNamed(name string) *program {
	if known := f.programs[name]; known != nil {
		return known
	}
	return &unknownProgram
}

// programOf splits words into the record of their program, and its arguments.
func (f *Facts) programOf(words []Word) (*program, []Word) {
	if len(words) == 0 {
		return &unknownProgram, nil
	}
	return f.programNamed(words[0].Value), words[1:]
}

// programSpelt also knows a program by its path or with its version, as in /usr/bin/python3.12.
func (f *Facts) programSpelt(word string) *program {
	return f.programNamed(strings.TrimRight(path.Base(word), "0123456789."))
}

func always([]Word) bool { return true }

// ProgramsWithFiles lists the programs whose files Claude Code checks. Only these run on a file with no rule.
func (f *Facts) ProgramsWithFiles() (names []string) {
	for name, known := range f.programs {
		if known.files != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
