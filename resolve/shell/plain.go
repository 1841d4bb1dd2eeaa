package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parsePlain reads plain commands joined by && and |, as most lines are. It returns nil for any other line.
func parsePlain(source string) *Script {
	script := &Script{Segments: strings.Split(source, " | ")}
	for i, segment := range script.Segments {
		for command := range strings.SplitSeq(segment, " && ") {
			words, plain := PlainWords(strings.TrimSuffix(command, " 2>&1"), nil)
			if !plain || changesVariables(words) {
				return nil
			}
			script.Commands = append(script.Commands, Command{Words: words, Segment: i})
		}
	}
	script.Pipeline = script.HasPipe() && len(script.Commands) == len(script.Segments)
	return script
}

// PlainWords splits a command with no shell syntax but simple quotes, as most
// are, and spares it the parser. It appends to words.
func PlainWords(source string, words []Word) ([]Word, bool) {
	for i := range len(source) {
		isInnerEquals := source[i] == '=' && i > 0 && source[i-1] != ' '
		if !isPlainByte(source[i]) && !isInnerEquals {
			return nil, false
		}
	}
	words = slices.Grow(words, strings.Count(source, " ")+1)
	for rest, more := source, true; more; {
		word := firstWord(rest)
		if word.Value == "" || strings.IndexByte(word.Value, '\'') >= 0 || strings.IndexByte(word.Value, '"') >= 0 {
			return nil, false
		}
		if len(words) == 0 && (isKeyword(word.Raw) || strings.Contains(word.Raw, "=") || word.Raw != word.Value) {
			return nil, false
		}
		rest, more = strings.CutPrefix(rest[len(word.Raw):], " ")
		if !more && rest != "" {
			return nil, false
		}
		words = append(words, word)
	}
	return words, true
}

// firstWord reads up to a space, or one pair of quotes. Its value is empty where it is neither.
func firstWord(text string) Word {
	if text == "" || text[0] != '\'' && text[0] != '"' {
		text, _, _ = strings.Cut(text, " ")
		return Word{Raw: text, Value: text, Gap: " "}
	}
	if inside, _, closed := strings.Cut(text[1:], text[:1]); closed {
		return Word{Raw: text[:len(inside)+2], Value: inside, Gap: " "}
	}
	return Word{}
}

func isKeyword(word string) bool {
	switch word {
	case "export", "declare", "local", "readonly", "typeset", "nameref", "let", "elif":
		return true
	}
	return syntax.IsKeyword(word)
}

func isPlainByte(c byte) bool {
	switch c {
	case ' ', '_', '@', '%', '\'', '"', '+', ',', '-', '.', '/', ':':
		return true
	}
	return isLetter(c) || '0' <= c && c <= '9'
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
