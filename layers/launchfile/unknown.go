package launchfile

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/redact"
)

// A mark stands in for a value that is known only at run time. It holds how the value was written, and a digest of
// what it is computed from. Both are in hexadecimal, so that no quoting or splitting takes the mark apart.
const markStart, markEnd = "\ue000", "\ue001"

var marks = regexp.MustCompile(markStart + `([0-9a-f]*)\.[0-9a-f]*` + markEnd)

func unknown(written, source string) string {
	return markStart + hex.EncodeToString([]byte(written)) + "." + digestOf(source) + markEnd
}

// unlessSecret leaves a mark in place of a variable's credential, which nothing would mask once its name is gone.
func unlessSecret(written, name, value string) string {
	const longest = 256
	if len(value) <= longest && IsKnown(value) && slices.Contains(redact.Credentials(name+"="+value), value) {
		return unknown(written, value)
	}
	return value
}

func digestOf(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

// IsKnown reports whether text holds no value that is known only at run time.
func IsKnown(text string) bool { return !marks.MatchString(text) }

// AsWritten puts back the expressions and variables that could not be evaluated, each through quote.
func AsWritten(text string, quote func(string) string) string {
	return marks.ReplaceAllStringFunc(text, func(mark string) string { return quote(writtenIn(mark)) })
}

// writtenIn is the expression or variable of the first mark in text.
func writtenIn(text string) string {
	written, _ := hex.DecodeString(marks.FindStringSubmatch(text)[1]) // the pattern admits only digits
	return string(written)
}

// DoubtOf names the first value in text that is not known.
func DoubtOf(text string, offset int) Note {
	const longest = 80
	shown := []rune(redact.Show(strings.Join(strings.Fields(writtenIn(text)), " ")))
	if len(shown) > longest {
		shown = append(shown[:longest], '…')
	}
	return Note{offset, "the value of " + redact.Verbatim(string(shown)) + " is known only when it runs", text}
}

var untrustedInput = regexp.MustCompile(
	`github\.(event\.[\w.*\[\]]*(body|title|message|head\.(ref|label)|head_branch|author\.(name|email))|head_ref)\b`,
)

// MayBeHijacked reports whether a stranger's text is pasted into the word, and so can add flags or settings.
func (w Word) MayBeHijacked() bool {
	if !w.IsPasted {
		return false
	}
	for _, mark := range marks.FindAllString(w.Text, -1) {
		if untrustedInput.MatchString(writtenIn(mark)) {
			return true
		}
	}
	return false
}
