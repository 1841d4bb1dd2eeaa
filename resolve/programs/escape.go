package programs

import (
	"strings"

	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A ShellEscape is a command that makes a program run any code. Only the engine can say if a rule admits it.
type ShellEscape struct {
	// Command runs id, or a file.
	Command string
	// Restriction is the spec of a Bash rule that stops it, such as "git -c *". It is empty if no rule can.
	Restriction string

	codeAt int // where id stands in the command, or -1
}

const (
	anyCode    = "CODE" // stands for a line of shell in the table
	sampleCode = "id"
)

// Escape is the example as a shell escape.
func (e Example) Escape() ShellEscape { return newEscape("", e.Command, "", e.Restriction) }

// newEscape puts the table's text between a rule's own, in which CODE means nothing.
func newEscape(before, text, after, restriction string) ShellEscape {
	at := strings.Index(text, anyCode)
	if at >= 0 {
		at += len(before)
	}
	return ShellEscape{shell.CloseQuotes(before + strings.Replace(text, anyCode, sampleCode, 1) + after), restriction, at}
}

// A continuation leads from some words to any code: by further subcommands and options, and then the table's text.
type continuation struct{ words, text string }

// after counts a word that came before.
func (c continuation) after(word string) continuation {
	c.words = word + " " + c.words
	return c
}

// ShellEscapes lists the known ways to run any code that start as a rule does.
func ShellEscapes(p *rule.Pattern) (escapes []ShellEscape) {
	if !isCommandTool(p.Tool) || p.Flaw != rule.Sound || p.Form == rule.Exact || p.Form == rule.Parameter {
		return nil
	}
	if p.Form == rule.WholeTool {
		return []ShellEscape{newEscape("", anyCommand, "", "")}
	}
	head, rest := splitAtWildcard(p)
	for _, next := range readOpenRule(p).toAnyCode {
		if shell.CloseQuotes(head) != head {
			next.text = strings.Trim(next.text, "'") // the code has begun inside the rule, as in node -e ' *
		}
		restriction := strings.TrimSpace(head + next.words)
		if restriction != "" {
			restriction += " *"
		}
		escapes = append(escapes, newEscape(head+next.words, next.text, rule.Fill(rest, rule.Placeholder), restriction))
	}
	return escapes
}

// Running returns the command with a line in the place of id. The line must hold no quotes.
// It is empty for a command that takes a file.
func (e ShellEscape) Running(line string) string {
	if e.codeAt < 0 {
		return ""
	}
	before, after := e.Command[:e.codeAt], e.Command[e.codeAt+len(sampleCode):]
	switch {
	case shell.CloseQuotes(before) != before || line == sampleCode:
		return before + line + after
	case strings.HasSuffix(before, " -c "):
		return before + "'" + line + "'" + after
	}
	return before + "sh -c '" + line + "'" + after
}

// WorstCommand is the worst command that an open-ended rule may match. It is empty where the table knows none.
// Only the engine can say if the rule matches it.
func WorstCommand(p *rule.Pattern) string {
	if escapes := ShellEscapes(p); escapes != nil {
		return escapes[0].Command
	}
	if !rule.IsShell(p.Tool) || p.Form != rule.Prefix || p.Flaw != rule.Sound {
		return ""
	}
	words := rule.Fill(p.Key, "")
	last := entryFor(words)
	if last.takesVerbs() {
		return words + " " + rule.Placeholder + " delete"
	}
	worst, worstRisk := "", last.risk
	for _, next := range last.below {
		if next.risk.Dangerous() && next.risk > worstRisk {
			worst, worstRisk = next.commandAfter(words), next.risk
		}
	}
	return worst
}
