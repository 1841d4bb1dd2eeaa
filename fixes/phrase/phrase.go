// Package phrase writes numbers, the words that must agree with them, and capitals.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Count writes a number with its noun, as in "1 rule" or "1,240 rules".
func Count(n int, noun string) string { return Number(n) + " " + Plural(n, noun, noun+"s") }

// Number writes n with thousands separators.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Plural chooses the words that agree with n.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Capitalised starts a text with a capital, if it starts with an ASCII letter.
func Capitalised(text string) string {
	if text == "" || text[0] >= utf8.RuneSelf {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Sentence makes a sentence of a clause, such as an error's text. A question keeps its own mark.
func Sentence(text string) string {
	text = Capitalised(text)
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}
