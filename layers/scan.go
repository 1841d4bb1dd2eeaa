package layers

import (
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
)

// dependencyFolders hold other people's projects, or none.
var dependencyFolders = []string{"node_modules", "vendor", "venv", "site-packages", "target", "Pods", "bower_components", "__pycache__", "Library"}

// findProjects lists the folders at or below dir that hold .git or .claude. It
// follows no link, and enters no hidden folder and no dependency's.
func (m *Machine) findProjects(dir string) (projects []string) {
	entries, _ := os.ReadDir(m.OnDisk(dir)) // a folder that cannot be listed shows no project
	if dir != m.Home && slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == ".git" || entry.Name() == ".claude" }) {
		projects = append(projects, dir)
	}
	for _, entry := range entries {
		below := path.Join(dir, entry.Name())
		if entry.IsDir() && entry.Name()[0] != '.' && !slices.Contains(dependencyFolders, entry.Name()) && below != "/proc" && below != "/sys" {
			projects = append(projects, m.findProjects(below)...)
		}
	}
	return projects
}

// Scan loads every project below the request's folder, in parallel, and returns
// what judge makes of each, in order of path. Host files are read once; conversations are not read.
func Scan[T any](m *Machine, request Request, judge func(*Stack) T) ([]T, error) {
	top, _, err := open(m, request)
	if err != nil {
		return nil, err
	}
	top.shared = &sync.Map{}
	host, projects := top.readHost(request), m.findProjects(m.Resolve(request.Project))
	results := make([]T, len(projects))
	var workers sync.WaitGroup
	for worker, n := 0, runtime.GOMAXPROCS(0); worker < n; worker++ {
		workers.Go(func() {
			for i, own := worker, request; i < len(projects); i += n {
				own.Project = projects[i]
				gate, stack := openFolder(m, own, nil)
				gate.shared = top.shared
				gate.loadProject(stack, host, own)
				results[i] = judge(stack)
			}
		})
	}
	workers.Wait()
	return results, nil
}
