package layers

import (
	"errors"
	"io/fs"
	"sync"

	"permtui/layers/host"
	"permtui/layers/redact"
)

// A Reader reads files through the gate, and parses them.
type Reader struct {
	*host.Gate
	isTracked func(p string) bool // by git, in the project's checkout
	shared    *sync.Map           // in a scan, the host files already parsed, by path
	visited   map[visit]bool      // the folders of extensions already read
}

// read returns the file at p, unparsed. Its State tells how the read went.
func (g *Reader) read(p string, scope host.Scope) *File {
	found := g.Read(p, scope)
	// Inside the sandbox, a missing file looks like a hidden one. But it stands in for missing files only in the
	// project, and a file that git tracks is there.
	if errors.Is(found.Err, host.ErrSandboxed) && scope == host.InRepository && !g.isTracked(found.Real) {
		found.Err, found.Info = fs.ErrNotExist, nil
	}
	return fileOf(found)
}

func fileOf(found host.File) *File {
	f := &File{Path: found.Path, Real: found.Real, Scope: found.Scope, Escapes: found.Escapes, info: found.Info}
	switch {
	case found.Err == nil:
		f.State = Loaded
		f.setBytes(found.Bytes)
	case errors.Is(found.Err, host.ErrNoConsent):
		f.State = NotRead
	case !errors.Is(found.Err, fs.ErrNotExist):
		f.refuse(redact.Show(host.Cause(found.Err)))
	}
	return f
}

// readNamed reads and parses a file of an editor or of another agent. A scan parses each file of the host once:
// running a long file of Codex's rules again for each project takes seconds.
func (g *Reader) readNamed(name redact.Text, layer Layer, format Format, p string, scope host.Scope) *File {
	parse := func() *File { return g.read(p, scope).as(layer, format) }
	if g.shared != nil && scope != host.InRepository {
		once, _ := g.shared.LoadOrStore(p, sync.OnceValue(parse))
		parse = once.(func() *File)
	}
	named := *parse()
	named.Name = name
	return &named
}
