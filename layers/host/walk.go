package host

import (
	"io/fs"
	"path"
	"runtime"
	"slices"
	"sync"
)

// A Search says which files to find by name. Its functions are called from several goroutines.
type Search struct {
	Enters func(folderName string) bool
	Wants  func(dir, name string) bool
	// MostFolders ends the search after so many, the shallowest first.
	MostFolders int
}

// FindFiles lists the wanted files below dir, the shallowest first. It opens none of them, and follows no link.
// isComplete is false if a folder was left out for the limit or for lack of consent.
func (g *Gate) FindFiles(dir string, search Search) (found []string, isComplete bool) {
	dir = g.Resolve(dir)
	if !g.InRepository(dir) && !g.Consent.Settings {
		return nil, false
	}
	isComplete = true
	left := search.MostFolders
	for level := []string{dir}; len(level) > 0; {
		if len(level) > left {
			level = level[:left]
			isComplete = false
		}
		left -= len(level)
		var below []string
		for _, each := range g.searchAll(level, search) {
			found = append(found, each.files...)
			below = append(below, each.folders...)
		}
		level = below
	}
	return found, isComplete
}

// finds is what a search takes from one folder.
type finds struct{ files, folders []string }

// searchAll shares many folders among the processors.
func (g *Gate) searchAll(dirs []string, search Search) []finds {
	const fewestToShare = 32
	results := make([]finds, len(dirs))
	workers := min(runtime.GOMAXPROCS(0), len(dirs)/fewestToShare+1)
	work := func(worker int) {
		for i := worker; i < len(dirs); i += workers {
			results[i] = g.searchOne(dirs[i], search)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return results
}

func (g *Gate) searchOne(dir string, search Search) (found finds) {
	g.opening(dir)
	entries := slices.DeleteFunc(g.Entries(dir), func(entry fs.DirEntry) bool {
		if entry.IsDir() {
			return !search.Enters(entry.Name())
		}
		return !search.Wants(dir, entry.Name())
	})
	for _, entry := range entries {
		if p := path.Join(dir, entry.Name()); entry.IsDir() {
			found.folders = append(found.folders, p)
		} else {
			found.files = append(found.files, p)
		}
	}
	return found
}
