package layers

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// An OS is an operating system, spelt as in runtime.GOOS.
type OS string

// The systems whose paths differ. Any other is treated as Linux.
const (
	Linux   OS = "linux"
	MacOS   OS = "darwin"
	Windows OS = "windows"
)

// A Machine is the computer under inspection.
//
// Every path inside permtui is absolute and slash-separated, in the form that
// Claude Code's own rules use: C:\Users is /c/Users. [Machine.Path] converts on
// the way in; [OS.Spell] and [Machine.OnDisk] on the way out.
type Machine struct {
	OS   OS
	Root string // the directory that stands for "/", or empty
	Home string // empty if the environment names none
	Dir  string // the working directory
	Env  func(name string) string

	// OnOpen, if set, hears of every file that is opened and every folder that is listed. Tests watch the consent gate with it.
	OnOpen func(path string)

	folders map[string]fs.FileInfo // if not nil, those already seen; see forOneLook
}

// NewMachine describes the process's surroundings. With a root, every path lies inside it.
func NewMachine(system OS, root, workDir string, env func(string) string) (*Machine, error) {
	m := &Machine{OS: system, Env: env, Dir: "/"}
	if root != "" {
		if !filepath.IsAbs(root) {
			root = filepath.Join(workDir, root)
		}
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--root %s is not a folder", root)
		}
		m.Root = strings.TrimRight(filepath.Clean(root), `/\`)
	}
	m.Dir = m.Path(workDir)
	if m.Home = m.envPath("HOME", ""); system == Windows {
		m.Home = m.envPath("USERPROFILE", m.Home)
	}
	return m, nil
}

// Path converts a path as the user or the system spells it.
func (m *Machine) Path(native string) string { return m.join(m.Dir, native) }

// join also takes a path that already starts with the root.
func (m *Machine) join(dir, native string) string {
	if rest, inside := strings.CutPrefix(native, m.Root); inside && m.Root != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		return path.Clean("/" + filepath.ToSlash(rest))
	}
	return m.OS.Join(dir, native)
}

// Join resolves a path, spelt the system's way, against dir.
func (system OS) Join(dir, native string) string {
	if system == Windows {
		native = strings.ReplaceAll(native, `\`, "/")
		if len(native) >= 2 && native[1] == ':' {
			native = "/" + strings.ToLower(native[:1]) + "/" + native[2:]
		} else if share, remote := strings.CutPrefix(native, "//"); remote {
			native = uncPrefix + share
		}
	}
	if path.IsAbs(native) {
		return path.Clean(native)
	}
	return path.Join(dir, native)
}

const uncPrefix = "/UNC/"

// Spell writes a path the system's way.
func (system OS) Spell(p string) string {
	if system != Windows {
		return p
	}
	if share, remote := strings.CutPrefix(p, uncPrefix); remote {
		p = "//" + share
	} else if drive, rest, _ := strings.Cut(strings.TrimPrefix(p, "/"), "/"); len(drive) == 1 {
		p = strings.ToUpper(drive) + ":/" + rest
	}
	return strings.ReplaceAll(p, "/", `\`)
}

// OnDisk is the name to hand to the operating system.
func (m *Machine) OnDisk(p string) string {
	if m.Root != "" {
		return m.Root + filepath.FromSlash(p)
	}
	return m.OS.Spell(p)
}

// envPath reads a path from the environment. A relative one would point into
// the repository, so it counts as unset.
func (m *Machine) envPath(name, fallback string) string {
	if value := m.Env(name); path.IsAbs(m.OS.Join("", value)) {
		return m.Path(value)
	}
	return fallback
}

// inHome is empty when there is no home, and an empty path reads as absent.
func (m *Machine) inHome(name string) string { return under(m.Home, name) }

func under(dir, name string) string {
	if dir == "" {
		return ""
	}
	return path.Join(dir, name)
}

// ConfigDir is Claude Code's folder of user settings and conversations.
func (m *Machine) ConfigDir() string { return m.envPath("CLAUDE_CONFIG_DIR", m.inHome(".claude")) }

// StateDir is permtui's own folder.
func (m *Machine) StateDir() string {
	return under(m.envPath("XDG_STATE_HOME", m.inHome(".local/state")), "permtui")
}

// pick chooses by operating system.
func (m *Machine) pick(linux, macOS, windows string) string {
	switch m.OS {
	case MacOS:
		return macOS
	case Windows:
		return windows
	}
	return linux
}

func (m *Machine) searchPath() (dirs []string) {
	for dir := range strings.SplitSeq(m.Env("PATH"), m.pick(":", ":", ";")) {
		if path.IsAbs(m.OS.Join("", dir)) {
			dirs = append(dirs, m.Path(dir))
		}
	}
	return dirs
}

func (m *Machine) programNames(name string) []string {
	if m.OS == Windows {
		return []string{name + ".exe", name + ".cmd"}
	}
	return []string{name}
}

// Within reports whether p is dir or lies below it.
func Within(p, dir string) bool {
	rest, prefixed := strings.CutPrefix(p, dir)
	return dir != "" && prefixed && (rest == "" || rest[0] == '/' || dir == "/")
}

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
		if name, p, _ = strings.Cut(p, "/"); name == "" {
			continue
		}
		next := path.Join(target, name)
		if info, err = m.folders[next], nil; info == nil {
			if info, err = os.Lstat(m.OnDisk(next)); m.folders != nil && info != nil && info.IsDir() {
				m.folders[next] = info
			}
		}
		switch {
		case err != nil && m.OS == Windows && strings.HasPrefix(next, "/UNC") && strings.Count(next, "/") < 3:
			target = next // a server's name is not yet a place
		case errors.Is(err, fs.ErrPermission):
			return path.Join(next, p), nil, err
		case info == nil: // missing, or below a file
			return path.Join(next, p), nil, nil
		case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0:
			target = next
		default:
			if links++; links > maxLinks {
				return next, nil, errLinkLoop
			}
			link, err := os.Readlink(m.OnDisk(next))
			if err != nil {
				target = next // an irregular file that is no junction
				continue
			}
			if path.IsAbs(m.OS.Join("", link)) {
				link, target = m.Path(link), "/"
			}
			p = filepath.ToSlash(link) + "/" + p
		}
	}
	if info == nil {
		info, err = os.Lstat(m.OnDisk(target))
	}
	return target, info, err
}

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
	if m.Root == "" {
		info, _ := os.Stat(m.OnDisk(p))
		return info
	}
	_, info, _ := m.locate(p)
	return info
}

// Exists reports whether p leads anywhere.
func (m *Machine) Exists(p string) bool { return m.Stat(p) != nil }

// MayBeLink reports whether p's last name could lead elsewhere, given that its folder has no links in it.
func (m *Machine) MayBeLink(p string) bool {
	info, err := os.Lstat(m.OnDisk(p))
	return err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0
}

// IsDir reports whether p leads to a folder.
func (m *Machine) IsDir(p string) bool {
	info := m.Stat(p)
	return info != nil && info.IsDir()
}

// Names lists a folder's entries.
func (m *Machine) Names(dir string) (names []string) {
	if m.IsDir(dir) {
		entries, _ := os.ReadDir(m.OnDisk(m.Resolve(dir))) // what cannot be listed counts as empty
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	return names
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

// UserNames returns what the user is called here. Some may be empty.
func (m *Machine) UserNames() []string {
	names := []string{m.Env("USER"), m.Env("LOGNAME"), m.Env("USERNAME")}
	if m.Home != "" && path.Dir(m.Home) != "/" {
		names = append(names, path.Base(m.Home))
	}
	return names
}
