// Package review judges a change to a repository by its effect: what Claude can do afterwards that it could not
// before. It looks at the repository's files alone, as if the folder were trusted.
//
// Start with [Between]. Package compare judges the settings. This package finds the projects, the lines and the
// order, and names what has changed that nobody judges: code, unknown keys and imports.
package review

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/snapshot"
)

// A Review is the effect of one change.
type Review struct {
	Base, Head string // as the user knows them
	// Root is the folder from which files are named.
	Root string
	// IsEmpty says that neither side has any file for Claude Code.
	IsEmpty bool
	// Stack is that of the top folder afterwards.
	Stack   *layers.Stack
	Changes []*Change // by verdict, and the worst at the top
	Reach   []ReachChange
}

// With returns the changes that have one verdict.
func (r *Review) With(verdict Verdict) []*Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c *Change) bool { return c.Verdict != verdict })
}

// Has reports whether any change has a verdict.
func (r *Review) Has(verdict Verdict) bool { return len(r.With(verdict)) > 0 }

// Between compares what the user names: revisions or folders. With one name the other side is the working tree,
// and with none the first is HEAD.
func Between(source project.Source, names ...string) (*Review, error) {
	opened := &opener{Source: source}
	review, err := opened.review(names)
	if err = cmp.Or(opened.close(), err); err != nil {
		return nil, err
	}
	return review, nil
}

func (o *opener) review(names []string) (*Review, error) {
	base, head, err := o.snapshots(names)
	if err != nil {
		return nil, err
	}
	both := &comparison{opener: o, base: base, head: head, moves: base.MovesTo(head)}
	dirs := slices.Compact(slices.Sorted(slices.Values(slices.Concat(base.Projects(), head.Projects()))))
	review := &Review{Base: base.Name, Head: head.Name, Root: o.root, IsEmpty: len(dirs) == 0}
	// Nobody can start Claude Code in a folder that is gone.
	nested := slices.DeleteFunc(dirs, func(dir string) bool { return dir == "." || !head.Has(dir) })
	for _, dir := range append([]string{"."}, nested...) {
		if err := review.addProject(both, dir); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(review.Changes, func(a, b *Change) int {
		return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), b.gravity-a.gravity)
	})
	slices.SortStableFunc(review.Reach, func(a, b ReachChange) int { return cmp.Compare(a.After, b.After) })
	return review, nil
}

// A comparison is the whole repository before and after.
type comparison struct {
	*opener
	base, head *snapshot.Snapshot
	moves      []snapshot.Move
}

// addProject takes a folder that is named from the top.
func (r *Review) addProject(both *comparison, dir string) error {
	base, moves := both.base, both.moves
	if move, isMoved := movedProject(dir, moves, base, both.head); isMoved {
		base = base.Moved(move)
		moves = base.MovesTo(both.head)
	}
	s, err := both.sidesOf(base, dir)
	if err != nil {
		return err
	}
	changes := s.ofMoves(moves)
	// A renamed skill is compared with what it was.
	if renamings := s.renamings(); renamings != nil {
		changes = append(changes, s.ofRenamings(renamings)...)
		if s, err = both.sidesOf(base.Moved(s.movesOf(renamings)...), dir); err != nil {
			return err
		}
	}
	changes = slices.Concat(s.ofBrokenFiles(), s.ofDifferences(), changes)
	settingsDiffer := len(changes) > 0
	changes = slices.Concat(changes, s.ofCode(), s.ofKeys(), s.ofImports())
	switch {
	case isTestData(dir):
		changes = slices.DeleteFunc(changes, func(c *Change) bool { return !isInSkill(c) })
	case settingsDiffer:
		r.Reach = append(r.Reach, s.reachChanges()...)
	}
	r.Changes = append(r.Changes, changes...)
	if dir == "." {
		r.Stack = s.after.Stack
		r.Changes = append(r.Changes, s.ofLaunches()...)
		r.IsEmpty = r.IsEmpty && r.Stack.Sites == nil
	}
	return nil
}

func (both *comparison) sidesOf(base *snapshot.Snapshot, dir string) (*sides, error) {
	var before *side
	var beforeErr error
	var loading sync.WaitGroup
	loading.Go(func() { before, beforeErr = both.load(base, path.Join(both.top, dir)) })
	after, err := both.load(both.head, path.Join(both.top, dir))
	loading.Wait()
	if err = cmp.Or(beforeErr, err); err != nil {
		return nil, err
	}
	return newSides(before, after, both.top), nil
}

// load reads one project of a snapshot. A folder that is not there has no settings.
func (o *opener) load(from *snapshot.Snapshot, dir string) (*side, error) {
	request := layers.Request{Project: dir, Release: o.Request.Release, IsCommitted: true}
	stack, err := layers.Load(from.Machine(o.Machine, o.top, dir), request)
	if err != nil {
		return nil, err
	}
	stack.UserNames = o.Machine.UserNames()
	return newSide(o.ResolveStack(stack.RepositoryAlone()), from), nil
}
