package fixes

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/fixes/edit"
	"permtui/fixes/store"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/resolve"
)

// A Plan is a set of changes to files, held in memory. After the first error
// every edit does nothing, so a fix need not check each step.
type Plan struct {
	Titles  []string
	Notes   []string // what the user must do or know afterwards
	Before  *resolve.Resolution
	Changes []Change // in the order of writing: the destination of a move comes first
	Err     error

	stack  *layers.Stack
	latest *resolve.Resolution // of stack, or of an earlier one
	undoes *store.Run
}

// A Change is one file before and after.
type Change struct{ Old, New *layers.File }

// ErrNeedsConsent says that a plan writes, or depends on, a file that has not been read.
var ErrNeedsConsent = errors.New("this needs your own settings, outside the repository")

// NewPlan starts an empty plan.
func NewPlan(r *resolve.Resolution) *Plan { return &Plan{Before: r, stack: r.Stack, latest: r} }

// Clone returns a plan that can be taken further without changing p.
func (p *Plan) Clone() *Plan {
	clone := *p
	clone.Titles, clone.Notes, clone.Changes = slices.Clone(p.Titles), slices.Clone(p.Notes), slices.Clone(p.Changes)
	return &clone
}

// After resolves the stack as the plan leaves it.
func (p *Plan) After() *resolve.Resolution {
	if p.latest.Stack != p.stack {
		p.latest = p.latest.Again(p.stack)
	}
	return p.latest
}

// Do runs one titled edit. The edit's findings and rules must come from p.After().
func (p *Plan) Do(title string, edit func(*Plan)) *Plan {
	if edit(p); !slices.Contains(p.Titles, title) {
		p.Titles = append(p.Titles, title)
	}
	return p
}

// Title names the plan in the journal.
func (p *Plan) Title() string { return strings.Join(p.Titles, "; ") }

func (p *Plan) note(text string) {
	if !slices.Contains(p.Notes, text) {
		p.Notes = append(p.Notes, text)
	}
}

func (p *Plan) fail(err error) { p.Err = cmp.Or(p.Err, err) }

// current returns f as the plan has left it so far.
func (p *Plan) current(f *layers.File) *layers.File {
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

func (p *Plan) file(layer layers.Layer) *layers.File { return p.current(p.stack.File(layer)) }

// refusal says why f must not be written. It judges the real path.
func (p *Plan) refusal(f *layers.File) error {
	var why string
	switch {
	case f.Layer == layers.Flags:
		why = "it comes from the launch flags"
	case f.Layer == layers.Managed || layers.Within(f.Real, p.stack.Disk.Resolve(p.stack.PolicyDir)) ||
		slices.ContainsFunc(p.stack.FilesOf(layers.Managed), func(policy *layers.File) bool { return policy.Real == f.Real }):
		why = "it is managed policy, which only an administrator changes"
	case path.Base(f.Real) == ".claude.json":
		why = "that file holds trust, which permtui never writes"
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
	return fmt.Errorf("cannot change %s: %s", p.stack.NameOf(f), why)
}

// setText replaces a file's text.
func (p *Plan) setText(f *layers.File, text string) {
	f = p.current(f)
	if p.fail(p.refusal(f)); p.Err != nil || text == f.Source() {
		return
	}
	if why := p.stack.Disk.WhyUnwritable(f.Real); why != "" {
		p.fail(fmt.Errorf("cannot change %s: %s", p.stack.NameOf(f), why))
		return
	}
	changed := f.WithSource(text)
	if f.State != layers.Rejected && changed.State == layers.Rejected {
		p.fail(fmt.Errorf("cannot change %s: Claude Code would then reject it for %s", p.stack.NameOf(f), changed.Faults[0].Cause))
		return
	}
	if f.Layer == layers.Local && !f.Present() {
		p.keepOutOfGit()
	}
	p.stack = p.stack.With(changed)
	if at := slices.IndexFunc(p.Changes, func(c Change) bool { return c.New == f }); at >= 0 {
		p.Changes[at].New = changed
	} else {
		p.Changes = append(p.Changes, Change{f, changed})
	}
}

func (p *Plan) keepOutOfGit() {
	if exclude := p.stack.GitExclude; exclude != nil {
		text := exclude.Source()
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		p.setText(exclude, text+layers.ExcludeLocal+"\n")
	}
}

// edit changes a file as JSON.
func (p *Plan) edit(f *layers.File, change func(*edit.Doc) error) {
	f = p.current(f)
	if p.fail(p.refusal(f)); p.Err != nil {
		return
	}
	doc, err := edit.Open(f.Source(), f.Format.Dialect())
	if err == nil {
		opened := doc.Text
		if err = change(doc); doc.Text == opened && err == nil {
			return
		}
	}
	if err != nil {
		p.fail(fmt.Errorf("cannot change %s: %w", p.stack.NameOf(f), err))
		return
	}
	p.setText(f, doc.Text)
}

func (p *Plan) set(f *layers.File, key []string, raw string) {
	p.edit(f, func(doc *edit.Doc) error { return doc.Set(key, raw) })
}

func (p *Plan) delete(f *layers.File, key []string) {
	p.edit(f, func(doc *edit.Doc) error {
		doc.Delete(key)
		return nil
	})
}

func quoteAll(texts []string) []string {
	raws := make([]string, len(texts))
	for i, text := range texts {
		raws[i] = jsondoc.Quote(text)
	}
	return raws
}

// add appends those of texts that the list at key lacks.
func (p *Plan) add(f *layers.File, key []string, texts ...string) {
	p.edit(f, func(doc *edit.Doc) error {
		have := map[string]bool{}
		for _, item := range jsondoc.Items(doc.Get(key...)) {
			have[item.Str] = true
		}
		return doc.Append(key, quoteAll(fresh(texts, have))...)
	})
}

// fresh returns the texts that are not in have, and adds them to it.
func fresh(texts []string, have map[string]bool) (added []string) {
	for _, text := range texts {
		if !have[text] {
			added, have[text] = append(added, text), true
		}
	}
	return added
}

// Writes lists the very bytes that the preview shows, for package store.
func (p *Plan) Writes() (writes []store.Write) {
	for _, change := range p.Changes {
		old := store.Content{Present: change.Old.Present(), Bytes: change.Old.Bytes()}
		if updated := (store.Content{Present: true, Bytes: change.New.Bytes()}); updated != old {
			writes = append(writes, store.Write{Path: change.Old.Real, Host: change.Old.Scope != layers.InRepository, Old: old, New: updated})
		}
	}
	return writes
}

// Write carries the plan out, all or nothing.
func (p *Plan) Write(s *store.Store) error {
	switch {
	case p.Err != nil:
		return p.Err
	case p.undoes != nil:
		return s.Undo(p.undoes)
	}
	return s.Apply(p.Title(), p.Writes())
}

// ChangesRules reports whether any list of rules differs afterwards.
func (p *Plan) ChangesRules() bool {
	return slices.ContainsFunc(p.Changes, func(c Change) bool {
		return c.Old.State != c.New.State && c.New.RuleCount()+c.Old.RuleCount() > 0 || !slices.EqualFunc(c.Old.Rules[:], c.New.Rules[:], func(a, b []layers.Entry) bool {
			return slices.EqualFunc(a, b, func(x, y layers.Entry) bool { return x.Text == y.Text })
		})
	})
}
