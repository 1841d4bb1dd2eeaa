package snapshot

import (
	"errors"
	"io/fs"
	"math"
	"path"
	"strings"
	"sync"

	"permtui/layers/git"
	"permtui/layers/host"
	"permtui/layers/redact"
)

// onDisk is the origin of the files that lie below a folder now.
type onDisk struct {
	machine *host.Machine
	top     string
	consent host.Consent
	texts   sync.Map // by name, so that a file's size and its text agree
}

func (d *onDisk) gate() *host.Gate { return host.NewGate(d.machine, d.top, d.consent) }

// nameOf is the file's name in the machine's own file system.
func (d *onDisk) nameOf(f *file) string { return path.Join(d.top, f.nameAtOrigin())[1:] }

func (d *onDisk) stat(f *file) (fs.FileMode, bool) {
	info, err := d.machine.Files.Lstat(d.nameOf(f))
	if err != nil {
		return 0, false
	}
	return info.Mode(), true
}

func (d *onDisk) has(f *file) bool {
	_, isThere := d.stat(f)
	return isThere
}

// isSandboxStandIn is for a file that git does not track, which then counts as missing.
func (d *onDisk) isSandboxStandIn(f *file) bool {
	info, _ := d.machine.Files.Lstat(d.nameOf(f)) // nil if it is gone
	return host.IsSandboxStandIn("/"+d.nameOf(f), info)
}

func (d *onDisk) read(f *file) (string, int64, error) {
	if mode, _ := d.stat(f); mode&fs.ModeSymlink != 0 {
		target, err := d.machine.Files.ReadLink(d.nameOf(f))
		return target, int64(len(target)), err
	}
	read := sync.OnceValue(func() host.File { return d.gate().Read("/"+d.nameOf(f), host.InRepository) })
	known, _ := d.texts.LoadOrStore(f.nameAtOrigin(), read)
	found := known.(func() host.File)()
	return found.Bytes, int64(len(found.Bytes)), found.Err
}

// localFile is personal unless git tracks it.
const localFile = ".claude/settings.local.json"

func isLocalFile(name string) bool { return strings.HasSuffix("/"+name, "/"+localFile) }

// OfFolder takes a folder's files as they are. In a checkout it leaves out the local files that git does not track.
func OfFolder(m *host.Machine, dir, name string, consent host.Consent) (*Snapshot, error) {
	disk := &onDisk{machine: m, top: m.Resolve(dir), consent: consent}
	gate := disk.gate()
	paths, isComplete := gate.FindFiles(disk.top, host.Search{
		Enters:      func(name string) bool { return name != ".git" && name != "node_modules" },
		Wants:       func(_, _ string) bool { return true },
		MostFolders: math.MaxInt,
	})
	if !isComplete {
		return nil, errors.New(string(redact.Show(name) + " holds your own settings, so add --host to let permtui read it"))
	}
	var checkout git.Checkout
	if m.Exists(disk.top + "/.git") {
		checkout = git.Read(gate, disk.top)
	}
	files := make([]file, 0, len(paths))
	for _, p := range paths {
		f := file{name: strings.TrimPrefix(p[len(disk.top):], "/"), origin: disk}
		mustBeTracked := isLocalFile(p) && checkout.Root != "" || disk.isSandboxStandIn(&f)
		isLeftOut := mustBeTracked && checkout.TrackedAmong(gate, disk.top, []string{p}) == nil
		if !isLeftOut && !strings.Contains("/"+f.name, "/.claude/worktrees/") {
			files = append(files, f)
		}
	}
	return newSnapshot(name, files), nil
}
