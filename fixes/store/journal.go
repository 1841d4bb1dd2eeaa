package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"permtui/layers/host"
	"permtui/layers/redact"
)

// A Content is a file's bytes, or its absence.
type Content struct {
	Present bool
	Bytes   string
}

// A Write takes one file from Old to New. Path has no links in it.
type Write struct {
	Path     string
	Host     bool // it lies outside the repository
	Old, New Content
}

// A State is how far a run has come.
type State string

// The states of a run. Writing and Undoing on disk mean that a process died.
const (
	Writing State = "writing"
	Done    State = "done"
	Undoing State = "undoing"
	Undone  State = "undone"
	Dropped State = "dropped" // it was never completed
	Skipped State = "skipped" // the user keeps it, and has gone on to undo earlier ones
)

// A Run is one confirmed change to any number of files. Its run.json lies
// beside the copies N.old and N.new.
type Run struct {
	host.Versioned
	Project string    `json:"project"`
	From    string    `json:"from,omitempty"` // where permtui was started
	Title   string    `json:"title"`
	Time    time.Time `json:"time"`
	State   State     `json:"state"`
	Files   []RunFile `json:"files"`
	Begun   int       `json:"begun"` // while writing or undoing, how many writes may have been made
	// Undo lists the writes of an undo that is under way. Their copies are undo-N.old and undo-N.new.
	// Without it, an undo makes the run's own writes in reverse.
	Undo []RunFile `json:"undo,omitempty"`
	// Conflicts are the files that an undo has left to be undone later. The others are done with.
	Conflicts []string `json:"conflicts,omitempty"`
	// UndoLeaves takes the place of Conflicts once the undo that is under way has ended.
	UndoLeaves []string `json:"undoLeaves,omitempty"`

	dir string
}

// Shown is the title. That was masked before it was stored, and a second mask would hide some of its own words.
func (r *Run) Shown() redact.Text { return redact.Verbatim(r.Title) }

// Dir is the folder that holds the run's copies.
func (r *Run) Dir() string { return r.dir }

// A RunFile is one file of a run.
type RunFile struct {
	Path    string   `json:"path"`
	Host    bool     `json:"host"`
	Existed bool     `json:"existed"`
	Removed bool     `json:"removed,omitempty"`
	Folders []string `json:"folders,omitempty"` // made for it, deepest first
}

// A ChangedError says that a file no longer holds the bytes that the user saw.
type ChangedError struct{ Path string }

func (e *ChangedError) Error() string {
	return string(redact.Show(e.Path) + " has changed in the meantime")
}

// ErrUnfinished marks a failure after which some files are changed. With any other, none is.
var ErrUnfinished = errors.New("the change is unfinished. Run permtui fix to complete it or take it back")

func (s *Store) journal() string { return path.Join(s.dir, "journal") }

func (s *Store) locked(work func() error) error {
	err := os.MkdirAll(s.disk(s.dir), 0o700)
	if err != nil {
		return s.explainOwn(s.dir, err)
	}
	lock := flock.New(s.disk(path.Join(s.dir, "lock")))
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if held, err := lock.TryLockContext(ctx, 2*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return errors.New("another permtui is writing, so try again in a moment")
	} else if !held {
		return s.explainOwn(s.dir, err)
	}
	defer lock.Close()
	return work()
}

func (s *Store) setState(run *Run, state State) error {
	run.State = state
	return writeRecord(s, path.Join(run.dir, "run.json"), run, durable)
}

// A series says whose copies are meant. It is the start of their names.
type series string

const (
	ofRun  series = ""
	ofUndo series = "undo-"
)

func (r *Run) copyName(of series, file int, side string) string {
	return path.Join(r.dir, string(of)+strconv.Itoa(file)+"."+side)
}

// saveCopies puts the bytes of each write into the journal.
func (s *Store) saveCopies(run *Run, of series, writes []Write) (files []RunFile, err error) {
	for i, write := range writes {
		files = append(files, RunFile{
			Path:    write.Path,
			Host:    write.Host,
			Existed: write.Old.Present,
			Removed: !write.New.Present,
			Folders: s.missingFolders(write.Path),
		})
		err = cmp.Or(
			s.writeOwn(run.copyName(of, i, "old"), write.Old.Bytes, durable),
			s.writeOwn(run.copyName(of, i, "new"), write.New.Bytes, durable),
		)
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Apply journals the writes and makes them in order, all or none.
func (s *Store) Apply(title redact.Text, writes []Write) error {
	return s.locked(func() error {
		err := s.verify(writes)
		if err != nil {
			return err
		}
		now := time.Now().UTC()
		s.prune(s.journal(), now)
		run := &Run{
			Versioned: current,
			Project:   s.project,
			From:      s.machine.Resolve(s.machine.Dir),
			Title:     string(title),
			Time:      now,
			dir:       path.Join(s.journal(), now.Format("20060102-150405.000000000")),
		}
		run.Files, err = s.saveCopies(run, ofRun, writes)
		if err != nil {
			_ = os.RemoveAll(s.disk(run.dir)) // with no record it has no effect
			return err
		}
		return s.carryOut(run, writes, Writing)
	})
}

func (s *Store) missingFolders(file string) (folders []string) {
	for dir := path.Dir(file); !s.machine.Exists(dir) && dir != "/"; dir = path.Dir(dir) {
		folders = append(folders, dir)
	}
	return folders
}

// carryOut makes the writes of a run or of its undo. If one fails, it takes back those before it.
func (s *Store) carryOut(run *Run, writes []Write, during State) error {
	success, failure := Done, Dropped
	if during == Undoing {
		success, failure = Undone, Done
	}
	uncertain := run.Begun // after a crash, this many may have been made already
	for i, write := range writes {
		run.Begun = max(run.Begun, i+1)
		err := s.setState(run, during)
		if err == nil {
			err = s.replace(run, write)
		}
		if err == nil {
			continue
		}
		if i < uncertain {
			// A later edit hides whether this file gave up its value, so the files before it must keep theirs.
			writes = writes[i:]
		}
		stuck := s.takeBack(run, writes, failure)
		if stuck != nil && i > 0 {
			return errors.Join(ErrUnfinished, err, stuck)
		}
		return err
	}
	if during == Undoing {
		run.Conflicts = run.UndoLeaves
	}
	if run.Conflicts != nil {
		success = Done
	}
	err := s.finish(run, success)
	if err != nil {
		return errors.Join(ErrUnfinished, err)
	}
	return nil
}

// takeBack reverts those writes whose files hold the new bytes, and no others.
func (s *Store) takeBack(run *Run, writes []Write, state State) error {
	for _, write := range reversed(writes) {
		if s.holds(write.Path, write.Old) {
			err := s.replace(run, write)
			if err != nil && !errors.As(err, new(*ChangedError)) {
				return err
			}
		}
	}
	return s.finish(run, state)
}

func (s *Store) finish(run *Run, state State) error {
	for _, file := range slices.Backward(run.Files) {
		for _, folder := range file.Folders {
			if state != Done {
				_ = os.Remove(s.machine.OnDisk(folder)) // it stays if anything else has moved in
			}
		}
	}
	run.Begun = 0
	run.Undo, run.UndoLeaves = nil, nil
	return s.setState(run, state)
}

// reversed returns the writes that undo writes.
func reversed(writes []Write) (undoing []Write) {
	for _, write := range slices.Backward(writes) {
		undoing = append(undoing, Write{Path: write.Path, Host: write.Host, Old: write.New, New: write.Old})
	}
	return undoing
}

// readCopies is the way back from [Store.saveCopies].
func (s *Store) readCopies(run *Run, of series, files []RunFile) (writes []Write, err error) {
	for i, file := range files {
		write := Write{Path: file.Path, Host: file.Host}
		write.Old.Present, write.New.Present = file.Existed, !file.Removed
		write.Old.Bytes, err = s.machine.ReadRegular(run.copyName(of, i, "old"))
		if err == nil {
			write.New.Bytes, err = s.machine.ReadRegular(run.copyName(of, i, "new"))
		}
		if err != nil {
			damage := fmt.Errorf("the journal in %s is damaged: %s", s.machine.OS.Spell(run.dir), host.Cause(err))
			return nil, &OwnFolderError{damage}
		}
		writes = append(writes, write)
	}
	return writes, nil
}
