package shell

import (
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// LongestAnalysed is the longest command that Claude Code analyses.
const LongestAnalysed = 10_000

const unparsable = "invalid shell syntax"

// Parse reads a line as the newest release does. It is for a caller that wants the words, and decides nothing.
func Parse(source, home string) *Script { return newest().Parse(source, home) }

// Command makes a command of words that need no quotes.
func (f *Facts) Command(words ...string) *Command {
	command := &Command{facts: f}
	for _, word := range words {
		command.Words = append(command.Words, Word{Raw: word, Value: word, Gap: " "})
	}
	return command
}

// Parse reads a command line. It never fails: what does not parse is Opaque.
func (f *Facts) Parse(source, home string) *Script {
	if len(source) > LongestAnalysed {
		return f.splitRoughly(source, "more than 10,000 characters")
	}
	return f.parseSyntax(source, home)
}

func isPipeline(stmt *syntax.Stmt) bool {
	if pipe, binary := stmt.Cmd.(*syntax.BinaryCmd); binary {
		return pipe.Op == syntax.Pipe && isPipeline(pipe.X) && isPipeline(pipe.Y)
	}
	return true
}

// parsers are used again, since making one costs as much as parsing a short line.
var parsers = sync.Pool{New: func() any { return syntax.NewParser(syntax.KeepComments(true)) }}

func (f *Facts) parseSyntax(source, home string) *Script {
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	r := reader{source: source, home: home, Script: &Script{facts: f}}
	file, err := parser.Parse(strings.NewReader(source), "")
	if err != nil {
		file = r.parseRepaired(parser)
	}
	if file == nil {
		script := f.splitRoughly(source, unparsable)
		script.Misread = mayBeMisread(source)
		return script
	}
	r.scanText()
	r.findPipes(file)
	r.Commands = make([]Command, 0, 4)
	syntax.Walk(file, r.visitInScope)
	if len(file.Stmts) == 1 {
		r.Pipeline = isPipeline(file.Stmts[0]) && len(r.Commands) > 1
	}
	if len(r.Commands) == 0 {
		r.opaque("no command")
	}
	// Recorded: rm -rf 'a, in "bypass 1".
	removes := func(command Command) bool { return f.programNamed(command.Name()).removes }
	r.Misread = err != nil && slices.ContainsFunc(r.Commands, removes)
	return r.Script
}

// mayBeMisread knows the broken lines that Claude Code does not trust its own reading of.
// Recorded: make $(a, in "bypass 1".
func mayBeMisread(source string) bool {
	first, rest, _ := strings.Cut(source, " ")
	second, _, _ := strings.Cut(rest, " ")
	hasVariableBeforeLoop := strings.Contains(first, "=") && has("for while until", second)
	leavesOneOpen := strings.Count(source, "(") > strings.Count(source, ")")
	return hasVariableBeforeLoop || strings.Contains(source, "$(") && leavesOneOpen
}

// parseRepaired passes over the mistakes that Claude Code's parser does. It is nil for any other.
// Recorded: make |, in "rule 1".
func (r *reader) parseRepaired(parser *syntax.Parser) *syntax.File {
	_, marker, _ := strings.Cut(r.source, "<<")
	marker, _, _ = strings.Cut(marker, "\n")
	repairs := []struct{ mistake, repaired string }{
		{"a quote that is not closed", r.source + "'"},
		{"a pipe at the end", strings.TrimSuffix(r.source, "|")},
		{"a doubled ;", strings.ReplaceAll(r.source, ";;", "; ")},
		{"an if with no then", strings.Replace(r.source, "if ", "   ", 1)},
		{"a here-document with no end", r.source + "\n" + strings.Trim(marker, `'"- `)},
	}
	for _, each := range repairs {
		if each.repaired == r.source {
			continue
		}
		file, err := parser.Parse(strings.NewReader(each.repaired), "")
		if err == nil {
			r.hostMustApprove(each.mistake)
			return file
		}
	}
	return nil
}

// splitRoughly cuts at separators, so that deny and ask rules still see each command.
func (f *Facts) splitRoughly(source, why string) *Script {
	const mostWords = 1000 // no rule tells the words of a huge command apart beyond this many
	script := &Script{Opaque: why, Syntax: Unreadable, facts: f}
	for piece := range strings.FieldsFuncSeq(source, func(r rune) bool { return strings.ContainsRune(";&|\n", r) }) {
		command := Command{facts: f}
		for text := range strings.FieldsSeq(piece) {
			word := Word{Raw: text, Value: text, Gap: " "}
			name, _, isAssignment := strings.Cut(text, "=")
			switch {
			case command.Words != nil:
				command.Words = append(command.Words, word)
			case isAssignment && syntax.ValidName(name):
				command.Assigns = append(command.Assigns, word)
			case command.Assigns != nil || !syntax.IsKeyword(text):
				command.Words = []Word{word}
			}
			if len(command.Words) == mostWords {
				break
			}
		}
		if command.Words != nil || command.Assigns != nil {
			script.Commands = append(script.Commands, command)
		}
	}
	return script
}
