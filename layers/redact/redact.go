// Package redact prepares text from a file or a conversation for display.
//
// [Show] masks generously: whatever stands where a credential would, or looks random. [HoldsCredential] is for
// accusing a rule or removing it, and takes strong evidence. A list of arguments goes to [ShowWords] before it is
// joined. [NameHider] blots out the user's name.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Masked stands in for a value that must not be shown.
const Masked = "•••"

// Show makes a rule, command or name safe to display: credentials are masked,
// and control characters are spelt out so that none can act on a terminal.
func Show(text string) Text { return Text(Printable(Mask(text))) }

// ShowWithoutIDs is Show that also masks the names of pods, cloud resources and the like.
// Marks of version 1 were made from such text.
func ShowWithoutIDs(text string) Text {
	s := scanner{text: text, masksIDs: true}
	s.scan()
	return Text(Printable(maskSpans(text, merge(s.found))))
}

// Mask replaces whatever may be a credential.
func Mask(text string) string { return maskSpans(text, findSecrets(text)) }

func maskSpans(text string, secrets []secret) string {
	var out strings.Builder
	at := 0
	for _, each := range secrets {
		out.WriteString(text[at:each.start])
		out.WriteString(Masked)
		at = each.end
	}
	return out.String() + text[at:]
}

// MayHoldCredential reports whether Mask hides any of text.
func MayHoldCredential(text string) bool { return findSecrets(text) != nil }

// HoldsCredential reports whether there is strong evidence of a credential in text.
func HoldsCredential(text string) bool { return Credentials(text) != nil }

// Credentials returns the values in text for which there is strong evidence. They are never for display.
func Credentials(text string) (values []string) {
	for _, each := range findSecrets(text) {
		if each.evidence == strong {
			values = append(values, text[each.start:each.end])
		}
	}
	return values
}

// PartsOf returns a Show for texts that are made from whole, such as one command of a line.
// Taken alone, the first part of "echo hunter2 | sudo -S ls" gives no sign of holding a password.
func PartsOf(whole string) func(part string) Text {
	var values []string
	for _, each := range findSecrets(whole) {
		value := whole[each.start:each.end]
		for _, spelling := range []string{value, unquote.Replace(value), escapeAsInRule.Replace(value)} {
			values = append(values, spelling, Printable(spelling))
		}
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	values = slices.Compact(values)

	const shortestUnmistakable = 4
	var pairs, short []string
	for _, value := range values {
		if len(value) >= shortestUnmistakable {
			pairs = append(pairs, value, Masked)
		} else {
			short = append(short, value)
		}
	}
	long := strings.NewReplacer(pairs...)
	return func(part string) Text {
		words := strings.Split(long.Replace(part), " ")
		for i, word := range words {
			if slices.Contains(short, strings.Trim(word, `"'()`)) {
				words[i] = Masked
			}
		}
		return Show(strings.Join(words, " "))
	}
}

// A part may spell a password as the program gets it, or as a rule has to.
var (
	unquote        = strings.NewReplacer(`'\''`, "'", `'"'"'`, "'", `\\`, `\`, `\"`, `"`, `\'`, "'", `\ `, " ", `\&`, "&")
	escapeAsInRule = strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`)
)

// evidence is how sure it is that a value is a credential.
type evidence uint8

const (
	none evidence = iota
	weak
	strong
)

// A secret is a span of a text.
type secret struct {
	start, end int
	evidence   evidence
}

func findSecrets(text string) []secret {
	s := scanner{text: text}
	s.scan()
	return merge(s.found)
}

// merge puts spans in order, and makes one of those that overlap.
func merge(found []secret) (merged []secret) {
	slices.SortFunc(found, func(a, b secret) int { return a.start - b.start })
	for _, next := range found {
		if last := len(merged) - 1; last >= 0 && next.start <= merged[last].end {
			merged[last].end = max(merged[last].end, next.end)
			merged[last].evidence = max(merged[last].evidence, next.evidence)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}
