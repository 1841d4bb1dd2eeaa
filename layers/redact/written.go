package redact

import (
	"regexp"
	"slices"
	"strings"

	"permtui/layers/secretfile"
)

// Whatever a line writes to a secret file is masked. Text may get there through a pipe or a group of commands, so
// all that is printed before such a write counts.

// runsText finds a program that may run what the line prints. Masking must not hide that code from a reviewer.
var runsText = regexp.MustCompile(
	`(^|[\s;&|(/])(\.|\./\S*|eval|source|xargs|(ba|z|da|pw)?sh|iex|python3?|node|perl|ruby)($|[\s;&|)<])`)

// fileWriters write to the files among their arguments. sed does so with -i.
var fileWriters = []string{"tee", "-i", "-i.bak", "--in-place", "set-content", "add-content", "out-file"}

// lastSecretWrite returns where the last name of a secret file ends that a text writes to, or 0.
func lastSecretWrite(text string) (end int) {
	isRedirected, isWriter, isSed := false, false, false
	for at := 0; at < len(text); at++ {
		stop := at + indexOrEnd(text[at:], " \t\n;&|<>()\"'")
		if word := strings.TrimSuffix(text[at:stop], `\`); word != "" {
			if (isRedirected || isWriter) && secretfile.MayBe(strings.ReplaceAll(word, `\`, "/")) {
				end = stop
			}
			isWord := func(other string) bool { return strings.EqualFold(word, other) }
			isRedirected, isSed = false, isSed || word == "sed"
			isWriter = isWriter || (isSed || word[0] != '-') && slices.ContainsFunc(fileWriters, isWord)
		}
		at = stop
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, ">"):
			isRedirected = true
		case strings.HasPrefix(rest, "\n"),
			strings.HasPrefix(rest, "&& "),
			strings.HasPrefix(rest, "| "),
			strings.HasPrefix(rest, "; "):
			isWriter, isSed = false, false
		}
	}
	return end
}

// findWrites searches the text once, and only if something in it prints.
func (s *scanner) findWrites() {
	if !s.knowsWrites {
		s.knowsWrites, s.writesUpTo = true, lastSecretWrite(s.text)
		s.mayRunText = s.writesUpTo > 0 && runsText.MatchString(s.text)
	}
}

func (s *scanner) isBeforeSecretWrite(at int) bool {
	s.findWrites()
	return at < s.writesUpTo
}

// addWritten masks a text that starts at a place. Where it may be run, a line that could be a command stays in view.
func (s *scanner) addWritten(start int, text string) {
	s.findWrites()
	if !s.mayRunText {
		s.add(start, start+len(text), weak)
		return
	}
	for line := range strings.Lines(text) {
		if word := strings.TrimSuffix(line, "\n"); word != "" && !strings.ContainsAny(word, " \t;|") {
			s.add(start, start+len(word), weak)
		}
		start += len(line)
	}
}

// writtenArguments masks the arguments that start at a place, if they may end up in a secret file.
func (s *scanner) writtenArguments(at int) {
	if at < s.writtenUpTo || !s.isBeforeSecretWrite(at) {
		return
	}
	for at < len(s.text) && s.text[at] == ' ' {
		at++
		start := at
		at += s.argumentLength(s.text[at:])
		s.writtenUpTo = at
		argument := s.text[start:at]
		value := strings.Trim(argument, `\"'`)
		isCode := strings.Contains(value, "$(") || strings.Contains(value, "`") // which must stay in view
		isVariable := strings.HasPrefix(value, "$") && !strings.Contains(value, " ") && argument[0] != '\''
		isOption := strings.HasPrefix(argument, "-") && !strings.HasPrefix(argument, "---")
		isFile := !strings.ContainsAny(value, "= ") && secretfile.MayBe(value)
		if value != "" && value != "*" && (!isCode || argument[0] == '\'') && !isVariable && !isOption && !isFile {
			start += strings.Index(argument, value)
			s.addWritten(start, value)
		}
	}
}

// argumentLength measures one word of a command, with its quotes.
func (s *scanner) argumentLength(text string) int {
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == s.quote, strings.IndexByte(" \n;&|<>()", c) >= 0:
			return at
		case c == '\\':
			at++
		case c == '"' || c == '\'':
			at += quotedLength(text[at+1:], string(c)) + 1
		}
	}
	return len(text)
}

// writtenDocument masks a here-document that goes to a secret file. line is what follows the << on its line.
func (s *scanner) writtenDocument(start int, line string) {
	name := strings.TrimLeft(line, `<-'"\ `)
	body, _, _ := strings.Cut(s.text[start:], "\n"+name[:indexOrEnd(name, `'" >|;&`)])
	s.addWritten(start, body)
}

// pipedString masks the quoted text that PowerShell pipes into a secret file. at is the place of its closing quote.
func (s *scanner) pipedString(at int) {
	next := strings.TrimLeft(s.ahead(at+1), " ")
	before := strings.TrimRight(s.behind(s.quotedFrom-1), " ")
	isAlone := before == "" || strings.ContainsAny(before[len(before)-1:], "(;\n")
	if isAlone && (strings.HasPrefix(next, "|") || strings.HasPrefix(next, ">")) && s.isBeforeSecretWrite(at) {
		s.addWritten(s.quotedFrom, s.text[s.quotedFrom:at])
	}
}
