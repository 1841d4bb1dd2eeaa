package layers

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"syscall"
)

// Consent says what may be opened outside the repository.
type Consent struct {
	Settings      bool `json:"settings"`
	Conversations bool `json:"conversations"`
}

// FullConsent is what --host grants.
var FullConsent = Consent{Settings: true, Conversations: true}

// A Scope says which consent a file needs.
type Scope uint8

// The scopes of files.
const (
	InRepository   Scope = iota // none, unless the file really lies outside
	OnHost                      // Consent.Settings
	InConversation              // Consent.Conversations
)

// MaxFileSize is the most that permtui reads of a settings file.
const MaxFileSize = 16 << 20

// A Gate opens files, and opens none outside the repository without consent.
type Gate struct {
	*Machine
	Consent Consent

	repository string    // empty where every file is the host's, as in the home directory
	configDir  string    // resolved
	shared     *sync.Map // in a scan, the host files already read, by path
	looked     []string  // every path asked for, for live reload
	withheld   *Withheld // if set, hears of what was not opened for lack of consent
}

// NewGate guards everything outside repository, a resolved path.
func NewGate(m *Machine, repository string, consent Consent) *Gate {
	m = m.forOneLook()
	if repository == "/" || Within(m.Resolve(m.Home), repository) {
		repository = ""
	}
	return &Gate{Machine: m, Consent: consent, repository: repository, configDir: m.Resolve(m.ConfigDir())}
}

// inRepository judges a resolved path.
func (g *Gate) inRepository(target string) bool {
	return Within(target, g.repository) && (!Within(target, g.configDir) || Within(g.repository, g.configDir) && g.repository != g.configDir)
}

func (g *Gate) permits(scope Scope) bool {
	return scope == InRepository || scope == OnHost && g.Consent.Settings || scope == InConversation && g.Consent.Conversations
}

var errNoConsent = errors.New("not read without consent")

// find resolves p and settles the consent that it needs.
func (g *Gate) find(p string, scope Scope) (*File, error) {
	f := &File{Path: p, Real: p, Scope: scope}
	if p == "" {
		return f, fs.ErrNotExist
	}
	g.looked = append(g.looked, p)
	var err error
	f.Real, f.info, err = g.locate(p)
	if scope == InRepository && !g.inRepository(f.Real) {
		f.Scope, f.Escapes = OnHost, g.inRepository(p)
	}
	switch {
	case !g.permits(f.Scope):
		g.withheld.add(f)
		return f, errNoConsent
	case err == nil && f.info == nil:
		return f, fs.ErrNotExist
	}
	return f, err
}

func (g *Gate) open(p string, scope Scope) (*os.File, error) {
	f, err := g.find(p, scope)
	if err != nil {
		return nil, err
	}
	return g.openRegular(f.Real, f.info)
}

func (m *Machine) openRegular(target string, info fs.FileInfo) (*os.File, error) {
	switch mode := info.Mode(); {
	case mode.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case mode&(fs.ModeNamedPipe|fs.ModeSocket) != 0:
		return nil, errors.New("it is a pipe or socket, not a file")
	case mode&fs.ModeDevice != 0:
		return nil, errors.New("it is a device, not a file")
	}
	m.opening(target)
	// A pipe swapped in since the look must not hang the open.
	return os.OpenFile(m.OnDisk(target), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (m *Machine) opening(p string) {
	if m.OnOpen != nil {
		m.OnOpen(p)
	}
}

// Read returns the file at p, unparsed. Its State tells how the read went.
func (g *Gate) Read(p string, scope Scope) *File { return g.readUpTo(p, scope, MaxFileSize) }

// readAs reads and parses a file. The result may be shared, and must not be changed.
func (g *Gate) readAs(p string, scope Scope, layer Layer, format Format) *File {
	read := func() *File { return g.Read(p, scope).as(layer, format) }
	if g.shared == nil || scope == InRepository {
		return read()
	}
	once, _ := g.shared.LoadOrStore(p, sync.OnceValue(read))
	return once.(func() *File)()
}

func (g *Gate) readUpTo(p string, scope Scope, limit int64) *File {
	f, err := g.find(p, scope)
	var raw string
	if err == nil {
		raw, err = g.contents(f.Real, f.info, limit)
	}
	switch {
	case err == nil:
		f.State = Loaded
		f.setBytes(raw)
	case errors.Is(err, errNoConsent):
		f.State = NotRead
	case !errors.Is(err, fs.ErrNotExist):
		f.refuse(Cause(err))
	}
	return f
}

func (m *Machine) contents(target string, info fs.FileInfo, limit int64) (string, error) {
	if info.Size() > limit {
		return "", fmt.Errorf("it is over permtui's limit of %d MiB", limit>>20)
	}
	file, err := m.openRegular(target, info)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var raw strings.Builder
	raw.Grow(int(info.Size()))
	_, err = io.CopyBuffer(&raw, io.LimitReader(file, limit), make([]byte, min(info.Size()+1, 32<<10)))
	return raw.String(), err
}

// mayOpenBelow says that files in dir will be opened, though only a file that needs consent tells which.
func (g *Gate) mayOpenBelow(dir string, scope Scope) {
	if g.withheld != nil {
		_, _ = g.find(dir, scope) // it is noted there if it is withheld
	}
}

// list returns the paths in dir that end in suffix, sorted, less hidden ones.
func (g *Gate) list(dir, suffix string, scope Scope) (paths []string) {
	f, err := g.find(dir, scope)
	if err != nil || !f.info.IsDir() {
		return nil
	}
	g.opening(f.Real)
	entries, _ := os.ReadDir(g.OnDisk(f.Real)) // a folder that cannot be listed offers nothing to read
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, suffix) && name[0] != '.' {
			paths = append(paths, path.Join(dir, name))
		}
	}
	return paths
}

// Cause is an error's reason without the path on disk, which callers name their own way.
func Cause(err error) string {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err.Error()
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err.Error()
	}
	return err.Error()
}
