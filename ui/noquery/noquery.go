// Package noquery keeps Bubble Tea v1 from asking the terminal for its
// background colour before main runs. On a terminal that never answers, that
// stalls every command for five seconds.
//
// It works because Go initialises a package as soon as its imports are ready,
// and this one imports only os. Keep it so.
package noquery

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. Call it first in main.
func Restore() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
