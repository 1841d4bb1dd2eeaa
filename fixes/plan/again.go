package plan

import (
	"errors"
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
)

// ErrGone says that what a change was aimed at is no longer in the files.
var ErrGone = errors.New("that is no longer there, because the files have changed")

// Again returns the file that is now where one from an earlier look was.
func (p *Plan) Again(earlier *layers.File) *layers.File {
	for _, f := range p.stack.Files {
		if f.Path == earlier.Path && f.Layer == earlier.Layer {
			return f
		}
	}
	p.Fail(ErrGone)
	return earlier
}

// FindAgain returns the rules that are now where those from an earlier look were, and whether all are.
func (p *Plan) FindAgain(earlier []*resolve.Rule) (found []*resolve.Rule, all bool) {
	type identity struct {
		path, text string
		list       settings.List
	}
	// Of equal rules, the one in the same place is meant, if it is still there.
	candidates := map[identity][]*resolve.Rule{}
	for _, r := range slices.Concat(p.After().Rules[:]...) {
		key := identity{r.File.Path, r.Text, r.List}
		candidates[key] = append(candidates[key], r)
	}
	for _, r := range earlier {
		if equal := candidates[identity{r.File.Path, r.Text, r.List}]; equal != nil {
			at, _ := slices.BinarySearchFunc(equal, r.Index,
				func(other *resolve.Rule, index int) int { return other.Index - index })
			found = append(found, equal[min(at, len(equal)-1)])
		}
	}
	return found, len(found) == len(earlier)
}

// SameRules is FindAgain for a caller that cannot go on without every rule. It leaves alone those whose file is as it
// was, and those of other projects, since a write checks that their files have not changed.
func (p *Plan) SameRules(earlier []*resolve.Rule) []*resolve.Rule {
	var same, moved []*resolve.Rule
	for _, r := range earlier {
		isReread := func(f *layers.File) bool { return f != r.File && f.Path == r.File.Path && f.Layer == r.File.Layer }
		if slices.ContainsFunc(p.Before.Stack.Files, isReread) {
			moved = append(moved, r)
		} else {
			same = append(same, r)
		}
	}
	found, all := p.FindAgain(moved)
	if !all {
		p.Fail(ErrGone)
	}
	return append(same, found...)
}
