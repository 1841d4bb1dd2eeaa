package host

import (
	"io/fs"
	"path"
	"slices"
)

// Stat describes what p leads to, or returns nil. It opens nothing.
func (m *Machine) Stat(p string) fs.FileInfo {
	if p == "" {
		return nil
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
		case IsSandboxStandIn(p, info):
			return ErrSandboxed.Error()
		case info.Mode().Perm()&0o200 == 0:
			return "it is read-only" // renaming over it would succeed, against its owner's wish
		case !mayReplace(info):
			return "it belongs to another user"
		case m.Stat(path.Dir(p)).Mode().Perm()&0o200 == 0 && m.OS != Windows:
			p = path.Dir(p) // the folder's mode is its owner's wish too
		}
	}
	for !m.Exists(p) && p != "/" {
		p = path.Dir(p)
	}
	if err := mayWrite(m.OnDisk(p)); err != nil {
		return err.Error()
	}
	return ""
}

// MayWriteIn reports whether this user can make files in a folder.
func (m *Machine) MayWriteIn(dir string) bool { return mayWrite(m.OnDisk(dir)) == nil }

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
