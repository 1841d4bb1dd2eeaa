package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Quote writes text as one word of a command.
func Quote(text string) string {
	if text != "" && strings.Trim(text, letters+"0123456789_./+-@%") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// CloseQuotes ends a quotation that a command leaves open, as one made from the rule `node -e ' *` does.
func CloseQuotes(command string) string {
	var quote byte
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	if quote == 0 {
		return command
	}
	return command + string(quote)
}

// FormsThatNeedARule returns other forms of a command that its allow rule also matches, where the command
// itself says nothing about that rule: it runs without one, or no rule can approve it.
func (f *Facts) FormsThatNeedARule(command, filler string) []string {
	if f.programNamed(command).timesCommand {
		return []string{command + " 5 " + filler}
	}
	if simple := f.parseSimple(command); simple != nil && !simple.ReadOnly() {
		return nil
	}
	return []string{"nice " + command, "nohup " + command}
}

// IsFragment reports whether a line is a piece of a loop, a condition or a here-document,
// with which a shell runs nothing.
func IsFragment(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	first = strings.TrimSuffix(first, ";")
	switch {
	case strings.Contains(line, "\n"):
		return false // a shell runs the lines before the one that it cannot read
	case has("do done then else elif fi esac } #", first):
		return true
	case first == "EOF" || strings.HasPrefix(first, "__NEW_LINE"):
		return len(Parse(line, "").Commands) == 1
	}
	return syntax.IsKeyword(first) && Parse(line, "").Opaque == unparsable
}

// CommandOf is the command that some words make, for one that was read by the rules of another shell.
func CommandOf(words []Word) *Command { return &Command{Words: words, facts: newest()} }

// ParseSimple returns the one command of a line, if a wildcard rule can approve it as it is written, and else nil.
func ParseSimple(line string) *Command { return newest().parseSimple(line) }

func (f *Facts) parseSimple(line string) *Command {
	script := f.Parse(line, "$HOME")
	if script.Opaque != "" || len(script.Commands) != 1 {
		return nil
	}
	command := &script.Commands[0]
	if command.Text() != line || command.WhyUnchecked() != "" {
		return nil
	}
	return command
}

// LinesWith keeps the lines of a script that hold any of some words, so that a costlier search has little to read.
func LinesWith(script string, words ...string) string {
	var kept strings.Builder
	for line := range strings.Lines(script) {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(line, word) }) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
