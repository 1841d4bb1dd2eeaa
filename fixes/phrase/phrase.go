// Package phrase writes numbers, and the words that must agree with them.
package phrase

import (
	"fmt"
	"strconv"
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
