// Package shell reads a Bash command the way Claude Code does before it decides:
// the commands in it, the files they touch, and what cannot be told beforehand.
//
// What Claude Code knows of each program is one record in the programs_ files; see the type program.
// What a release changed is one line of the table in release.go.
// It all comes from recordings of the real program. A quirk names the case in testdata/conformance that shows it.
package shell

import (
	"slices"
	"strings"
)

// A Script is a whole command line.
type Script struct {
	Commands []Command
	// Segments are the texts between the line's pipes. Claude Code judges each as a line of its own.
	Segments []string

	// Opaque names syntax that stops all analysis. Deny and ask rules still
	// see the commands, but only an exact rule can allow the script.
	Opaque string
	// HostMustApprove names syntax that an SDK host must approve: there it takes every
	// command out of the read-only set and out of accept-edits mode's reach.
	HostMustApprove string
	// Grouped names syntax that no rule but Bash itself allows, such as a subshell.
	Grouped string

	Misread    bool // it may be read wrongly, so a critical removal cannot be ruled out
	Background bool
	Pipeline   bool // it is one pipeline and nothing else

	SetsVariable        bool // for the rest of the line, as an assignment or a for loop does
	SetsSpecialVariable bool // such as PATH
	ExportsAll          bool // with set -a
	Syntax              Syntax

	facts *Facts
}

// A Syntax is a set of constructs that a line uses. The sandbox treats some of them apart.
type Syntax uint16

// The constructs.
const (
	Subshell  Syntax = 1 << iota
	Block            // several commands in brackets, a case or a function
	Condition        // if, while or until
	ForLoop
	Substitution // $(…), `…` or <(…)
	BraceExpansion
	AnyRedirect // other than between descriptors
	OddWord     // an escaped space, an invisible character, or what zsh would expand
	QuoteAfterBrace
	UnknownProgram
	Arithmetic
	Unreadable // what Claude Code does not parse, or cannot be sure that it parses as the shell will
)

// Has reports whether the two have a construct in common.
func (s Syntax) Has(other Syntax) bool { return s&other != 0 }

// HasPipe reports whether the line has more than one segment.
func (s *Script) HasPipe() bool { return len(s.Segments) > 1 }

// A Command is one simple command.
type Command struct {
	Assigns    []Word
	Words      []Word
	Redirects  []Redirect
	timed      bool // it follows the keyword time
	SpansLines bool
	Segment    int    // in its script
	Scope      *Scope // nil in the line's own shell
	// lead and tail are a redirect before the program and a here-string, which rules see as part of the command.
	lead, tail string
	readsText  bool // from a here-document
	facts      *Facts
}

// A Word is an argument, or a NAME=value before the program.
type Word struct {
	Raw   string // as typed
	Value string // unquoted; an expansion that is not known stays as typed
	Gap   string // the spaces before it

	Glob     bool
	Unknown  bool // part of its value exists only at run time
	vanishes bool // it is one unquoted expansion, so it may be no word at all
}

// IsOrdinaryName reports whether Claude Code takes the word for an ordinary name. One
// with a literal $, or with $? in it, could be anything.
func (w Word) IsOrdinaryName() bool {
	if strings.IndexByte(w.Value, '$') < 0 && strings.IndexByte(w.Value, '`') < 0 {
		return true
	}
	if w.Unknown || strings.Contains(w.Raw, "$((") {
		return !strings.Contains(w.Value, "$?") && !strings.Contains(w.Value, "$$")
	}
	return false
}

// A Redirect is a file that the shell opens for a command.
type Redirect struct {
	Target Word
	Writes bool
}

// Name is the program, or empty where the command only sets a variable or redirects.
func (c *Command) Name() string { return nameOf(c.Words) }

func nameOf(words []Word) string {
	if len(words) == 0 {
		return ""
	}
	return words[0].Value
}

// ValuesOf returns words without their quotes.
func ValuesOf(words []Word) []string {
	values := make([]string, len(words))
	for i, word := range words {
		values[i] = word.Value
	}
	return values
}

// Text is the command as typed, less its redirects.
func (c *Command) Text() string { return c.lead + spell(c.Assigns, c.Words) + c.tail }

// spell joins words as typed, but for the program's name, whose quotes do not count.
func spell(assigns, words []Word) string {
	if len(assigns) > 0 {
		words = slices.Concat(assigns, words)
	}
	length := 0
	for i := range words {
		length += len(words[i].Gap) + len(words[i].Raw)
	}
	var text strings.Builder
	text.Grow(length)
	for i, word := range words {
		if text.Len() > 0 {
			text.WriteString(word.Gap)
		}
		isProgram := len(assigns) == 0 && i == 0
		if isProgram && !word.Unknown && !strings.ContainsAny(word.Value, " $") && !strings.Contains(word.Raw, "$") {
			text.WriteString(word.Value)
		} else {
			text.WriteString(word.Raw)
		}
	}
	return text.String()
}

// has reports whether word is in a list that spaces separate.
func has(list, word string) bool {
	if word == "" || strings.Contains(word, " ") {
		return false
	}
	for from := 0; ; {
		found := strings.Index(list[from:], word)
		if found < 0 {
			return false
		}
		start, end := from+found, from+found+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		from = end
	}
}

func digits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func anyValue(words []Word, test func(string) bool) bool {
	return slices.ContainsFunc(words, func(word Word) bool { return test(word.Value) })
}

func isUnknown(word Word) bool { return word.Unknown }

func isFlag(value string) bool { return len(value) > 1 && value[0] == '-' }

// HasOddTilde reports whether the word starts with a ~ that is not the user's own home, as ~root and ~+ do.
func (w Word) HasOddTilde() bool {
	return strings.HasPrefix(w.Raw, "~") && w.Raw != "~" && !strings.HasPrefix(w.Raw, "~/")
}
