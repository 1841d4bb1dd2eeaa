package resolve

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
)

// target follows the links in a clean path.
func (r *Resolution) target(p string) string {
	if r.keepsFiles {
		return r.followOnce(p).path
	}
	return r.follow(p).path
}

func (r *Resolution) followOnce(p string) destination {
	known, found := r.links.Load(p)
	if !found {
		known, _ = r.links.LoadOrStore(p, r.follow(p))
	}
	return known.(destination)
}

// IsDir reports whether a clean path leads to a folder.
func (r *Resolution) IsDir(p string) bool {
	return (!r.keepsFiles || !r.followOnce(p).missing) && r.Stack.Disk.IsDir(p)
}

// A destination is where a path leads.
type destination struct {
	path    string
	missing bool
}

// follow keeps each folder's answer, since calls share their folders, and looks at nothing in a missing one.
func (r *Resolution) follow(p string) destination {
	const mostFolders = 64 // deeper than this, asking about each in turn costs more than it saves
	if p == "/" || !path.IsAbs(p) || strings.Count(p, "/") > mostFolders {
		return destination{path: r.Stack.Disk.Resolve(p)}
	}
	slash := strings.LastIndexByte(p, '/')
	dir := cmp.Or(p[:slash], "/")
	folder := r.followOnce(dir)
	if folder.path != dir {
		p = path.Join(folder.path, p[slash:])
	}
	if folder.missing {
		return destination{path: p, missing: true}
	}
	presence := r.Stack.Disk.Peek(p)
	if presence == host.MaybeLink {
		return destination{path: r.Stack.Disk.Resolve(p)}
	}
	return destination{path: p, missing: presence == host.Missing}
}

// Holds reports whether dir has an entry of this name, in any case.
func (r *Resolution) Holds(dir, name string) bool { return r.namesIn(dir)[strings.ToLower(name)] }

// Names lists a folder's entries, in lower case.
func (r *Resolution) Names(dir string) []string { return slices.Collect(maps.Keys(r.namesIn(dir))) }

// namesIn returns a folder's entries in lower case. The listing is kept, since rules share their anchors.
func (r *Resolution) namesIn(dir string) map[string]bool {
	known, found := r.listings.Load(dir)
	if !found {
		names := map[string]bool{}
		for _, entry := range r.Stack.Disk.Names(dir) {
			names[strings.ToLower(entry)] = true
		}
		known, _ = r.listings.LoadOrStore(dir, names)
	}
	return known.(map[string]bool)
}
