package review

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"permtui/fixes/project"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/snapshot"
)

// An opener turns names into snapshots.
type opener struct {
	project.Source
	root       string // of the checkout, or else the project; files are named from it
	top        string // where both snapshots stand: root, or the second of two folders
	repository *snapshot.Repository
}

// errNoRepository says that there is no revision to compare with.
var errNoRepository = errors.New("this folder is not in a git repository\nrun permtui diff in one, or name two folders")

func (o *opener) close() error {
	if o.repository == nil {
		return nil
	}
	return o.repository.Close()
}

// A lister makes a snapshot. Listing takes long in a large repository, so the two run side by side.
type lister func() (*snapshot.Snapshot, error)

func (o *opener) snapshots(names []string) (base, head *snapshot.Snapshot, err error) {
	here := o.Machine.Resolve(o.Request.Project)
	checkout := o.Machine.FindAbove(here, ".git")
	if checkout != "" {
		o.repository = snapshot.OpenRepository(o.Machine, checkout, o.Request.Consent)
	}
	o.root, o.top = cmp.Or(checkout, here), cmp.Or(checkout, here)
	if len(names) == 2 && o.isFolder(names[1]) {
		o.top = o.Machine.Resolve(o.Machine.Path(names[1]))
	}
	if !host.Within(o.top, o.root) {
		o.root = o.top
	}
	listBase, listHead, err := o.listers(names)
	if err != nil {
		return nil, nil, err
	}
	var baseErr error
	var listing sync.WaitGroup
	listing.Go(func() { base, baseErr = listBase() })
	head, err = listHead()
	listing.Wait()
	return base, head, cmp.Or(baseErr, err)
}

func (o *opener) listers(names []string) (base, head lister, err error) {
	switch {
	case len(names) == 0:
		base, err = o.lastCommit()
	case len(names) == 1 && strings.Contains(names[0], "..") && !o.isFolder(names[0]) && !isPath(names[0]):
		return o.ofRange(names[0])
	default:
		base, err = o.named(names[0])
	}
	if err != nil {
		return nil, nil, err
	}
	if len(names) < 2 {
		return base, o.present(), nil
	}
	head, err = o.named(names[1])
	return base, head, err
}

// present is the working tree, or outside git the project's folder.
func (o *opener) present() lister {
	if o.repository == nil {
		return o.folder(o.Request.Project, "this folder")
	}
	return o.repository.WorkingTree
}

func (o *opener) lastCommit() (lister, error) {
	base, err := o.revision("HEAD")
	if errors.As(err, new(*snapshot.UnknownRevisionError)) {
		return func() (*snapshot.Snapshot, error) { return snapshot.Empty("no commit"), nil }, nil
	}
	return base, err
}

// isFolder lets a revision win over a folder of the same name. ./NAME is never a revision.
func (o *opener) isFolder(name string) bool {
	if !o.Machine.IsDir(o.Machine.Path(name)) || name == "" {
		return false
	}
	_, err := o.commit(name)
	return err != nil
}

// isPath finds a name that no revision can have.
func isPath(name string) bool {
	return strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") || strings.HasPrefix(name, "/")
}

func (o *opener) named(name string) (lister, error) {
	if o.isFolder(name) {
		return o.folder(o.Machine.Path(name), name), nil
	}
	if isPath(name) {
		return nil, fmt.Errorf("there is no folder %s", redact.Show(name))
	}
	if o.repository == nil {
		return nil, fmt.Errorf("there is no folder %s, and %w", redact.Show(name), errNoRepository)
	}
	return o.revision(name)
}

func (o *opener) folder(dir, name string) lister {
	return func() (*snapshot.Snapshot, error) {
		return snapshot.OfFolder(o.Machine, dir, name, o.Request.Consent)
	}
}

func (o *opener) commit(name string) (string, error) {
	if o.repository == nil {
		return "", errNoRepository
	}
	return o.repository.Commit(name)
}

func (o *opener) revision(name string) (lister, error) {
	id, err := o.commit(name)
	return o.at(id, name), err
}

func (o *opener) at(id, name string) lister {
	return func() (*snapshot.Snapshot, error) { return o.repository.At(id, name) }
}

// ofRange reads BASE..HEAD, and BASE...HEAD, which starts where the two parted.
// With no HEAD it ends at the working tree.
func (o *opener) ofRange(text string) (base, head lister, err error) {
	first, second, _ := strings.Cut(text, "..")
	second, startsAtFork := strings.CutPrefix(second, ".")
	baseID, baseErr := o.commit(cmp.Or(first, "HEAD"))
	headID, headErr := o.commit(cmp.Or(second, "HEAD"))
	err = cmp.Or(baseErr, headErr)
	if err == nil && startsAtFork {
		baseID, err = o.repository.Fork(baseID, headID)
	}
	if err != nil {
		return nil, nil, err
	}
	head = o.at(headID, second)
	if second == "" {
		head = o.present()
	}
	return o.at(baseID, cmp.Or(first, "HEAD")), head, nil
}
