// Package launchfile finds the places in a workflow or a dev container that start Claude Code.
//
// Start with [ParseWorkflow] or [ParseDevContainer]. It runs nothing, and opens no file by itself.
package launchfile

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/redact"
)

// A Kind says how a site starts Claude Code.
type Kind uint8

// The kinds of site.
const (
	Action  Kind = iota // the official GitHub action
	Command             // claude in a script
	Panel               // the VS Code panel of a dev container
	Alias               // a shell alias that a dev container sets up
)

func (k Kind) String() string { return [...]string{"action", "command", "panel", "alias"}[k] }

// IsUnattended reports whether nobody is there to answer a prompt.
func (k Kind) IsUnattended() bool { return k == Action || k == Command }

// An Audience says who can trigger a run with a text of their own.
type Audience uint8

// The audiences, narrowest first.
const (
	Team     Audience = iota // no event of the workflow is open to strangers
	Writers                  // its events are, but the action stops for anyone without write access
	Screened                 // only a condition, which permtui does not evaluate, keeps strangers out
	Anyone
)

func (a Audience) String() string { return [...]string{"team", "writers", "screened", "anyone"}[a] }

// A Site is one place that starts Claude Code.
type Site struct {
	Kind   Kind
	Job    string // or the key of a dev container's command; empty for its panel
	Offset int

	Words    []Word // Claude Code's arguments
	Settings Word   // the action's input, which becomes the user's file: JSON, or a path
	Editor   Word   // a dev container's settings for VS Code, as JSON
	Prompt   string
	Env      map[string]string
	// AddsScrub says that the action turns on the environment scrub by itself.
	AddsScrub bool

	Audience  Audience
	Event     redact.Text // the first that is open to strangers
	Condition string      // differs whenever what screens them does

	Doubts []Note // why its flags or settings are not all known
	Loads  []Note // what else it gives Claude Code, and permtui does not interpret
	Access []Note // what its token may write, and whom it lets in by name
	Faults []Note // what does not do what it says
}

// A Word is an argument or an input. Its text may hold marks for values that are not known: see [IsKnown].
type Word struct {
	Text string
	// Offset and End bound the value in the file that it was taken from.
	Offset, End int
	IsAdded     bool // the action adds it by itself
	IsQuoted    bool // whatever its value, it stays one argument
	IsPasted    bool // an expression is put in before the words are split
}

// A Note is something to tell about a site.
type Note struct {
	Offset int
	Text   redact.Text
	Value  string // differs whenever the thing itself does. It is never shown
}

// A ReadFunc returns a file that is named from the top of the repository.
type ReadFunc func(name string) (text string, isRead bool)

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

var strangersText = regexp.MustCompile(
	`github\.(event\.[\w.*\[\]]*(body|title|message|head\.(ref|label)|head_branch|author\.(name|email))|head_ref)\b`,
)

// MayBeHijacked reports whether a stranger's text is pasted into the word, and so can add flags or settings.
func (w Word) MayBeHijacked() bool {
	if !w.IsPasted {
		return false
	}
	for _, mark := range marks.FindAllString(w.Text, -1) {
		if strangersText.MatchString(writtenIn(mark)) {
			return true
		}
	}
	return false
}
