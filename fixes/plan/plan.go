// Package plan changes settings in memory, and works out the diff and the effects. It writes nothing itself.
//
// Start with [New]. A plan is resolved again to show its effects, and package project takes it to disk.
package plan

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"permtui/fixes/store"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
)

// A Plan is a set of changes to files, held in memory. After the first error
// every edit does nothing, so a fix need not check each step.
type Plan struct {
	Titles  []redact.Text // of each step; in an undo, of those that it takes back
	Lead    []redact.Text // the plan's own summary, if it has one; the first sentence is the headline
	Costs   []redact.Text // what will work differently
	Notes   []redact.Text // what the user must do or know afterwards
	Before  *resolve.Resolution
	Changes []Change // in the order of writing: the destination of a move comes first
	Err     error
	// Conflicts has a sentence for each file that an undo cannot wholly take back, by its real path.
	Conflicts map[string]redact.Text

	// goals and touched are those of the step that is being made.
	goals   []Goal
	touched []*layers.Stack

	stack  *layers.Stack
	latest *resolve.Resolution // of stack, or of an earlier one
	undoes *store.Run
}

// A Change is one file before and after.
type Change struct{ Old, New *layers.File }

// ErrNeedsConsent says that a plan writes, or depends on, a file that has not been read.
var ErrNeedsConsent = errors.New("this needs your own settings, outside the repository")

// New starts an empty plan.
func New(r *resolve.Resolution) *Plan { return &Plan{Before: r, stack: r.Stack, latest: r} }

// Clone returns a plan that can be taken further without changing p.
func (p *Plan) Clone() *Plan {
	clone := *p
	clone.Titles = slices.Clone(p.Titles)
	clone.Notes = slices.Clone(p.Notes)
	clone.Changes = slices.Clone(p.Changes)
	return &clone
}

// Stack is the stack as the plan leaves it.
func (p *Plan) Stack() *layers.Stack { return p.stack }

// After resolves the stack as the plan leaves it.
func (p *Plan) After() *resolve.Resolution {
	if p.latest.Stack != p.stack {
		p.latest = p.latest.Again(p.stack)
	}
	return p.latest
}

// DifferencesFrom briefly compares an earlier resolution with p.After().
func (p *Plan) DifferencesFrom(before *resolve.Resolution) iter.Seq[compare.Difference] {
	return compare.From(before).Differences(compare.Change{After: p.After(), IsBrief: true})
}

// Do runs one titled edit, and fails the plan unless that has its stated effect.
// The edit's findings and rules must come from p.After().
func (p *Plan) Do(title redact.Text, edit func(*Plan)) *Plan {
	start := p.Clone()
	edit(p)
	if p.Err == nil {
		p.Err = p.verify(start)
	}
	p.goals, p.touched = nil, nil
	if !slices.Contains(p.Titles, title) {
		p.Titles = append(p.Titles, title)
	}
	return p
}

// Title names the plan in the journal.
func (p *Plan) Title() redact.Text { return redact.Join(p.Titles, titleJoint) }

const titleJoint = "; "

// Note adds to what the user is told afterwards.
func (p *Plan) Note(text redact.Text) {
	if !slices.Contains(p.Notes, text) {
		p.Notes = append(p.Notes, text)
	}
}

// Fail stops the plan, unless err is nil or it has failed already.
func (p *Plan) Fail(err error) { p.Err = cmp.Or(p.Err, err) }

// Current returns f as the plan has left it so far.
func (p *Plan) Current(f *layers.File) *layers.File {
	if f.State == layers.Repeated {
		return p.stack.File(f.SameAs)
	}
	for _, change := range p.Changes {
		if change.New.Path == f.Path {
			return change.New
		}
	}
	return f
}

// File returns a layer's file as the plan has left it so far.
func (p *Plan) File(layer layers.Layer) *layers.File { return p.Current(p.stack.File(layer)) }

// refusal says why f must not be written. It judges the real path.
func (p *Plan) refusal(f *layers.File) error {
	var why redact.Text
	switch {
	case f.Layer == layers.Flags && f.Path != path.Join(p.stack.Project, layers.UnattendedFile):
		why = "it comes from the launch flags"
	case p.isPolicy(f):
		why = "it holds managed settings, which only an administrator can change"
	case path.Base(f.Real) == ".claude.json":
		why = "it records which folders you trust, and permtui never changes that"
	case f.Escapes:
		why = "it is a link that leaves the repository"
	case f.State == layers.NotRead:
		return ErrNeedsConsent
	case f.Path == "":
		why = "there is no home directory"
	case f.State == layers.Unreadable:
		why = f.Faults[0].Cause
	case f.State == layers.Skipped:
		why = "the launch flags leave it out"
	case strings.Contains(f.Real, "/.git/") != strings.Contains(f.Path, "/.git/"):
		why = "it is a link into or out of git's own files"
	default:
		return nil
	}
	return p.cannotChange(f, why)
}

func (p *Plan) cannotChange(f *layers.File, why redact.Text) error {
	return fmt.Errorf("cannot change %s: %s", p.stack.NameOf(f), why)
}

func (p *Plan) isPolicy(f *layers.File) bool {
	if f.Layer == layers.Managed || host.Within(f.Real, p.stack.Disk.Resolve(p.stack.PolicyDir)) {
		return true
	}
	isSameFile := func(policy *layers.File) bool { return policy.Real == f.Real }
	return slices.ContainsFunc(p.stack.FilesOf(layers.Managed), isSameFile)
}

// SetText replaces a file's text.
func (p *Plan) SetText(f *layers.File, text string) {
	f = p.Current(f)
	p.Fail(p.refusal(f))
	if p.Err != nil || text == f.Source() {
		return
	}
	if why := p.stack.Disk.WhyUnwritable(f.Real); why != "" {
		p.Fail(p.cannotChange(f, redact.Show(why)))
		return
	}
	changed := f.WithSource(text)
	if f.State != layers.Rejected && changed.State == layers.Rejected {
		p.Fail(p.cannotChange(f, "Claude Code would then reject it for "+changed.Faults[0].Cause))
		return
	}
	if !f.Present() {
		p.tellGitOf(f)
	}
	p.stack = p.stack.With(changed)
	if at := slices.IndexFunc(p.Changes, func(c Change) bool { return c.New == f }); at >= 0 {
		p.Changes[at].New = changed
	} else {
		p.Changes = append(p.Changes, Change{f, changed})
	}
}

// Writes lists the very bytes that the preview shows, for package store.
func (p *Plan) Writes() (writes []store.Write) {
	for _, change := range p.Changes {
		old := store.Content{Present: change.Old.Present(), Bytes: change.Old.Bytes()}
		if updated := (store.Content{Present: change.New.Present(), Bytes: change.New.Bytes()}); updated != old {
			writes = append(writes,
				store.Write{Path: change.Old.Real, Host: change.Old.Scope != host.InRepository, Old: old, New: updated})
		}
	}
	return writes
}

// Undoes is the run that the plan takes back, or nil.
func (p *Plan) Undoes() *store.Run { return p.undoes }

// ChangesRules reports whether any list of rules differs afterwards.
func (p *Plan) ChangesRules() bool { return slices.ContainsFunc(p.Changes, Change.changesRules) }

func (c Change) changesRules() bool {
	if c.Old.State != c.New.State && c.New.RuleCount()+c.Old.RuleCount() > 0 {
		return true
	}
	sameText := func(a, b settings.Entry) bool { return a.Text == b.Text }
	return slices.ContainsFunc(settings.Lists[:], func(list settings.List) bool {
		return !slices.EqualFunc(c.Old.Rules[list], c.New.Rules[list], sameText)
	})
}

// Editable reports whether changes to f's rules and values are offered at all: policy and flags are not the user's
// files to edit, and the others hold no settings.
func Editable(f *layers.File) bool {
	others := []layers.Format{layers.Markdown, layers.PluginJSON, layers.ServersJSON, layers.ExpectationsJSON}
	return Owned(f) && !slices.Contains(others, f.Format)
}

// Owned reports whether f is the user's or the team's.
func Owned(f *layers.File) bool { return f.Layer != layers.Managed && f.Layer != layers.Flags }
