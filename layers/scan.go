package layers

import (
	"io/fs"
	"path"
	"runtime"
	"slices"
	"sync"

	"permtui/layers/host"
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
	if dir != m.Home &&
		slices.ContainsFunc(entries,
			func(entry fs.DirEntry) bool { return entry.Name() == ".git" || entry.Name() == ".claude" }) {
		projects = append(projects, dir)
	}
	for _, entry := range entries {
		below := path.Join(dir, entry.Name())
		if entry.IsDir() && entry.Name()[0] != '.' && !slices.Contains(dependencyFolders, entry.Name()) && below != "/proc" &&
			below != "/sys" {
			projects = append(projects, findProjects(m, below)...)
		}
	}
	return projects
}

// Scan loads every project below the request's folder, in parallel, and returns
// what judge makes of each, in order of path. Host files are read once; conversations are not read.
func Scan[T any](m *host.Machine, request Request, judge func(*Stack) T) ([]T, error) {
	top, _, err := open(m, request)
	if err != nil {
		return nil, err
	}
	top.shared = &sync.Map{}
	common := top.readCommon(request)
	projects := findProjects(m, m.Resolve(request.Project))
	results := make([]T, len(projects))
	var workers sync.WaitGroup
	for worker, n := 0, runtime.GOMAXPROCS(0); worker < n; worker++ {
		workers.Go(func() {
			for i, own := worker, request; i < len(projects); i += n {
				own.Project = projects[i]
				gate, stack := openFolder(m, own, nil)
				gate.shared = top.shared
				gate.loadProject(stack, common, own)
				results[i] = judge(stack)
			}
		})
	}
	workers.Wait()
	return results, nil
}
