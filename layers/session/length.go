package session

import (
	"encoding/binary"
	"strings"
)

// stringLength measures the JSON string that text starts with. It is 0 if that does not end.
func stringLength(text string) int {
	// Most strings are keys and ids, which end at the first quote.
	if first := strings.IndexByte(text[1:], '"'); first >= 0 && text[first] != '\\' {
		return first + 2
	}
	at := firstBareQuote(text)
	// A string that ends with an escaped backslash has no bare quote. Then the one found opens the next string.
	if at == len(text) || mayComeBeforeString(text[at-1]) {
		if last := strings.LastIndexByte(text[:at], '"'); last > 0 && !isEscaped(text, last) {
			return last + 1
		}
	}
	if at == len(text) {
		return 0
	}
	return at + 1
}

func mayComeBeforeString(c byte) bool {
	return c == ',' || c == ':' || c == '{' || c == '[' || c <= ' '
}

func isEscaped(text string, at int) bool {
	backslashes := at - len(strings.TrimRight(text[:at], `\`))
	return backslashes%2 == 1
}

// firstBareQuote finds the first quote past the start that has no backslash before it. With none, it is the length.
// Code is full of escaped quotes, and stopping at each would take most of the time that reading does.
func firstBareQuote(text string) int {
	const step = 32
	rest := bytesOf(text)
	for len(rest) > step+1 && bareQuotes(rest)|bareQuotes(rest[8:])|bareQuotes(rest[16:])|bareQuotes(rest[24:]) == 0 {
		rest = rest[step:]
	}
	for at := len(text) - len(rest) + 1; at < len(text); at++ {
		if text[at] == '"' && text[at-1] != '\\' {
			return at
		}
	}
	return len(text)
}

// eachByte repeats a byte that is multiplied by it, so that eight can be tested at once.
const eachByte = 0x0101010101010101

// bareQuotes has a bit for each of the eight bytes after the first that is a quote with no backslash before it.
func bareQuotes(nine []byte) uint64 {
	before, eight := binary.LittleEndian.Uint64(nine), binary.LittleEndian.Uint64(nine[1:])
	return differs(before, '\\') &^ differs(eight, '"') & (0x80 * eachByte)
}

// differs sets the top bit of each of eight bytes that is not a given one.
func differs(eight uint64, from byte) uint64 {
	const lowBits = 0x7f * eachByte
	return ((eight^uint64(from)*eachByte)&lowBits + lowBits) | eight
}

// containerLength is stringLength for an object or array.
func containerLength(text string) int {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			length := stringLength(text[at:])
			if length == 0 {
				return 0
			}
			at += length - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}
