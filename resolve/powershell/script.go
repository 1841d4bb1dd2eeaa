// Package powershell reads a PowerShell command the way Claude Code does before it decides:
// the commands in it, the files they touch, and what is only known when it runs.
//
// Claude Code asks PowerShell's own parser. This one follows only as much of the language as the decisions need.
// What Claude Code knows of each cmdlet is one record in cmdlets.go. It all comes from recordings of the real program,
// which are the cases named "powershell …" in testdata/conformance.
package powershell

import (
	"slices"
	"strings"
)

// A Script is a whole command line.
type Script struct {
	// Commands holds every command, also those inside brackets, blocks and strings.
	Commands []Command
	// Redirects are the files that it writes with > or >>.
	Redirects []Word

	// Opaque names syntax that only a rule for the whole tool approves.
	Opaque string
	// Computed names syntax that only a rule for this very line approves.
	Computed string

	Unparsable bool
	LoadsCode  bool // even reading it would, as with #requires
}

// A Command is a cmdlet or program with its arguments.
type Command struct {
	Text      string // as typed, with its redirects
	Words     []Word // there is at least one
	IsInvoked bool   // & or a dot comes first
	Input     Input
	Pipeline  int // the commands of one pipeline have the same number
}

// An Input is what a pipe feeds a command.
type Input struct {
	Exists bool
	From   *Command // nil for an expression
	Text   string   // of an expression, without the quotes of a string
}

// Args are the words after the name.
func (c *Command) Args() []Word { return c.Words[1:] }

// Name is the cmdlet or program that rules see: in lower case, with no alias, module or extension.
func (c *Command) Name() string { return canonical(withoutModule(c.Words[0].Value)) }

// IsFile reports whether the command is named as a file is, with a folder or an extension.
// Claude Code then takes it for no cmdlet or program that it knows.
func (c *Command) IsFile() bool { return isFileName(c.Words[0].Value) }

// Quote writes text as one word that stands for itself.
func Quote(text string) string {
	isPlain := text != "" && strings.Trim(text, nameCharacters+`-./\:`) == "" && text[0] != '-'
	if isPlain {
		return text
	}
	var quoted strings.Builder
	for _, each := range text {
		if strings.ContainsRune(singleQuotes, each) {
			quoted.WriteRune(each)
		}
		quoted.WriteRune(each)
	}
	return "'" + quoted.String() + "'"
}

// has reports whether a word is in a list that spaces separate, in any case.
func has(list, word string) bool {
	for each := range strings.FieldsSeq(list) {
		if strings.EqualFold(each, word) {
			return true
		}
	}
	return false
}

func anyWord(words []Word, test func(Word) bool) bool { return slices.ContainsFunc(words, test) }

func valuesOf(words []Word) []string {
	values := make([]string, len(words))
	for i, word := range words {
		values[i] = word.Value
	}
	return values
}
