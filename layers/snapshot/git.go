package snapshot

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"permtui/layers/git"
	"permtui/layers/host"
	"permtui/layers/redact"
)

// A Repository reads revisions with git's plumbing. Close it when its snapshots are no longer needed.
//
// A library would do without git, but would double permtui's size and the time that every command takes to start.
type Repository struct {
	disk    *onDisk
	objects objectReader
	ctx     context.Context
	stop    context.CancelFunc
}

// timeLimit ends a git that a pipe in the place of one of its files would stop for good.
const timeLimit = 2 * time.Minute

// OpenRepository is for the checkout whose top folder is top.
func OpenRepository(m *host.Machine, top string, consent host.Consent) *Repository {
	r := &Repository{disk: &onDisk{machine: m, top: top, consent: consent}}
	r.ctx, r.stop = context.WithTimeout(context.Background(), timeLimit)
	r.objects.known = map[string]blob{}
	r.objects.newCommand = func() *exec.Cmd { return r.command("cat-file", "--batch") }
	return r
}

// Close ends git. Its error is the first with which a file of a revision could not be read.
func (r *Repository) Close() error {
	defer r.stop()
	return r.objects.close()
}

func (r *Repository) command(args ...string) *exec.Cmd {
	return git.Command(r.ctx, r.disk.machine.OnDisk(r.disk.top), args...)
}

// errSilent is how git says no to a quiet question.
var errSilent = errors.New("git has no answer")

func (r *Repository) run(args ...string) (string, error) {
	output, err := r.command(args...).Output()
	failure, hasFailed := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not on the PATH, so install it or name two folders to compare")
	case hasFailed && len(failure.Stderr) == 0:
		return "", errSilent
	case hasFailed:
		lines := strings.Split(strings.TrimSpace(string(failure.Stderr)), "\n")
		return "", errors.New("git " + args[0] + " says: " + string(redact.Show(lines[len(lines)-1])))
	}
	return string(output), err
}

// An UnknownRevisionError says that the checkout has no commit of a name.
type UnknownRevisionError struct {
	Name      string
	IsShallow bool
}

func (e *UnknownRevisionError) Error() string {
	problem := string(redact.Sprintf("there is no revision %q here", redact.Show(e.Name)))
	if e.IsShallow {
		return problem + shallowAdvice
	}
	return problem + " (git branch -a lists the branches, and git fetch gets new ones)"
}

const shallowAdvice = ", and this is a shallow clone, so " +
	"run git fetch --unshallow, or give actions/checkout fetch-depth: 0"

func (r *Repository) isShallow() bool {
	answer, _ := r.run("rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(answer) == "true"
}

// Commit returns the id of a revision.
func (r *Repository) Commit(revision string) (string, error) {
	asked := revision + "^{commit}"
	if strings.HasPrefix(revision, ":/") { // all the rest is text to find in a commit's message
		asked = revision
	}
	id, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", asked)
	isExclusion := strings.HasPrefix(id, "^")
	if errors.Is(err, errSilent) || isExclusion || strings.ContainsRune(revision, 0) {
		return "", &UnknownRevisionError{revision, r.isShallow()}
	}
	return strings.TrimSpace(id), err
}

// Fork returns the last commit that two have in common.
func (r *Repository) Fork(a, b string) (string, error) {
	id, err := r.run("merge-base", a, b)
	switch {
	case errors.Is(err, errSilent) && r.isShallow():
		return "", errors.New("the two revisions have no commit in common here" + shallowAdvice)
	case errors.Is(err, errSilent):
		return "", errors.New("the two revisions have no commit in common, so put a space between them, not three dots")
	}
	return strings.TrimSpace(id), err
}

// At is the snapshot of a commit, by its id.
func (r *Repository) At(commit, name string) (*Snapshot, error) {
	listing, err := r.run("ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, fmt.Errorf("%w (if this is a partial clone, fetch %s first)", err, redact.Show(name))
	}
	return newSnapshot(name, r.filesOfTree(listing)), nil
}

// WorkingTree is the snapshot of the files on disk that git tracks, or does not ignore.
func (r *Repository) WorkingTree() (*Snapshot, error) {
	listing, err := r.run("ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	return newSnapshot("the working tree", r.filesOfIndex(listing)), nil
}
