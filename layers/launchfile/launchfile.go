// Package launchfile finds the places in a workflow or a dev container that start Claude Code.
//
// Start with [ParseWorkflow] or [ParseDevContainer]. It runs nothing, and opens no file by itself.
package launchfile

import (
	"slices"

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

// doubt never writes to a list that another site shares.
func (site *Site) doubt(offset int, why redact.Text, value string) {
	isSame := func(note Note) bool { return note.Text == why }
	site.Doubts = slices.Clone(site.Doubts)
	if at := slices.IndexFunc(site.Doubts, isSame); at >= 0 {
		site.Doubts[at].Value = digestOf(site.Doubts[at].Value, value)
		return
	}
	site.Doubts = append(site.Doubts, Note{offset, why, value})
}
