package plan

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/fixes/store"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
)

// Undo shows what reverting a run's writes would do. It refuses over later edits.
func Undo(r *resolve.Resolution, s *store.Store, run *store.Run) *Plan {
	p := New(r)
	p.Titles = strings.Split(redact.Show(run.Title), titleJoint)
	p.undoes = run
	writes, err := s.Writes(run)
	p.Fail(err)
	if !r.Stack.Consent.Settings && slices.ContainsFunc(writes, func(w store.Write) bool { return w.Host }) {
		p.Fail(ErrNeedsConsent)
	}
	if p.Err != nil {
		return p
	}
	writes = store.Reversed(writes)
	if changed, later := errors.AsType[*store.ChangedError](s.Verify(writes)); later {
		p.Fail(fmt.Errorf("%s has been edited since, and undoing would lose that; the old copies are in %s",
			r.Stack.Short(changed.Path), r.Stack.Tilde(run.Dir())))
		return p
	}
	known := r.Stack.EditableFiles()
	for _, write := range writes {
		f := &layers.File{Path: write.Path, Real: write.Path, Format: layers.EditorJSON}
		if at := slices.IndexFunc(known, func(f *layers.File) bool { return f.Real == write.Path }); at >= 0 {
			f = known[at]
		} else if path.Ext(write.Path) == "" {
			f.Format = layers.PlainText
		}
		restored := f.WithBytes(write.New.Bytes)
		if !write.New.Present {
			restored = f.Gone()
		}
		p.Changes = append(p.Changes, Change{f.WithBytes(write.Old.Bytes), restored})
		p.stack = p.stack.With(restored)
	}
	return p
}
