package resolve

import (
	"iter"
	"path"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// A Directory is a working directory besides the project.
type Directory struct {
	Path   string
	File   *layers.File
	Entry  settings.Entry
	Status Status
}

// A directoryIndex holds the additional directories that count, so that a call costs the same however many there are.
// Each stands in it as it is spelt, and as its links lead.
type directoryIndex struct {
	addedBy     map[string][]*layers.File
	inLowerCase map[string]bool
	// orAbove holds each of them as it is spelt, and the folders that it lies in.
	orAbove map[string]bool
	// bases is where a relative deny or ask is measured from: the project, and then each of them.
	bases []string
}

func (r *Resolution) indexDirectories() *directoryIndex {
	x := &directoryIndex{
		addedBy:     map[string][]*layers.File{},
		inLowerCase: map[string]bool{},
		orAbove:     map[string]bool{},
		bases:       []string{r.Stack.Project},
	}
	for _, dir := range r.Directories {
		// Claude Code skips an entry inside the project, even a link that leads out of it.
		if dir.Status != InEffect || host.Within(dir.Path, r.Stack.Project) {
			continue
		}
		for _, place := range []string{dir.Path, r.target(dir.Path)} {
			if x.addedBy[place] == nil && place != r.Stack.Project {
				x.bases = append(x.bases, place)
			}
			x.addedBy[place] = append(x.addedBy[place], dir.File)
			x.inLowerCase[strings.ToLower(place)] = true
		}
		for above := range upwardFrom(dir.Path) {
			x.orAbove[above] = true
		}
	}
	return x
}

// upwardFrom yields a clean path, and then each folder that it lies in.
func upwardFrom(p string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(p) && p != "/" && p != "." {
			p = path.Dir(p)
		}
	}
}

// Bases returns every folder that a path rule is measured from, starting with [Resolution.Base].
// A relative deny or ask also counts in each additional directory. Recorded: "added directory".
func (r *Resolution) Bases(of *Rule) []string {
	if of.Anchor == rule.AtCurrent {
		return r.RelativeBases(of.List)
	}
	return []string{r.Base(of)}
}

// RelativeBases is Bases for any relative rule of a list.
func (r *Resolution) RelativeBases(list settings.List) []string {
	if list == settings.Allow {
		return []string{r.Stack.Project}
	}
	return r.directories().bases
}

// belowBases offers the part of a lower-case path below each base, for the rules of one anchor, list and file.
func (r *Resolution) belowBases(
	lower string, anchor rule.Anchor, list settings.List, f *layers.File, offer func(string),
) {
	if anchor == rule.AtRoot {
		lower, _ = r.Stack.OS.WithoutUNC(lower)
	}
	if below, inside := PathBelow(lower, r.anchorDir(anchor, f)); inside {
		offer(below)
	}
	if anchor != rule.AtCurrent || list == settings.Allow || r.Directories == nil {
		return
	}
	for dir := range upwardFrom(path.Dir(lower)) {
		if r.directories().inLowerCase[dir] {
			below, _ := PathBelow(lower, dir)
			offer(below)
		}
	}
}
