package layers

import (
	"errors"
	"io/fs"
	"sync"

	"permtui/layers/host"
)

// A Reader reads files through the gate, and parses them.
type Reader struct {
	*host.Gate
	shared   *sync.Map // in a scan, the host files already read, by path
	unparsed []func()  // each parses one extension
	parsing  sync.WaitGroup
	visited  map[visit]bool // the folders of extensions already read
}

// read returns the file at p, unparsed. Its State tells how the read went.
func (g *Reader) read(p string, scope host.Scope) *File { return fileOf(g.Read(p, scope)) }

func fileOf(found host.File) *File {
	f := &File{Path: found.Path, Real: found.Real, Scope: found.Scope, Escapes: found.Escapes, info: found.Info}
	switch {
	case found.Err == nil:
		f.State = Loaded
		f.setBytes(found.Bytes)
	case errors.Is(found.Err, host.ErrNoConsent):
		f.State = NotRead
	case !errors.Is(found.Err, fs.ErrNotExist):
		f.refuse(host.Cause(found.Err))
	}
	return f
}

// startParsing parses a large settings file beside the reading of the next. The result waits for it.
func (f *File) startParsing(layer Layer) func() *File {
	const large = 32 << 10 // enough to repay waking a thread
	parsed := sync.OnceValue(func() *File { return f.as(layer, ClaudeJSON) })
	if len(f.text) >= large {
		go parsed()
	}
	return parsed
}

// readShared reads and parses a file. In a scan, projects share the result, so it must not be changed.
func (g *Reader) readShared(p string, scope host.Scope, layer Layer, format Format) *File {
	read := func() *File { return g.read(p, scope).as(layer, format) }
	if g.shared == nil || scope == host.InRepository {
		return read()
	}
	once, _ := g.shared.LoadOrStore(p, sync.OnceValue(read))
	return once.(func() *File)()
}
