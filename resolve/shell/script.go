// Package shell reads a Bash command the way Claude Code does before it decides:
// the commands in it, the files they touch, and what cannot be told beforehand.
//
// What Claude Code knows of each program is one record in the programs_ files; see the type program.
// It all comes from recordings of the real program. A quirk names the case in testdata/conformance that shows it.
package shell

import (
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// A Script is a whole command line.
type Script struct {
	Commands []Command

	// Opaque names syntax that stops all analysis. Deny and ask rules still
	// see the commands, but only an exact rule can allow the script.
	Opaque string
	// HostMustApprove names syntax that an SDK host must approve: there it takes every
	// command out of the read-only set and out of accept-edits mode's reach.
	HostMustApprove string

	Grouped    bool // it has a subshell or a nested pipeline, which no rule but Bash itself allows
	Background bool
	Pipeline   bool // it is one pipeline and nothing else
}

// A Command is one simple command.
type Command struct {
	Assigns   []Word
	Words     []Word
	Redirects []Redirect
	Timed     bool // it follows the keyword time
}

// A Word is an argument, or a NAME=value before the program.
type Word struct {
	Raw   string // as typed
	Value string // unquoted; an expansion that is not known stays as typed
	Gap   string // the spaces before it

	Glob     bool
	Unknown  bool // part of its value exists only at run time
	Vanishes bool // it is one unquoted expansion, so it may be no word at all
}

// IsOrdinaryName reports whether Claude Code takes the word for an ordinary name. One
// with a literal $, or with $? in it, could be anything.
func (w Word) IsOrdinaryName() bool {
	if w.Unknown || strings.Contains(w.Raw, "$((") {
		return !strings.Contains(w.Value, "$?") && !strings.Contains(w.Value, "$$")
	}
	return !strings.ContainsAny(w.Value, "$`")
}

// A Redirect is a file that the shell opens for a command.
type Redirect struct {
	Target Word
	Writes bool
}

// longestAnalysed is the longest command that Claude Code analyses.
const longestAnalysed = 10_000

const unparsable = "syntax that does not parse"

// Parse reads a command line. It never fails: what does not parse is Opaque.
func Parse(source, home string) *Script {
	if len(source) > longestAnalysed {
		return splitRoughly(source, "more than 10,000 characters")
	}
	if script := parsePlain(source); script != nil {
		return script
	}
	return parseSyntax(source, home)
}

// A parser holds kilobytes of buffers, far more than a command.
var parsers = sync.Pool{New: func() any { return syntax.NewParser(syntax.KeepComments(true)) }}

func parseSyntax(source, home string) *Script {
	r := reader{source: source, home: home, Script: &Script{}}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(strings.NewReader(source), "")
	if syntax.IsIncomplete(err) { // Claude Code lets a single quote run to the end of the line
		file, err = parser.Parse(strings.NewReader(source+"'"), "")
		r.hostMustApprove("a quote that is not closed")
	}
	if err != nil {
		return splitRoughly(source, unparsable)
	}
	r.scanText()
	syntax.Walk(file, r.visit)
	if len(file.Stmts) == 1 {
		r.Pipeline = isPipeline(file.Stmts[0]) && len(r.Commands) > 1
	}
	if len(r.Commands) == 0 {
		r.opaque("no command")
	}
	return r.Script
}

// splitRoughly cuts at separators, so that deny and ask rules still see each command.
func splitRoughly(source, why string) *Script {
	script := &Script{Opaque: why}
	for piece := range strings.FieldsFuncSeq(source, func(r rune) bool { return strings.ContainsRune(";&|\n", r) }) {
		var command Command
		for text := range strings.FieldsSeq(piece) {
			if command.Words == nil && syntax.IsKeyword(text) {
				continue
			}
			// No rule tells the words of a huge command apart beyond this many.
			command.Words = append(command.Words, Word{Raw: text, Value: text, Gap: " "})
			if len(command.Words) == 1000 {
				break
			}
		}
		if command.Words != nil {
			script.Commands = append(script.Commands, command)
		}
	}
	return script
}

func isPipeline(stmt *syntax.Stmt) bool {
	if pipe, binary := stmt.Cmd.(*syntax.BinaryCmd); binary {
		return pipe.Op == syntax.Pipe && isPipeline(pipe.X) && isPipeline(pipe.Y)
	}
	return true
}

// Name is the program, or empty where the command only sets a variable or redirects.
func (c *Command) Name() string { return nameOf(c.Words) }

func nameOf(words []Word) string {
	if len(words) == 0 {
		return ""
	}
	return words[0].Value
}

// Text is the command as typed, less its redirects.
func (c *Command) Text() string { return spell(c.Assigns, c.Words) }

// spell joins words as typed, but for the program's name, whose quotes do not count.
func spell(assigns, words []Word) string {
	var text strings.Builder
	text.Grow(64)
	for _, group := range [][]Word{assigns, words} {
		for i := range group {
			word := &group[i]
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
	}
	return text.String()
}

// has reports whether word is in a list that spaces separate.
func has(list, word string) bool {
	for at := 0; word != ""; at++ {
		found := strings.Index(list[at:], word)
		if found < 0 {
			return false
		}
		at += found
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
	}
	return false
}

func digits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func anyValue(words []Word, test func(string) bool) bool {
	return slices.ContainsFunc(words, func(word Word) bool { return test(word.Value) })
}

func isFlag(value string) bool { return len(value) > 1 && value[0] == '-' }
