package compare

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/grants"
)

// A Difference is one thing that Claude Code does differently after a change, from one viewpoint.
type Difference struct {
	Kind    DifferenceKind
	From    Viewpoint
	Loosens bool

	// Example shows a difference of calls, or how a change of mode loosens. It is nil for any other.
	Example *Example
	// Rule is the changed rule that the example was drawn from. Gained says that it came, and did not go.
	Rule   *resolve.Rule
	Gained bool
	// Replaced is the grant of the same name that Grant takes the place of, or nil.
	Replaced *grants.Grant

	// Subject names the surface, switch or grant.
	Subject redact.Text
	// Place is the line that causes it: in the new file, or else in the old. Its File is nil where no one line does.
	Place resolve.Place
	// Grant is what came or went, if that is one.
	Grant *grants.Grant
	// Was and Is are the starting modes.
	Was, Is settings.Mode
	// WasRefused and IsRefused say that Claude Code does not start, which is why that mode is unknown.
	WasRefused, IsRefused bool
}

// A DifferenceKind says what differs.
type DifferenceKind uint8

// The kinds of difference.
const (
	OfRule      DifferenceKind = iota // a rule decides a call differently
	OfDirectory                       // a working directory does
	OfMode                            // a surface starts in another mode
	OfSwitch                          // Gained says that it is now on
	OfGrant                           // a hook, variable or program takes effect, or ceases to
	OfSubagent                        // its tools or its mode
	MoreLost                          // further allow rules are gone, and were not tried
	Untested                          // a changed rule may loosen where no call can be tried; Subject says where
)

// An Example is a call that [resolve.Resolution.Decide] answers differently before and after.
type Example struct {
	Call          resolve.Call
	In            resolve.Situation // its Mode is NoMode where each side's starting mode decides
	Before, After resolve.Decision
	Stack         *layers.Stack // of the viewpoint

	// isAlike reports whether both sides decide another call as they do this one. It may be nil.
	isAlike func(resolve.Call) bool
}

// natural is the example with a call that a person would recognise, where there is one.
func (w *Example) natural(by *chooser) *Example {
	if w == nil || w.isAlike == nil {
		return w
	}
	shown := *w
	shown.Call = by.natural(w.Stack, w.Call, w.isAlike)
	return &shown
}

// Shown is the call.
func (w *Example) Shown() redact.Text {
	if w.Call.Input != "" {
		return w.Call.Shown(w.Stack) + " with " + redact.Show(w.Call.Input)
	}
	return w.Call.Shown(w.Stack)
}

// Loosens reports whether the call is nearer to running afterwards.
func (w *Example) Loosens() bool { return w.After.LooserThan(w.Before) }
