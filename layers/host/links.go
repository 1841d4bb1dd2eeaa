package host

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// forOneLook returns a machine that asks about each folder once. It is for one goroutine and one moment.
func (m *Machine) forOneLook() *Machine {
	remembering := *m
	remembering.folders = map[string]fs.FileInfo{}
	return &remembering
}

// maxLinks is Linux's limit on the links in one path.
const maxLinks = 40

var errLinkLoop = errors.New("its links go round in a loop")

// locate follows every link in p, as far as the path exists, without leaving
// the root. The standard library can do neither. info is nil if nothing is there.
func (m *Machine) locate(p string) (target string, info fs.FileInfo, err error) {
	target = "/"
	for links := 0; p != ""; {
		var name string
		name, p, _ = strings.Cut(p, "/")
		if name == "" {
			continue
		}
		next := path.Join(target, name)
		info, err = m.lstat(next)
		switch {
		case err != nil && m.OS == Windows && strings.HasPrefix(next, "/UNC") && strings.Count(next, "/") < 3:
			target = next // a server's name is not yet a place
		case errors.Is(err, fs.ErrPermission):
			return path.Join(next, p), nil, err
		case info == nil: // missing, or below a file
			return path.Join(next, p), nil, nil
		case !mayBeLink(info):
			target = next
		default:
			links++
			if links > maxLinks {
				return next, nil, errLinkLoop
			}
			link, err := m.Files.ReadLink(nameOf(next))
			if err != nil {
				target = next // an irregular file that is no junction
				continue
			}
			if path.IsAbs(m.OS.Join("", link)) {
				link = m.Path(link)
				target = "/"
			}
			p = filepath.ToSlash(link) + "/" + p
		}
	}
	if info == nil {
		info, err = m.lstat(target)
	}
	return target, info, err
}

func (m *Machine) lstat(p string) (fs.FileInfo, error) {
	if known := m.folders[p]; known != nil {
		return known, nil
	}
	info, err := m.Files.Lstat(nameOf(p))
	if m.folders != nil && err == nil && info.IsDir() {
		m.folders[p] = info
	}
	return info, err
}

// mayBeLink also counts an irregular file, which is how a Windows junction appears.
func mayBeLink(info fs.FileInfo) bool { return info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// Resolve returns where p really leads. It opens nothing.
func (m *Machine) Resolve(p string) string {
	if p == "" {
		return ""
	}
	target, _, _ := m.locate(p)
	return target
}

// Stat describes what p leads to, or returns nil. It opens nothing.
func (m *Machine) Stat(p string) fs.FileInfo {
	if p == "" {
		return nil
	}
	// With no root to stay inside, the system can follow the links, in one call.
	if onDisk, isDisk := m.Files.(disk); isDisk && m.Root == "" {
		info, _ := onDisk.Stat(nameOf(p))
		return info
	}
	_, info, _ := m.locate(p)
	return info
}

// Exists reports whether p leads anywhere.
func (m *Machine) Exists(p string) bool { return m.Stat(p) != nil }

// A Presence is what a quick look finds at a path.
type Presence uint8

// The presences.
const (
	Missing  Presence = iota // or out of reach, and so is all below it
	Ordinary                 // a file or folder that leads nowhere else
	MaybeLink
)

// Peek looks at p's last name, given that its folder has no links in it.
func (m *Machine) Peek(p string) Presence {
	info, err := m.Files.Lstat(nameOf(path.Join("/", p)))
	switch {
	case err != nil:
		return Missing
	case mayBeLink(info):
		return MaybeLink
	}
	return Ordinary
}

// IsDir reports whether p leads to a folder.
func (m *Machine) IsDir(p string) bool {
	info := m.Stat(p)
	return info != nil && info.IsDir()
}

// Entries lists a folder whose path has no links in it. What cannot be listed counts as empty.
func (m *Machine) Entries(dir string) []fs.DirEntry {
	entries, _ := m.Files.ReadDir(nameOf(dir))
	return entries
}

// Names lists a folder's entries.
func (m *Machine) Names(dir string) (names []string) {
	if m.IsDir(dir) {
		for _, entry := range m.Entries(m.Resolve(dir)) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// OnlyRootCanWrite reports whether p is a plain file that belongs to root, and that nobody else may change.
func (m *Machine) OnlyRootCanWrite(p string) bool {
	info, err := m.Files.Lstat(nameOf(p))
	return err == nil && (info.Mode().IsRegular() || info.IsDir()) && info.Mode().Perm()&0o022 == 0 && ownedByRoot(info)
}

// WhyUnwritable says why this user could not replace or make the file at p, or is empty. It opens nothing.
func (m *Machine) WhyUnwritable(p string) string {
	p = m.Resolve(p)
	if info := m.Stat(p); info != nil {
		switch {
		case info.Mode().Perm()&0o200 == 0:
			return "it is read-only" // renaming over it would succeed, against its owner's wish
		case !mayReplace(info):
			return "it belongs to another user"
		}
	}
	dir := path.Dir(p)
	for !m.Exists(dir) && dir != "/" {
		dir = path.Dir(dir)
	}
	if err := mayWriteIn(m.OnDisk(dir)); err != nil {
		return err.Error()
	}
	return ""
}

// FindAbove returns the nearest folder, from project upward, that holds one of names.
func (m *Machine) FindAbove(project string, names ...string) string {
	for dir := project; ; dir = path.Dir(dir) {
		if slices.ContainsFunc(names, func(name string) bool { return m.Exists(path.Join(dir, name)) }) {
			return dir
		}
		if dir == "/" {
			return ""
		}
	}
}
