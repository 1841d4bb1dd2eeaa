package resolve

import (
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// A Trial is [Compare] for one rule at a time, with no file to edit. Checks test their claims with it.
// It is for one goroutine.
type Trial struct {
	*Resolution
	removed map[*settings.Entry]bool
	tried   *settings.Entry // left out of the after side
	sides   []contrast
}

// NewTrial starts a trial with every rule in place.
func (r *Resolution) NewTrial() *Trial {
	return &Trial{Resolution: r, removed: map[*settings.Entry]bool{}}
}

// Remove takes a rule away for the rest of the trial.
func (t *Trial) Remove(of *Rule) { t.removed[of.Entry] = true }

// Removed reports whether Remove has taken a rule away.
func (t *Trial) Removed(of *Rule) bool { return t.removed[of.Entry] }

// IfRemoved returns the nearest difference that removing a rule would make, or nil.
func (t *Trial) IfRemoved(of *Rule) *Difference {
	t.tried = of.Entry
	defer func() { t.tried = nil }()
	for _, sides := range t.readersOf(of.File) {
		if differences := sides.ofRule(changedRule{Rule: of}); differences != nil {
			return &differences[0]
		}
	}
	return nil
}

// IfAdded returns the differences that adding a drafted rule would make. They are those of the nearest
// viewpoint that has any, unless the rule also loosens from a further one.
func (t *Trial) IfAdded(draft *Rule) []Difference {
	if t.isListed(draft) {
		return nil
	}
	var nearest []Difference
	for _, sides := range t.readersOf(draft.File) {
		added := *draft
		added.File = sides.before.counterpartOf(draft.File)
		added.Status = sides.before.statusOnceAdded(added.File, draft.List)
		sides.after = sides.before.Adding(draft.List, []*Rule{&added})
		changed := changedRule{Rule: &added, gained: true}
		differences := sides.ofRule(changed)
		if nearest == nil || slices.ContainsFunc(differences, func(d Difference) bool { return d.Loosens }) {
			nearest = differences
		}
		if nearest != nil && changed.seeks() != bothCalls {
			break
		}
	}
	return nearest
}

// isListed reports whether a draft's own list holds its very text, where the order cannot matter.
func (t *Trial) isListed(draft *Rule) bool {
	if draft.Form == rule.Path && t.exceptionsOf(draft.List) != nil || len(t.removed) > 0 {
		return false
	}
	listed := false
	t.offerAlike(draft, draft.List, func(other *Rule) {
		listed = listed || other.File == draft.File && other.Text == draft.Text
	})
	return listed
}

// readersOf returns the viewpoints that read a file.
func (t *Trial) readersOf(f *layers.File) []contrast {
	if t.sides == nil {
		t.openViews()
	}
	readers := make([]contrast, 0, len(t.sides))
	for _, sides := range t.sides {
		if there := sides.before.counterpartOf(f); there != nil && (there.Present() || !f.Present() && sides.from == Here) {
			readers = append(readers, sides)
		}
	}
	return readers
}

// WithoutSizeLimit judges a file that is off only for its size as if it were on, since tidying is its cure.
func (r *Resolution) WithoutSizeLimit() *Resolution {
	if !slices.ContainsFunc(r.Stack.Files, (*layers.File).OnlyTooLarge) {
		return r
	}
	return r.unlimited()
}

func (t *Trial) openViews() {
	r := t.WithoutSizeLimit()
	filler := r.filler()
	t.sides = make([]contrast, 0, len(r.views()))
	for _, seen := range r.views() {
		before := *seen.Resolution
		after := *seen.Resolution
		before.isLeftOut = t.Removed
		after.isLeftOut = func(of *Rule) bool { return of.Entry == t.tried || t.Removed(of) }
		t.sides = append(t.sides, contrast{from: seen.from, before: &before, after: &after, filler: filler})
	}
}
