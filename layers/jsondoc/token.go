package jsondoc

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind classifies a Token.
type Kind uint8

// The kinds of token. Ordinary white space is not a token.
const (
	Open Kind = iota + 1
	Close
	Comma
	Colon
	String   // in any kind of quotes
	Unclosed // a string that its line ends
	Word     // a number, a literal or anything else unquoted
	Comment
	OddSpace // white space that JSON does not know, such as a no-break space
)

// A Token is a span of text.
type Token struct {
	Kind       Kind
	Start, End int
}

// Tokens splits any text, valid JSON or not, and passes over none of it but white space.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		at := len(text) - len(strings.TrimPrefix(text, ByteOrderMark))
		for at < len(text) {
			if c := text[at]; c == ' ' || c == '\n' || c == '\t' || c == '\r' {
				at++
				continue
			}
			kind, length := nextToken(text[at:])
			if !yield(Token{kind, at, at + length}) {
				return
			}
			at += length
		}
	}
}

func nextToken(rest string) (Kind, int) {
	first, size := utf8.DecodeRuneInString(rest)
	switch first {
	case '{', '[':
		return Open, 1
	case '}', ']':
		return Close, 1
	case ',':
		return Comma, 1
	case ':':
		return Colon, 1
	case '"', '\'':
		return quoted(rest, size, first, first)
	case '“', '”':
		return quoted(rest, size, '”', '“')
	case '‘', '’':
		return quoted(rest, size, '’', '‘')
	}
	switch {
	case first == '#' || strings.HasPrefix(rest, "//"):
		return Comment, lineLength(rest)
	case strings.HasPrefix(rest, "/*"):
		if end := strings.Index(rest[2:], "*/"); end >= 0 {
			return Comment, end + 4
		}
		return Comment, len(rest)
	case isSpace(first):
		return OddSpace, size
	}
	end := strings.IndexFunc(rest[size:], func(r rune) bool { return isSpace(r) || strings.ContainsRune(`{}[],:"`, r) })
	if end < 0 {
		return Word, len(rest)
	}
	return Word, size + end
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func quoted(rest string, from int, closer, otherCloser rune) (Kind, int) {
	escaped := false
	for i, r := range rest[from:] {
		switch {
		case r == '\n':
			return Unclosed, lineLength(rest)
		case escaped:
			escaped = false
		case r == '\\':
			escaped = true
		case r == closer || r == otherCloser:
			return String, from + i + utf8.RuneLen(r)
		}
	}
	return Unclosed, len(rest)
}

func lineLength(rest string) int {
	line, _, _ := strings.Cut(rest, "\n")
	return len(strings.TrimSuffix(line, "\r"))
}

// Inside returns a String token's text without its quotes, escapes untouched.
func Inside(token string) string {
	_, first := utf8.DecodeRuneInString(token)
	_, last := utf8.DecodeLastRuneInString(token)
	return token[first : len(token)-last]
}

// HoldsText reports whether a token of this kind is a value, key or comment, and no punctuation or space.
func (k Kind) HoldsText() bool { return k == String || k == Unclosed || k == Word || k == Comment }
