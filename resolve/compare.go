package resolve

import (
	"iter"
	"math"
	"slices"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/parallel"
)

// A Difference is one thing that Claude Code does otherwise after a change, from one viewpoint.
type Difference struct {
	Kind    DifferenceKind
	From    Viewpoint
	Loosens bool

	// Witness shows a difference of calls, or how a change of mode loosens. It is nil for any other.
	Witness *Witness
	// Rule is the changed rule that the witness was drawn from. Gained says that it came, and did not go.
	Rule   *Rule
	Gained bool
	// IsChanged says that a grant takes the place of another of its name. Script is the file of a hook that differs.
	IsChanged bool
	Script    string

	// Subject names the surface, switch or grant, ready for display.
	Subject string
	// Place is the line that causes a difference without a Rule: in the new file, or else in the old. It may be nil.
	Place *Place
	// Was and Is are the starting modes.
	Was, Is settings.Mode
}

// A DifferenceKind says what differs.
type DifferenceKind uint8

// The kinds of difference.
const (
	OfRule      DifferenceKind = iota // a rule decides a call otherwise
	OfDirectory                       // a working directory does
	OfMode                            // a surface starts in another mode
	OfSwitch                          // Gained says that it is now on
	OfGrant                           // a hook, variable or program takes effect, or ceases to
	OfSubagent                        // its tools or its mode
	MoreLost                          // further allow rules are gone, and were not tried
	Untested                          // a changed rule may loosen where no call can be tried; Subject says where
)

// A Witness is a call that [Resolution.Decide] answers differently before and after.
type Witness struct {
	Call          Call
	In            Situation // its Mode is NoMode where each side's starting mode decides
	Before, After Decision
	Stack         *layers.Stack // of the viewpoint
}

// Shown is the call, ready for display.
func (w *Witness) Shown() string {
	if w.Call.Input != "" {
		return w.Call.Shown(w.Stack) + " with " + redact.Show(w.Call.Input)
	}
	return w.Call.Shown(w.Stack)
}

// Loosens reports whether the call is nearer to running afterwards.
func (w *Witness) Loosens() bool { return w.After.LooserThan(w.Before) }

// Compare returns what Claude Code does otherwise after a change, nearest viewpoint first.
// It looks from every viewpoint that reads a changed file, and in each it tries every mode.
// The work is done as the differences are asked for, so a caller that needs only one can stop there.
func Compare(before, after *Resolution) iter.Seq[Difference] {
	return CompareFrom(before, after, everyViewpoint)
}

func everyViewpoint(Viewpoint) bool { return true }

// CompareFrom is Compare from the viewpoints that matter to a caller.
func CompareFrom(before, after *Resolution, matters func(Viewpoint) bool) iter.Seq[Difference] {
	return compare(before, after, matters, math.MaxInt)
}

// CompareBriefly is Compare for a summary. Once it has shown many allow rules to be gone, it tries no more of those,
// and says so with a difference of the kind MoreLost. Whatever may loosen is still tried.
func CompareBriefly(before, after *Resolution) iter.Seq[Difference] {
	const mostLost = 300
	return compare(before, after, everyViewpoint, mostLost)
}

func compare(before, after *Resolution, matters func(Viewpoint) bool, mostLost int) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		c := comparison{changes: map[listPair][]changedRule{}, mostLost: mostLost, lost: map[*settings.Entry]bool{}}
		afterViews := after.views()
		for _, was := range before.views() {
			at := slices.IndexFunc(afterViews, func(is view) bool { return is.from == was.from })
			if at < 0 || !matters(was.from) || was.from.seesNoChange(was.Resolution, afterViews[at].Resolution) {
				continue
			}
			if c.filler == "" {
				c.filler = freshFiller(before, after)
			}
			sides := contrast{from: was.from, before: was.Resolution, after: afterViews[at].Resolution, filler: c.filler}
			// From home no project is in sight, and from a subfolder the team's file is not.
			sides.lacksProjectFiles = was.from == GitRoot ||
				was.from == OtherProject && before.Stack.Project == before.Stack.Home
			if !c.compareFrom(sides, yield) {
				return
			}
		}
	}
}

// seesNoChange is a quick test. Two revisions may differ in a hook's script alone, which no stack holds.
func (from Viewpoint) seesNoChange(before, after *Resolution) bool {
	mayDifferInScripts := from == Here && before.Stack.Disk != after.Stack.Disk
	return !mayDifferInScripts && sameFiles(before.Stack, after.Stack)
}

// sameFiles reports whether a viewpoint reads the same settings, extensions and servers on both sides.
func sameFiles(before, after *layers.Stack) bool {
	return slices.EqualFunc(before.Files, after.Files, sameFile) && sameFile(before.Expectations, after.Expectations) &&
		slices.EqualFunc(before.ServerFiles, after.ServerFiles, sameFile) &&
		slices.EqualFunc(before.Extensions, after.Extensions, func(a, b *layers.Extension) bool {
			return sameFile(a.File, b.File)
		}) &&
		slices.EqualFunc(before.Plugins, after.Plugins, func(a, b *layers.Plugin) bool {
			return slices.EqualFunc(a.Files, b.Files, sameFile)
		})
}

func sameFile(a, b *layers.File) bool {
	return a == b || a.Format != layers.PlainText && a.Path == b.Path && a.State == b.State && a.Bytes() == b.Bytes()
}

// counterpartOf finds a file of another stack in this one, or returns nil.
func (r *Resolution) counterpartOf(f *layers.File) *layers.File {
	for _, there := range r.Stack.Files {
		if there.Path == f.Path && there.Layer == f.Layer {
			return there
		}
	}
	return nil
}

// A comparison is what one run of Compare keeps from viewpoint to viewpoint.
type comparison struct {
	filler  string
	changes map[listPair][]changedRule
	// lost holds the allow rules whose loss has been shown, up to about mostLost.
	lost     map[*settings.Entry]bool
	mostLost int
}

func (c *comparison) compareFrom(sides contrast, yield func(Difference) bool) bool {
	for _, difference := range slices.Concat(sides.ofSettings(), sides.ofExtensions()) {
		if !yield(difference) {
			return false
		}
	}
	// A batch is small enough to stop soon after the first difference, and large enough to repay its threads.
	const batchSize = 512
	isCutShort := false
	for batch := range slices.Chunk(c.changedRules(sides), batchSize) {
		if len(c.lost) >= c.mostLost {
			whole := len(batch)
			batch = slices.DeleteFunc(batch, func(each changedRule) bool { return each.isLostAllow() && !c.lost[each.Entry] })
			isCutShort = isCutShort || len(batch) < whole
		}
		for _, difference := range sides.ofRules(batch) {
			if difference.Rule != nil && (changedRule{Rule: difference.Rule, gained: difference.Gained}).isLostAllow() {
				c.lost[difference.Rule.Entry] = true
			}
			if !yield(difference) {
				return false
			}
		}
	}
	if isCutShort && !yield(Difference{Kind: MoreLost, From: sides.from}) {
		return false
	}
	return sides.ofDirectories(yield)
}

// ofRules shares many rules among the processors.
func (c contrast) ofRules(changed []changedRule) []Difference {
	const batchSize = 32
	return slices.Concat(parallel.Map(changed, batchSize, c.ofRule)...)
}
