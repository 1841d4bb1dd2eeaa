package host

import (
	"path"
	"slices"
	"strings"
)

// FindProgram returns the first program of a name on the PATH, or is empty. A relative folder there does not count.
func (m *Machine) FindProgram(name string) string {
	endings := []string{""}
	if m.OS == Windows {
		endings = []string{".exe", ".cmd"}
	}
	for _, dir := range m.programFolders() {
		for _, ending := range endings {
			if program := path.Join(dir, name+ending); m.Exists(program) {
				return program
			}
		}
	}
	return ""
}

// LacksProgram reports whether a program is surely not on the PATH. With no folder of it in sight, nothing is sure.
func (m *Machine) LacksProgram(name string) bool {
	return slices.ContainsFunc(m.programFolders(), m.IsDir) && m.FindProgram(name) == ""
}

func (m *Machine) programFolders() (dirs []string) {
	for dir := range strings.SplitSeq(m.Env("PATH"), m.ByOS(":", ":", ";")) {
		if path.IsAbs(m.OS.Join("", dir)) {
			dirs = append(dirs, m.Path(dir))
		}
	}
	return dirs
}
