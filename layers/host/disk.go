package host

import (
	"cmp"
	"io/fs"
	"os"
	"path"
)

// A FileSystem holds a machine's files. Links are followed by the [Machine], and never by it.
// As in package fs, a name is a path without its first slash.
type FileSystem interface {
	fs.ReadLinkFS
	fs.ReadDirFS
}

// nameOf turns a path into a FileSystem's name for it.
func nameOf(p string) string { return cmp.Or(p[1:], ".") }

// A disk is the real file system.
type disk struct{ machine *Machine }

// IsOnDisk reports whether the machine's files are real ones, which another program can read too.
func (m *Machine) IsOnDisk() bool {
	_, isDisk := m.Files.(disk)
	return isDisk
}

// onDisk hands a name to the operating system.
func onDisk[T any](d disk, name string, ask func(string) (T, error)) (answer T, err error) {
	p := path.Join("/", name)
	if !d.machine.mayLookAt(p) {
		return answer, fs.ErrNotExist
	}
	return ask(d.machine.OnDisk(p))
}

func (d disk) Open(name string) (fs.File, error)          { return onDisk(d, name, openToRead) }
func (d disk) Stat(name string) (fs.FileInfo, error)      { return onDisk(d, name, os.Stat) }
func (d disk) Lstat(name string) (fs.FileInfo, error)     { return onDisk(d, name, os.Lstat) }
func (d disk) ReadLink(name string) (string, error)       { return onDisk(d, name, os.Readlink) }
func (d disk) ReadDir(name string) ([]fs.DirEntry, error) { return onDisk(d, name, os.ReadDir) }
