package plan

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/fixes/edit"
	"permtui/fixes/store"
	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/git"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/resolve"
)

// Undo plans taking back a run's own changes. It keeps those that were made later.
func Undo(r *resolve.Resolution, s *store.Store, run *store.Run) *Plan {
	p := New(r)
	p.Titles = redact.Split(run.Shown(), titleJoint)
	p.undoes = run
	p.Conflicts = map[string]redact.Text{}
	writes, err := s.Pending(run)
	p.Fail(err)
	if !r.Stack.Consent.Settings && slices.ContainsFunc(writes, func(w store.Write) bool { return w.Host }) {
		p.Fail(ErrNeedsConsent)
	}
	if p.Err != nil {
		return p
	}
	keepsLocalFile := false
	for _, write := range slices.Backward(writes) {
		keepsLine := keepsLocalFile && strings.HasSuffix(write.Path, "/info/exclude")
		if keepsLine && !strings.Contains(write.Old.Bytes, git.ExcludeLocal) { // it keeps that file out of git
			kept, _, _ := strings.Cut(write.New.Bytes, git.ExcludeLocal+"\n")
			write.Old = store.Content{Present: true, Bytes: kept + git.ExcludeLocal + "\n"}
		}
		now, err := s.Read(write.Path)
		if err != nil {
			p.conflict(write, "cannot be read as a plain file")
			continue
		}
		restored := p.takeBack(write, now)
		keepsLocalFile = keepsLocalFile || !write.Old.Present && restored.Present() && restored.Layer == layers.Local
	}
	p.Lead = p.conflictAdvice()
	switch {
	case p.Changes != nil:
	case p.Lead != nil:
		p.Fail(fmt.Errorf("nothing was undone: %s", redact.Join(p.Lead, " ")))
	default:
		p.Lead = []redact.Text{"No file needs to change. This only takes the change off the list of what can be undone."}
	}
	return p
}

// takeBack plans the undo of one write, and returns the file as that leaves it.
func (p *Plan) takeBack(write store.Write, now store.Content) *layers.File {
	f := p.fileOf(write)
	holding := func(content store.Content) *layers.File {
		if !content.Present {
			return f.Gone()
		}
		return f.WithBytes(content.Bytes)
	}
	current := holding(now)
	restored := current
	switch {
	case now == write.New:
		restored = holding(write.Old)
	case now == write.Old:
	case !now.Present:
		p.conflict(write, "has been deleted since")
	case f.Format == layers.PlainText || f.Format == layers.Markdown:
		text, isReverted := edit.RevertLines(holding(write.Old).Source(), holding(write.New).Source(), current.Source())
		if !isReverted {
			p.conflict(write, "has been edited since, in the same line")
		}
		restored = current.WithSource(text)
	default:
		restored = p.revertJSON(write, holding(write.Old), holding(write.New), current)
	}
	if restored.Present() != current.Present() || restored.Bytes() != current.Bytes() {
		p.Changes = append(p.Changes, Change{current, restored})
		p.stack = p.stack.With(restored)
	}
	return restored
}

// fileOf finds what kind of file a write was made to.
func (p *Plan) fileOf(write store.Write) *layers.File {
	for _, f := range p.Before.Stack.EditableFiles() {
		if f.Real == write.Path {
			return f
		}
	}
	f := &layers.File{Path: write.Path, Real: write.Path, Format: layers.EditorJSON}
	if path.Ext(write.Path) != ".json" {
		f.Format = layers.PlainText
	}
	return f
}

func (p *Plan) revertJSON(write store.Write, old, written, current *layers.File) *layers.File {
	oldText := old.Source()
	if !old.Present() && old.Format == layers.ExpectationsJSON { // later expectations need the version too
		oldText = fmt.Sprintf(`{%q: %s}`, expectation.KeyVersion, written.Document().Get(expectation.KeyVersion).Raw)
	}
	dialect := current.Format.Dialect()
	oldDoc, err := edit.Open(oldText, dialect)
	if err != nil {
		_, repaired := jsondoc.Diagnose(oldText)
		oldDoc, _ = edit.Open(repaired, dialect)
		p.noteRepair(current)
	}
	writtenDoc, writtenErr := edit.Open(written.Source(), dialect)
	doc, laterErr := edit.Open(current.Source(), dialect)
	if oldDoc == nil || writtenErr != nil || laterErr != nil {
		p.conflict(write, "has been edited since, and does not parse")
		return current
	}
	if keys := doc.Revert(oldDoc, writtenDoc); keys != nil {
		p.conflict(write, "has been given another value for "+redact.Show(strings.Join(keys, " and "))+" since")
	}
	return p.keepRepairs(current, doc)
}

// keepRepairs leaves out of an undo the wrong values that would switch the file off, and later edits with it.
func (p *Plan) keepRepairs(current *layers.File, undone *edit.Doc) *layers.File {
	restored := current.WithSource(undone.Text)
	if restored.State != layers.Rejected || current.State == layers.Rejected {
		return restored
	}
	for _, fault := range restored.Faults {
		if fault.Key == nil {
			continue
		}
		p.noteRepair(current)
		if repaired := jsondoc.Find(current.Document(), fault.Key...); repaired.Exists() {
			p.Fail(undone.Set(fault.Key, repaired.Raw))
		} else {
			undone.Delete(fault.Key)
		}
	}
	return current.WithSource(undone.Text)
}

func (p *Plan) noteRepair(f *layers.File) {
	p.Note("The repair of " + p.stack.NameOf(f) + " stays, or Claude Code would ignore your later edits.")
}

func (p *Plan) conflict(write store.Write, what redact.Text) {
	p.Conflicts[write.Path] = p.stack.Short(write.Path) + " " + what + "."
}

// conflictAdvice says what an undo leaves as it is, and how to go on. It is empty if there is no conflict.
func (p *Plan) conflictAdvice() []redact.Text {
	if len(p.Conflicts) == 0 {
		return nil
	}
	return []redact.Text{
		redact.Join(slices.Sorted(maps.Values(p.Conflicts)), " ") + " That edit stays.",
		"To undo this part too, take the edit back and undo again. The old copies are in " +
			p.stack.Tilde(p.undoes.Dir()) + ". To go on to earlier changes instead, run permtui undo --skip.",
	}
}
