package redact

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out control and direction-changing characters.
func Printable(text string) string {
	if strings.Contains(text, "##") { // a CI runner obeys these anywhere in a line of its log
		text = strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`).Replace(text)
	}
	if !strings.ContainsFunc(text, unprintable) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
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

func unprintable(r rune) bool {
	return r < ' ' ||
		r >= 0x7f &&
			(r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff)
}
