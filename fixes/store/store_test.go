package store_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"permtui/fixes/store"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
)

const (
	ownFolder = Home + "/.local/state/permtui"
	moved     = "the value that moves"
)

func present(bytes string) store.Content { return store.Content{Present: true, Bytes: bytes} }

// move takes a value from the local file to the user's, which it may have to create.
func move(userExists bool) []store.Write {
	destination := store.Write{Path: User, Host: true, New: present("user: " + moved)}
	if userExists {
		destination.Old = present("user")
	}
	return []store.Write{destination, {Path: Local, Old: present("local: " + moved), New: present("local")}}
}

func worldFor(t *testing.T, writes []store.Write) *World {
	w := With(t, nil)
	for _, write := range writes {
		if write.Old.Present {
			w.Write(write.Path, write.Old.Bytes)
		}
	}
	return w
}

func open(t *testing.T, w *World) *store.Store {
	s, err := store.Open(w.Machine, Project)
	Must(t, err)
	return s
}

// TestMain doubles as the process that gets killed: ROOT STEP USER-EXISTS UNDO.
func TestMain(m *testing.M) {
	if len(os.Args) != 6 || os.Args[1] != "--die" {
		m.Run()
		return
	}
	machine, _ := host.NewMachine(host.Linux, os.Args[2], Project,
		func(name string) string { return map[string]string{"HOME": Home}[name] })
	s, _ := store.Open(machine, Project)
	steps, _ := strconv.Atoi(os.Args[3])
	s.AfterStep = func() {
		steps--
		if steps < 0 {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}
	}
	if os.Args[5] == "true" {
		_ = undoLast(s)
	} else {
		_ = s.Apply("move", move(os.Args[4] == "true"))
	}
}

func TestKilledAtEveryStep(t *testing.T) {
	t.Parallel()
	enough := 1000
	if IsWindows {
		enough = 100 // a process is slow to start there
	}
	for kills, round := 0, 0; kills < enough; round++ {
		userExists := round&1 == 0
		undoing := round&2 == 0
		meddling := round&4 != 0
		for step := 0; killedAt(t, step, userExists, undoing, meddling); step++ {
			kills++
		}
		if kills == 0 || t.Failed() {
			t.Fatalf("stopped after %d kills", kills)
		}
	}
}

func TestRecoveryWaitsForConsent(t *testing.T) {
	t.Parallel()
	for step := 0; ; step++ {
		w := worldFor(t, move(true))
		if exec.Command(os.Args[0], "--die", w.Root, strconv.Itoa(step), "true", "false").Run() == nil {
			t.Fatal("no kill left a run unfinished")
		}
		outcomes, err := open(t, w).Recover(host.Consent{})
		Must(t, err)
		if outcomes == nil {
			continue
		}
		if w.Text(User) != "user" || !strings.Contains(string(outcomes[0]), "--host") {
			t.Errorf("without consent the user file became %q: %s", w.Text(User), outcomes[0])
		}
		return
	}
}

// killedAt reports whether the writer lived long enough to be killed at that step.
func killedAt(t *testing.T, step int, userExists, undoing, meddling bool) bool {
	writes := move(userExists)
	w := worldFor(t, writes)
	defer os.RemoveAll(w.Root)
	untouched, s := w.Snapshot(), open(t, w)
	if undoing {
		Must(t, s.Apply("move", writes))
	}
	writer := exec.Command(os.Args[0], "--die", w.Root, strconv.Itoa(step), strconv.FormatBool(userExists),
		strconv.FormatBool(undoing))
	if writer.Run() == nil {
		return false
	}
	check := func(when string) (done int) {
		for _, write := range writes {
			switch text := strings.TrimSuffix(w.Text(write.Path), " edited"); text {
			case write.New.Bytes:
				done++
			case write.Old.Bytes:
			default:
				t.Errorf("step %d, %s: %s holds %q", step, when, write.Path, text)
			}
		}
		if !strings.Contains(w.Text(User)+w.Text(Local), moved) {
			t.Errorf("step %d, %s: the value is lost", step, when)
		}
		return done
	}
	check("after the kill")
	if meddling {
		w.Write(Local, w.Text(Local)+" edited")
	}
	_, err := s.Recover(host.FullConsent)
	Must(t, err)
	switch done := check("after recovery"); {
	case meddling && !strings.HasSuffix(w.Text(Local), " edited"):
		t.Errorf("step %d: recovery overwrote a later edit", step)
	case meddling:
	case done == 1, (done == 2) != (len(runsOf(t, s)) == 1):
		t.Errorf("step %d: %d of 2 files are new, and %d runs can be undone", step, done, len(runsOf(t, s)))
	case done == 0 && !maps.Equal(w.Snapshot(), untouched), done == 2 && len(w.Snapshot()) > len(untouched)+2:
		t.Errorf("step %d: left behind %v", step, w.Snapshot())
	}
	return true
}

func TestAFileChangedAfterThePreviewIsNotOverwritten(t *testing.T) {
	t.Parallel()
	for at := 0; ; at++ {
		w := worldFor(t, move(true))
		s, steps, edited := open(t, w), 0, false
		s.AfterStep = func() {
			steps++
			if steps == at+1 && w.Text(Local) != "local" {
				w.Write(Local, "someone else's")
				edited = true
			}
		}
		err := s.Apply("move", move(true))
		if !edited {
			if at < 8 {
				t.Errorf("only %d steps were tried", at)
			}
			return
		}
		if !errors.As(err, new(*store.ChangedError)) || w.Text(Local) != "someone else's" || w.Text(User) != "user" ||
			len(runsOf(t, s)) > 0 {
			t.Errorf("edited at step %d: %v, leaving %v", at, err, w.Snapshot())
		}
	}
}

func TestUndoRefusesOverEditsAfterItsPreview(t *testing.T) {
	t.Parallel()
	w := worldFor(t, move(false))
	s := open(t, w)
	Must(t, s.Apply("move", move(false)))
	w.Write(User, "later")
	if err := undoLast(s); !errors.As(err, new(*store.ChangedError)) || w.Text(User) != "later" ||
		w.Text(Local) != "local" {
		t.Errorf("got %v, leaving %v", err, w.Snapshot())
	}
}

// appendLine is how permtui adds to a file: read, then write only if it is still the same.
func appendLine(w *World, s *store.Store, line string) error {
	old := w.Text(Local)
	return s.Apply("append", []store.Write{{Path: Local, Old: present(old), New: present(old + line + "\n")}})
}

func TestRacingAnotherPermtui(t *testing.T) {
	t.Parallel()
	const each = 50
	w := With(t, Files{Local: "start\n"})
	var writers sync.WaitGroup
	for _, name := range []string{"a", "b"} {
		s := open(t, w)
		writers.Go(func() {
			for n := 0; n < each; {
				if err := appendLine(w, s, name); err == nil {
					n++
				} else if !errors.As(err, new(*store.ChangedError)) {
					t.Error(err)
					return
				}
			}
		})
	}
	writers.Wait()
	if strings.Count(w.Text(Local), "\n") != 1+2*each {
		t.Errorf("got %q", w.Text(Local))
	}
}

// saveLikeClaude replaces a file by a rename. Windows refuses that while any program has the file open,
// and Claude Code saves all the same.
func saveLikeClaude(name string, text []byte) error {
	err := errors.Join(os.WriteFile(name+".tmp", text, 0o644), os.Rename(name+".tmp", name))
	if IsWindows && errors.Is(err, fs.ErrPermission) {
		return os.WriteFile(name, text, 0o644)
	}
	return err
}

// Claude Code takes no lock: it reads the file, adds its rule, and renames a new file into place.
func TestRacingClaudeCode(t *testing.T) {
	t.Parallel()
	const rules = 400
	w := With(t, Files{Local: "start\n"})
	done := make(chan struct{})
	go func() {
		defer close(done)
		for n := range rules {
			if err := saveLikeClaude(w.OnDisk(Local), fmt.Appendf(nil, "%srule %d\n", w.Text(Local), n)); err != nil {
				t.Error(err)
			}
			time.Sleep(time.Duration(n%8) * time.Millisecond)
		}
	}()
	s, written, refused := open(t, w), 0, 0
	for racing := true; racing; {
		select {
		case <-done:
			racing = false
		default:
			if appendLine(w, s, "permtui") == nil {
				written++
			} else {
				refused++
			}
		}
	}
	copies, _ := filepath.Glob(w.OnDisk(ownFolder) + "/journal/*/*")
	var journal strings.Builder
	for _, name := range copies {
		journal.WriteString(w.Text(w.Path(name)))
	}
	lost, final := 0, w.Text(Local)
	for n := range rules {
		if line := fmt.Sprintf("rule %d\n", n); !strings.Contains(final, line) {
			lost++
			if !strings.Contains(journal.String(), line) {
				t.Errorf("rule %d is in neither the file nor the journal", n)
			}
		}
	}
	t.Logf("%d of %d of the other's writes were lost; permtui wrote %d times and refused %d",
		lost, rules, written, refused)
}

func TestAReadOnlyFileIsLeftAlone(t *testing.T) {
	t.Parallel()
	w := worldFor(t, move(true))
	Must(t, os.Chmod(w.OnDisk(Local), 0o444))
	if err := open(t, w).Apply("move", move(true)); err == nil ||
		!strings.Contains(err.Error(), Local+": it is read-only") ||
		w.Text(User) != "user" {
		t.Errorf("got %v", err)
	}
}

func TestTheJournalIsPrivateAndPruned(t *testing.T) {
	t.Parallel()
	w := worldFor(t, move(true))
	w.Write(ownFolder+"/journal/old/0.old", "")
	Must(t, os.Chtimes(w.OnDisk(ownFolder+"/journal/old"), time.Time{}, time.Now().Add(-31*24*time.Hour)))
	s := open(t, w)
	Must(t, s.Apply("move", move(true)))
	if w.Exists(ownFolder + "/journal/old") {
		t.Error("a month-old run is still there")
	}
	fresh := worldFor(t, move(true))
	Must(t, open(t, fresh).Apply("move", move(true)))
	Must(t, filepath.Walk(fresh.OnDisk(ownFolder), func(name string, info fs.FileInfo, err error) error {
		if info.Mode().Perm()&0o077 != 0 && !IsWindows { // there the profile's own access list keeps it private
			t.Errorf("%s has mode %s", name, info.Mode())
		}
		return err
	}))
}

// These are the files as format version 1 stores them. Every later release must open them.
func TestFormatVersion1(t *testing.T) {
	t.Parallel()
	const run = ownFolder + "/journal/20270101-000000.000000000/"
	w := With(t, Files{
		User: "new", run + "0.old": "old", run + "0.new": "new",
		run + "run.json":             `{"version":1,"project":"/home/dev/app","title":"a fix","time":"2027-01-01T00:00:00Z","state":"done","files":[{"path":"` + User + `","host":true,"existed":true}]}`,
		ownFolder + "/consent.json":  `{"version":1,"settings":true,"conversations":false}`,
		ownFolder + "/intended.json": `{"version":1,"marks":["a"]}`,
	})
	s := open(t, w)
	marks, err := s.Intended()
	Must(t, errors.Join(err, undoLast(s)))
	if w.Text(User) != "old" || !slices.Equal(marks, []string{"a"}) ||
		w.RememberedConsent(Project) != (host.Consent{Settings: true}) {
		t.Errorf("got %q, %v, %+v", w.Text(User), marks, w.RememberedConsent(Project))
	}
	w.Write(ownFolder+"/intended.json", `{"version":2,"marks":{}}`)
	if err := s.ChangeIntended(slices.Clone); err == nil || !json.Valid([]byte(w.Text(ownFolder+"/intended.json"))) ||
		!strings.Contains(err.Error(), "newer permtui") {
		t.Errorf("a newer format was not left alone: %v", err)
	}
}

func runsOf(t *testing.T, s *store.Store) []*store.Run {
	t.Helper()
	runs, err := s.Runs()
	Must(t, err)
	return runs
}

// undoLast makes the last run's writes in reverse.
func undoLast(s *store.Store) error {
	runs, err := s.Runs()
	if err != nil {
		return err
	}
	writes, err := s.Pending(runs[0])
	slices.Reverse(writes)
	for i := range writes {
		writes[i].Old, writes[i].New = writes[i].New, writes[i].Old
	}
	return errors.Join(err, s.Undo(runs[0], writes, nil))
}

// The first release journalled an undo by its state alone.
func TestAnInterruptedUndoOfFormatVersion1IsCompleted(t *testing.T) {
	t.Parallel()
	const run = ownFolder + "/journal/20270101-000000.000000000/"
	w := With(t, Files{
		User: "new", run + "0.old": "old", run + "0.new": "new",
		run + "run.json": `{"version":1,"project":"/home/dev/app","title":"a fix","time":"2027-01-01T00:00:00Z","state":"undoing","begun":1,"files":[{"path":"` + User + `","host":true,"existed":true}]}`,
	})
	_, err := open(t, w).Recover(host.FullConsent)
	if err != nil || w.Text(User) != "old" {
		t.Errorf("got %q, %v", w.Text(User), err)
	}
}

func TestAnInterruptedUndoStillKeepsLaterEdits(t *testing.T) {
	t.Parallel()
	w := worldFor(t, move(true))
	s := open(t, w)
	Must(t, s.Apply("move", move(true)))
	w.Write(Local, "local, later")
	undo := []store.Write{{Path: Local, Old: present("local, later"), New: present("local: " + moved + ", later")}}
	s.AfterStep = func() {
		if len(runsOf(t, s)) == 0 { // the journal now says that an undo is under way
			panic("crash")
		}
	}
	func() {
		defer func() { _ = recover() }()
		_ = s.Undo(runsOf(t, s)[0], undo, []string{User})
	}()
	s.AfterStep = nil
	outcomes, err := s.Recover(host.FullConsent)
	Must(t, err)
	pending, err := s.Pending(runsOf(t, s)[0])
	if err != nil || len(outcomes) != 1 || w.Text(Local) != undo[0].New.Bytes || len(pending) != 1 || pending[0].Path != User {
		t.Errorf("%v leaves %q, and %v to undo: %v", outcomes, w.Text(Local), pending, err)
	}
}

func TestATitleIsNotMaskedAgain(t *testing.T) {
	t.Parallel()
	const title = "secret-in-rule: Remove it"
	if got := (&store.Run{Title: title}).Shown(); got != title {
		t.Errorf("got %s", got)
	}
}

func TestAHardLinkSurvives(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: "start\n"})
	Must(t, os.Link(w.OnDisk(Local), w.OnDisk(Home+"/twin.json")))
	Must(t, appendLine(w, open(t, w), "more"))
	if twin := w.Text(Home + "/twin.json"); !strings.Contains(twin, "more") {
		t.Errorf("the other name holds %q", twin)
	}
}
