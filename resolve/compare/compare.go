// Package compare says what Claude Code does differently after a change, and chooses the calls that show it.
//
// Start with [From], and ask it for the [Baseline.Differences] that a [Change] makes.
package compare

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// A Baseline is the state that changes are compared with. It is safe for concurrent use.
type Baseline struct {
	r       *resolve.Resolution
	views   func() []view
	filler  func() string
	chooser chooser
}

// From makes a baseline. Keep it for many changes: it resolves its other viewpoints once.
func From(r *resolve.Resolution) *Baseline {
	return &Baseline{
		r:      r,
		views:  sync.OnceValue(func() []view { return viewsOf(r) }),
		filler: sync.OnceValue(func() string { return freshFiller(r) }),
	}
}

// A Change is what to compare with the baseline. Set one of After, Removed and Added.
type Change struct {
	After   *resolve.Resolution // other files
	Removed *resolve.Rule       // the same files, less one rule
	Added   *resolve.Rule       // the same files, with a drafted rule

	// From picks the viewpoints that matter to the caller. Nil means all.
	From func(Viewpoint) bool
	// IsBrief is for a summary. Once many allow rules are shown to be gone, no more of those are tried, and a
	// difference of the kind MoreLost says so. Whatever may loosen is still tried.
	IsBrief bool
	// IsForReview prefers the worst that a rule allows to an everyday call, and the starting mode to any other.
	IsForReview bool
	// Only is the situation of a run whose mode nobody can switch, or nil. Other modes are then tried only for a
	// rule that shows no effect in it.
	Only *resolve.Situation
}

// Differences returns what Claude Code does differently after a change, nearest viewpoint first.
// It looks from every viewpoint that reads a changed file, and in each it tries every mode.
// The work is done as the differences are asked for, so a caller that needs only one can stop there.
func (b *Baseline) Differences(change Change) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		c := &comparison{Change: change, chooser: &b.chooser, lost: map[*settings.Entry]bool{}}
		if change.After == nil {
			c.filler = b.filler()
		} else {
			c.filler = freshFiller(b.r, change.After)
			c.viewsAfter = viewsOf(change.After)
		}
		for _, was := range b.views() {
			if change.From != nil && !change.From(was.from) {
				continue
			}
			both := sides{from: was.from, before: was.Resolution, filler: c.filler, only: change.Only}
			// From home no project is in sight, and from a subfolder the team's file is not.
			both.lacksProjectFiles = was.from == GitRoot || was.from == OtherProject && b.r.Stack.Project == b.r.Stack.Home
			for difference := range c.differencesOf(both) {
				difference.From = was.from
				if !yield(difference) {
					return
				}
			}
		}
	}
}

// First returns the nearest difference that a change makes, or nil.
func (b *Baseline) First(change Change) *Difference {
	for difference := range b.Differences(change) {
		return &difference
	}
	return nil
}

// A comparison is what one run of Differences keeps from viewpoint to viewpoint.
type comparison struct {
	Change
	filler     string
	chooser    *chooser
	viewsAfter []view
	lost       map[*settings.Entry]bool // the allow rules whose loss has been shown
	given      int                      // how many differences the caller has had
}

// differencesOf makes the change on one viewpoint's side before, and yields what differs.
func (c *comparison) differencesOf(both sides) iter.Seq[Difference] {
	changed := c.apply(&both)
	return func(yield func(Difference) bool) {
		give := func(differences []Difference) bool {
			for _, difference := range differences {
				if !yield(c.forCaller(both, difference)) {
					return false
				}
			}
			return true
		}
		if both.after == nil {
			return
		}
		ofFiles := c.After != nil
		if ofFiles && !give(slices.Concat(both.ofSettings(), both.ofExtensions())) {
			return
		}
		if c.compareRules(both, changed, give) && ofFiles {
			give(both.ofDirectories())
		}
	}
}

// apply sets the side after, and returns the rules that differ. That side stays nil if the viewpoint sees no change.
func (c *comparison) apply(both *sides) []changedRule {
	before := both.before
	if c.After != nil {
		at := slices.IndexFunc(c.viewsAfter, func(is view) bool { return is.from == both.from })
		if at < 0 || both.from.seesNoChange(before, c.viewsAfter[at].Resolution) {
			return nil
		}
		both.after = c.viewsAfter[at].Resolution
		return changedRules(before, both.after)
	}
	of := cmp.Or(c.Removed, c.Added)
	there := counterpartOf(before, of.File)
	// A file that is yet to be made is known to be read only here.
	if there == nil || !there.Present() && (of.File.Present() || both.from != Here) {
		return nil
	}
	if c.Removed != nil {
		both.after = before.Without(func(other *resolve.Rule) bool { return other.Entry == of.Entry })
		return []changedRule{{Rule: of}}
	}
	added := *of
	added.File = there
	added.Status = before.StatusOnceAdded(there, of.List)
	if isListed(before, &added) {
		return nil
	}
	both.after = before.Adding(of.List, []*resolve.Rule{&added})
	return []changedRule{{Rule: &added, gained: true}}
}

// isListed reports whether a draft's own list holds its very text, where the order cannot matter.
func isListed(r *resolve.Resolution, draft *resolve.Rule) bool {
	isSame := func(other *resolve.Rule) bool { return other.File == draft.File && other.Text == draft.Text }
	return (draft.Form != rule.Path || r.Exceptions(draft.List) == nil) && r.MatchingAll(draft, draft.List, isSame) != nil
}

// compareRules reports false if give does.
func (c *comparison) compareRules(both sides, changed []changedRule, give func([]Difference) bool) bool {
	// A batch is small enough to stop soon after the first difference, and large enough to repay its threads.
	const batchSize = 512
	const mostLost = 300
	isCutShort := false
	for batch := range slices.Chunk(changed, batchSize) {
		if c.IsBrief && len(c.lost) >= mostLost {
			whole := len(batch)
			batch = slices.DeleteFunc(batch, func(each changedRule) bool { return each.isLostAllow() && !c.lost[each.Entry] })
			isCutShort = isCutShort || len(batch) < whole
		}
		differences := both.ofRules(batch)
		for _, difference := range differences {
			if difference.Rule != nil && (changedRule{Rule: difference.Rule, gained: difference.Gained}).isLostAllow() {
				c.lost[difference.Rule.Entry] = true
			}
		}
		if !give(differences) {
			return false
		}
	}
	return !isCutShort || give([]Difference{{Kind: MoreLost}})
}
