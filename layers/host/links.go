package host

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// maxLinks is Linux's limit on the links in one path.
const maxLinks = 40

var errLinkLoop = errors.New("its symbolic links form a loop")

// locate follows every link in p, as far as the path exists, without leaving
// the root. The standard library can do neither. info is nil if nothing is there.
func (m *Machine) locate(p string) (target string, info fs.FileInfo, err error) {
	return m.locateFrom("/", p)
}

// locateFrom is locate for a path below a folder that is already resolved.
func (m *Machine) locateFrom(folder, p string) (target string, info fs.FileInfo, err error) {
	target = folder
	for links := 0; p != ""; {
		var name string
		name, p, _ = strings.Cut(p, "/")
		if name == "" {
			continue
		}
		next := path.Join(target, name)
		info, err = m.Files.Lstat(nameOf(next))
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
				link = m.PathFrom(m.Dir, link)
				target = "/"
			}
			p = filepath.ToSlash(link) + "/" + p
		}
	}
	if info == nil {
		info, err = m.Files.Lstat(nameOf(target))
	}
	return target, info, err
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
