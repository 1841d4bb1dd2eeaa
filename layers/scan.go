package layers

import (
	"io/fs"
	"iter"
	"path"
	"runtime"
	"slices"
	"sync"

	"permtui/layers/host"
	"permtui/layers/session"
)

// dependencyFolders hold other people's projects, or none.
var dependencyFolders = []string{
	"node_modules", "vendor", "venv", "site-packages", "target", "Pods", "bower_components", "__pycache__",
	"Library",
}

// findProjects lists the folders at or below dir that hold .git or .claude. It
// follows no link, and enters no hidden folder and no dependency's.
func findProjects(m *host.Machine, dir string) (projects []string) {
	entries := m.Entries(dir)
	marksProject := func(entry fs.DirEntry) bool { return entry.Name() == ".git" || entry.Name() == ".claude" }
	if dir != m.Home && slices.ContainsFunc(entries, marksProject) {
		projects = append(projects, dir)
	}
	for _, entry := range entries {
		below := path.Join(dir, entry.Name())
		isKernels := below == "/proc" || below == "/sys"
		if entry.IsDir() && entry.Name()[0] != '.' && !slices.Contains(dependencyFolders, entry.Name()) && !isKernels {
			projects = append(projects, findProjects(m, below)...)
		}
	}
	return projects
}

// A Selection says which projects to load.
type Selection uint8

// The selections.
const (
	BelowTheFolder Selection = iota
	AllKnown                 // those that Claude Code has been started in, and that still exist
	EverKnown                // also those whose folder is gone
)

// A Progress lets another goroutine watch long work.
type Progress = session.Progress

// HoldsProjects reports whether a folder is no project itself, nor part of one, but has some below it.
func HoldsProjects(m *host.Machine, dir string) bool {
	dir = m.Resolve(dir)
	isProject := m.Exists(dir+"/.claude") && dir != m.Home || m.FindAbove(dir, ".git") != ""
	return !isProject && dir != m.Home && findProjects(m, dir) != nil
}

// Scan loads many projects in parallel, and returns what judge makes of each, in order of path. It reads no
// conversations. First, begin gets the stack of a project that has no files of its own.
func Scan[T any](
	m *host.Machine, request Request, which Selection, progress *Progress, begin func(*Stack), judge func(*Stack) T,
) ([]T, error) {
	top, _, err := open(m, request)
	if err != nil {
		return nil, err
	}
	top.shared = &sync.Map{}
	common := top.readCommon(request)
	load := func(project string) *Stack {
		own := request
		own.Project = project
		g, s := openFolder(m, own, nil)
		g.shared = top.shared
		g.loadProject(s, common, own)
		return s
	}
	begin(load(noProject))
	var projects []string
	if which != BelowTheFolder {
		projects = knownProjects(m, common, which)
	} else {
		projects = findProjects(m, m.Resolve(request.Project))
	}
	results := make([]T, len(projects))
	progress.Share(len(projects), runtime.GOMAXPROCS(0), func(turns iter.Seq[int]) {
		for i := range turns {
			results[i] = judge(load(projects[i]))
		}
	})
	return results, nil
}

// noProject is a folder that does not exist.
const noProject = "/elsewhere/no-project"

func knownProjects(m *host.Machine, common *commonFiles, which Selection) (projects []string) {
	for _, folder := range common.trust.Projects() {
		if dir := m.Resolve(m.Path(folder)); which == EverKnown || m.IsDir(dir) {
			projects = append(projects, dir)
		}
	}
	return sortedUnique(projects)
}
