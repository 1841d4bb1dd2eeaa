package redact

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// runnerCommands defuses what a CI runner obeys anywhere in a line of its log.
var runnerCommands = strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`)

// Printable spells out control and direction-changing characters.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range runnerCommands.Replace(text) {
		switch {
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\t':
			out.WriteString(`\t`)
		case unprintable(r) && r != utf8.RuneError:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// PrintableJSON writes those characters as \u escapes in a line of JSON, so that a program still reads the same values.
func PrintableJSON(line []byte) []byte {
	line = []byte(runnerCommands.Replace(string(line)))
	needsEscape := func(r rune) bool { return r >= 0x7f && unprintable(r) } // JSON itself escapes the lower ones
	var out []byte
	for at := bytes.IndexFunc(line, needsEscape); at >= 0; at = bytes.IndexFunc(line, needsEscape) {
		r, size := utf8.DecodeRune(line[at:])
		out = append(out, line[:at]...)
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
		line = line[at+size:]
	}
	return append(out, line...)
}

func unprintable(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || r == 0xfffe || r == 0xffff ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}
