package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"time"

	"permtui/layers/host"
	"permtui/layers/redact"
)

// allRuns lists every project's runs, newest first. One with no readable record never began, or is a newer permtui's.
func (s *Store) allRuns() (runs []*Run) {
	entries, _ := os.ReadDir(s.disk(s.journal()))
	for _, entry := range slices.Backward(entries) {
		run := &Run{dir: path.Join(s.journal(), entry.Name())}
		if host.ReadOwn(s.machine, path.Join(run.dir, "run.json"), run) == nil && run.State != "" {
			runs = append(runs, run)
		}
	}
	return runs
}

// Runs lists the runs that can be undone, newest first: those made anywhere in this project's repository.
func (s *Store) Runs() ([]*Run, error) {
	_, err := os.ReadDir(s.disk(s.journal()))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &OwnFolderError{fmt.Errorf("cannot read %s: %s", s.machine.OS.Spell(s.journal()), host.Cause(err))}
	}
	return slices.DeleteFunc(s.allRuns(), func(run *Run) bool {
		return run.State != Done || !s.concerns(run)
	}), nil
}

// Pending returns the writes of a run that have not been undone.
func (s *Store) Pending(run *Run) ([]Write, error) {
	writes, err := s.readCopies(run, ofRun, run.Files)
	isUndone := func(write Write) bool { return run.Conflicts != nil && !slices.Contains(run.Conflicts, write.Path) }
	return slices.DeleteFunc(writes, isUndone), err
}

// Undo makes the writes that take a run back, all or none. The run stays in the list for the files in conflicts.
func (s *Store) Undo(run *Run, writes []Write, conflicts []string) error {
	return s.locked(func() error {
		err := s.verify(writes)
		if err == nil {
			run.Undo, err = s.saveCopies(run, ofUndo, writes)
		}
		if err != nil {
			return err
		}
		run.UndoLeaves = conflicts
		return s.carryOut(run, writes, Undoing)
	})
}

// Skip takes a run off the list, and leaves its files as they are.
func (s *Store) Skip(run *Run) error {
	return s.locked(func() error { return s.setState(run, Skipped) })
}

// unfinishedWrites returns the writes that a crash cut short.
func (s *Store) unfinishedWrites(run *Run) ([]Write, error) {
	if run.Undo != nil {
		return s.readCopies(run, ofUndo, run.Undo)
	}
	writes, err := s.Pending(run)
	if run.State == Undoing {
		writes = reversed(writes)
	}
	return writes, err
}

// Recover completes each run that a crash cut short, or reverts what it safely can
// if one of its files has changed since. It returns a sentence for each.
func (s *Store) Recover(consent host.Consent) (outcomes []redact.Text, err error) {
	s.prune(s.journal(), time.Now())
	unfinished := func() []*Run {
		return slices.DeleteFunc(s.allRuns(), func(run *Run) bool { return run.State != Writing && run.State != Undoing })
	}
	if len(unfinished()) == 0 {
		return nil, nil
	}
	err = s.locked(func() error {
		for _, run := range unfinished() { // again: until the lock was ours, its writer may have been alive
			if !consent.Settings && slices.ContainsFunc(run.Files, func(file RunFile) bool { return file.Host }) {
				outcomes = append(outcomes,
					"Add --host to finish an interrupted change to your own settings: "+run.Shown())
				continue
			}
			writes, err := s.unfinishedWrites(run)
			if err != nil {
				outcomes = append(outcomes, "An interrupted change cannot be finished: "+redact.Show(err.Error()))
				continue
			}
			what := redact.Text("change")
			if run.State == Undoing {
				what = "undo"
			}
			outcome := redact.Text("Completed an interrupted ")
			err = s.carryOut(run, writes, run.State)
			if errors.As(err, new(*ChangedError)) {
				outcome = "A later edit stopped an interrupted "
			} else if err != nil {
				return err
			}
			outcomes = append(outcomes, outcome+what+": "+run.Shown())
		}
		return nil
	})
	return outcomes, err
}

// concerns reports whether a run was made for this repository or from this folder, or changed this project's files.
func (s *Store) concerns(run *Run) bool {
	isHere := func(file RunFile) bool { return !file.Host && path.Dir(file.Path) == s.project+"/.claude" }
	return s.machine.BelongsTo(run.Project, s.project) || run.From == s.project || slices.ContainsFunc(run.Files, isHere)
}
