package resolve

import (
	"path"
	"slices"

	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// ofDirectories yields a call for each working directory that came or went and that matters.
func (c contrast) ofDirectories(yield func(Difference) bool) bool {
	was := c.before.workingDirectories()
	is := c.after.workingDirectories()
	for _, dir := range slices.Concat(c.after.Directories, c.before.Directories) {
		key := directoryKey{dir.Path, dir.File.FromRepository()}
		if was[key] == is[key] {
			continue
		}
		about := Difference{Kind: OfDirectory, From: c.from, Gained: is[key], Subject: c.after.Stack.Tilde(dir.Path)}
		about.Place = &Place{dir.File, dir.Entry.Offset}
		was[key] = is[key] // a repeated directory is one change
		file := path.Join(dir.Path, readableFiller)
		// Removing a working directory is critical, so losing one can loosen.
		removal := ShellCall("rm -r " + shell.Quote(dir.Path))
		found := witnesses{sought: tighterCall}
		if about.Gained {
			found.sought = looserCall
		}
		c.tryAll(&found, c.after.callsOnPath(rule.Read, file, readableFiller))
		c.tryAll(&found, c.after.callsOnPath(rule.Edit, file, readableFiller))
		if !about.Gained {
			found.sought = bothCalls
			c.try(&found, &removal)
		}
		for _, difference := range found.differences(about) {
			if !yield(difference) {
				return false
			}
		}
	}
	return true
}

// A directoryKey tells a repository's directory from the user's, since the block keys do.
type directoryKey struct {
	path           string
	fromRepository bool
}

func (r *Resolution) workingDirectories() map[directoryKey]bool {
	dirs := map[directoryKey]bool{}
	for _, dir := range r.Directories {
		if dir.Status == InEffect {
			dirs[directoryKey{dir.Path, dir.File.FromRepository()}] = true
		}
	}
	return dirs
}
