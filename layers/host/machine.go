// Package host is the computer under inspection: its paths, its files, and the consent gate before them.
//
// Start with [NewMachine]. Every file outside permtui's own folder is opened by a [Gate].
package host

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// A Machine is the computer under inspection.
//
// Every path inside permtui is absolute and slash-separated, in the form that
// Claude Code's own rules use: C:\Users is /c/Users. [Machine.Path] converts on
// the way in; [OS.Spell] and [Machine.OnDisk] on the way out.
type Machine struct {
	OS      OS
	Root    string // the directory that stands for "/", or empty
	Home    string // empty if the environment names none
	Dir     string // the working directory
	Env     func(name string) string
	Environ []string // the whole environment, for [Machine.RunAll]
	IsRoot  bool     // programs run as the superuser
	// Files is all that is ever read. It is the disk, unless something else, such as a git revision, stands in.
	Files    FileSystem
	Registry Registry // nil except on Windows itself

	// OnOpen, if set, hears of every file that is opened and every folder that is listed.
	// Tests watch the consent gate with it. It may be called from several goroutines.
	OnOpen func(path string)

	servers *sync.Map // those that the user or the system has named; see mayLookAt
}

// NewMachine describes the process's surroundings. With a root, every path lies inside it.
func NewMachine(system OS, root, workDir string, env func(string) string) (*Machine, error) {
	m := &Machine{OS: system, Env: env, Dir: "/", servers: &sync.Map{}}
	if root != "" {
		if !filepath.IsAbs(root) {
			root = filepath.Join(workDir, root)
		}
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--root takes a folder, but %s is not a folder", root)
		}
		m.Root = strings.TrimRight(filepath.Clean(root), `/\`)
	}
	m.Files = disk{m}
	if root == "" {
		m.Registry = ownRegistry()
	}
	m.Dir = m.InTrueCase(m.Path(workDir))
	m.Home = m.EnvPath("HOME", "")
	if system == Windows {
		m.Home = m.EnvPath("USERPROFILE", m.Home)
	}
	return m, nil
}

// Path converts a path as the user or the system spells it.
func (m *Machine) Path(native string) string {
	p := m.PathFrom(m.Dir, native)
	if server := m.serverOf(p); server != "" && m.servers != nil {
		m.servers.Store(server, true)
	}
	return p
}

// PathFrom converts a path from a file, where a relative one starts at dir.
// It also takes a path that already starts with the root.
func (m *Machine) PathFrom(dir, native string) string {
	rest, inside := strings.CutPrefix(filepath.ToSlash(native), filepath.ToSlash(m.Root))
	if inside && m.Root != "" && (rest == "" || rest[0] == '/') {
		return path.Clean("/" + rest)
	}
	return m.OS.Join(dir, native)
}

// OnDisk is the name to hand to the operating system.
func (m *Machine) OnDisk(p string) string {
	if m.Root != "" {
		return m.Root + filepath.FromSlash(p)
	}
	return m.OS.Spell(p)
}

// EnvPath reads a path from the environment. A relative one would point into
// the repository, so it counts as unset.
func (m *Machine) EnvPath(name, fallback string) string {
	if value := m.Env(name); path.IsAbs(m.OS.Join("", value)) {
		return m.Path(value)
	}
	return fallback
}

// InHome is a path in the home directory. It is empty when there is no home, and an empty path reads as absent.
func (m *Machine) InHome(name string) string { return Under(m.Home, name) }

// ConfigDir is Claude Code's folder of user settings and conversations.
func (m *Machine) ConfigDir() string { return m.EnvPath("CLAUDE_CONFIG_DIR", m.InHome(".claude")) }

// StateDir is permtui's own folder.
func (m *Machine) StateDir() string {
	return Under(m.EnvPath("XDG_STATE_HOME", m.InHome(".local/state")), "permtui")
}

// ByOS chooses by operating system.
func (m *Machine) ByOS(linux, macOS, windows string) string {
	switch m.OS {
	case MacOS:
		return macOS
	case Windows:
		return windows
	}
	return linux
}

// UserNames returns what the user is called here. Some may be empty.
func (m *Machine) UserNames() []string {
	names := []string{m.Env("USER"), m.Env("LOGNAME"), m.Env("USERNAME")}
	if m.Home != "" && path.Dir(m.Home) != "/" {
		names = append(names, path.Base(m.Home))
	}
	return names
}

// StateFile is Claude Code's .claude.json, which holds trust.
func (m *Machine) StateFile() string {
	return Under(m.EnvPath("CLAUDE_CONFIG_DIR", m.Home), ".claude.json")
}

// PolicyDir is the folder of managed settings.
func (m *Machine) PolicyDir() string {
	return m.ByOS("/etc/claude-code", "/Library/Application Support/ClaudeCode", WindowsPolicyDir)
}

// WindowsPolicyDir is the folder of managed settings on Windows.
const WindowsPolicyDir = "/c/Program Files/ClaudeCode"
