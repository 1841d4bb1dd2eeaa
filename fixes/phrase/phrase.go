// Package phrase writes numbers, the words that must agree with them, and capitals.
package phrase

import (
	"strings"
	"unicode/utf8"

	"permtui/layers/redact"
)

// Count writes a number with its noun, as in "1 rule" or "1,240 rules".
func Count(n int, noun redact.Text) redact.Text { return Number(n) + " " + Plural(n, noun, noun+"s") }

// Number writes n with thousands separators.
func Number(n int) redact.Text {
	if n < 1000 {
		return redact.Number(n)
	}
	return redact.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Plural chooses the words that agree with n.
func Plural(n int, one, many redact.Text) redact.Text {
	if n == 1 {
		return one
	}
	return many
}

// Capitalised starts a text with a capital, if it starts with an ASCII letter.
func Capitalised(text redact.Text) redact.Text {
	if text == "" || text[0] >= utf8.RuneSelf {
		return text
	}
	return redact.ToUpper(text[:1]) + text[1:]
}

// Sentence makes a sentence of a clause, such as an error's text. A question keeps its own mark.
func Sentence(text redact.Text) redact.Text {
	text = Capitalised(text)
	if strings.HasSuffix(string(text), "?") {
		return text
	}
	return redact.TrimSuffix(text, ".") + "."
}

// Listed names the first few of some things in a sentence, and counts the rest.
func Listed(names []redact.Text, most int) redact.Text {
	if more := len(names) - most; more > 0 {
		names = append(names[:most:most], Number(more)+" more")
	}
	if last := len(names) - 1; last > 0 {
		return redact.Join(names[:last], ", ") + " and " + names[last]
	}
	return redact.Join(names, "")
}
