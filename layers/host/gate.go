package host

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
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
	Named                       // none: the user named this very file
	OnHost                      // Consent.Settings
	InConversation              // Consent.Conversations
)

// MaxFileSize is the most that permtui reads of a settings file.
const MaxFileSize = 16 << 20

// A Gate opens files, and opens none outside the repository without consent. It is for one goroutine.
type Gate struct {
	*Machine
	Consent Consent
	// Looked is every path that was asked for, found or not.
	Looked []string
	// Withheld, if set, hears of what was not opened for lack of consent.
	Withheld *Withheld

	repository string // empty where every file is the host's, as in the home directory
	configDir  string // resolved
	lastFolder struct{ path, resolved string }
}

// NewGate demands consent for everything outside repository, a resolved path.
func NewGate(m *Machine, repository string, consent Consent) *Gate {
	if repository == "/" || Within(m.Resolve(m.Home), repository) {
		repository = ""
	}
	return &Gate{Machine: m, Consent: consent, repository: repository, configDir: m.Resolve(m.ConfigDir())}
}

// RepositoryOf is the folder whose files need no consent. gitRoot is empty outside git.
// A home directory kept in git does not make the user's own files the project's.
func RepositoryOf(project, gitRoot, home string) string {
	if gitRoot == "" || Within(home, gitRoot) {
		return project
	}
	return gitRoot
}

// InRepository judges a resolved path. Claude Code's own folder is the user's, unless the repository lies inside it.
func (g *Gate) InRepository(target string) bool {
	liesInConfig := Within(g.repository, g.configDir) && g.repository != g.configDir
	return Within(target, g.repository) && (liesInConfig || !Within(target, g.configDir))
}

func (g *Gate) permits(scope Scope) bool {
	switch scope {
	case OnHost:
		return g.Consent.Settings
	case InConversation:
		return g.Consent.Conversations
	}
	return true
}

// WorthAsking reports whether asking for files of a scope can come to anything: they are opened, or noted as withheld.
func (g *Gate) WorthAsking(scope Scope) bool { return g.permits(scope) || g.Withheld != nil }

// ErrNoConsent is the reason why a file outside the repository was not opened.
var ErrNoConsent = errors.New("it is not read without your consent")

// A File is what the gate found at a path.
type File struct {
	Path    string
	Real    string // with links followed
	Scope   Scope
	Escapes bool        // it is reached through a link that leaves the repository
	Info    fs.FileInfo // nil if nothing is there
	Bytes   string
	Err     error // fs.ErrNotExist, ErrNoConsent, or why it could not be read
}

// find resolves p and settles the consent that it needs. It opens nothing.
func (g *Gate) find(p string, scope Scope) File {
	f := File{Path: p, Real: p, Scope: scope}
	if p == "" {
		f.Err = fs.ErrNotExist
		return f
	}
	g.Looked = append(g.Looked, p)
	if scope == InConversation {
		f.Real, f.Info, f.Err = g.locateOneOfMany(p)
	} else {
		f.Real, f.Info, f.Err = g.locate(p)
	}
	if scope == InRepository && !g.InRepository(f.Real) {
		f.Scope = OnHost
		f.Escapes = g.InRepository(p)
	}
	switch {
	case !g.permits(f.Scope):
		g.Withheld.add(&f)
		f.Err = ErrNoConsent
	case f.Err == nil && f.Info == nil:
		f.Err = fs.ErrNotExist
	}
	return f
}

// locateOneOfMany follows the path to a folder only once, since it may hold thousands of transcripts.
func (g *Gate) locateOneOfMany(p string) (target string, info fs.FileInfo, err error) {
	folder := path.Dir(p)
	if folder != g.lastFolder.path {
		g.lastFolder.path, g.lastFolder.resolved = folder, g.Resolve(folder)
	}
	return g.locateFrom(g.lastFolder.resolved, path.Base(p))
}

// LastChange is when a transcript was last written, or the zero time if it is not there.
func (g *Gate) LastChange(transcript string) time.Time {
	if _, info, _ := g.locateOneOfMany(transcript); info != nil {
		return info.ModTime()
	}
	return time.Time{}
}

// Open is for a file that is too large to read whole.
func (g *Gate) Open(p string, scope Scope) (fs.File, error) {
	f := g.find(p, scope)
	if f.Err != nil {
		return nil, f.Err
	}
	return g.openRegular(f.Real, f.Info)
}

// Read returns the file at p, if it is no larger than MaxFileSize.
func (g *Gate) Read(p string, scope Scope) File { return g.ReadUpTo(p, scope, MaxFileSize) }

// ReadUpTo is Read with another limit.
func (g *Gate) ReadUpTo(p string, scope Scope, limit int64) File {
	f := g.find(p, scope)
	if f.Err == nil {
		f.Bytes, f.Err = g.contents(f.Real, f.Info, limit)
	}
	return f
}

// MayOpenBelow says that files in dir will be opened, though only a file that needs consent tells which.
func (g *Gate) MayOpenBelow(dir string, scope Scope) {
	if g.Withheld != nil {
		g.find(dir, scope)
	}
}

// List returns the paths in dir that end in suffix, sorted, less hidden ones.
func (g *Gate) List(dir, suffix string, scope Scope) []string {
	return slices.DeleteFunc(g.ListWithHidden(dir, suffix, scope), func(p string) bool { return path.Base(p)[0] == '.' })
}

// ListWithHidden is List, and also has the names that start with a dot.
func (g *Gate) ListWithHidden(dir, suffix string, scope Scope) []string {
	paths, _ := g.ReadFolder(dir, scope)
	return slices.DeleteFunc(paths, func(p string) bool { return !strings.HasSuffix(p, suffix) })
}

// ReadFolder returns every path in dir, sorted, and the folder itself, whose Err says why it could not be listed.
func (g *Gate) ReadFolder(dir string, scope Scope) (paths []string, folder File) {
	folder = g.find(dir, scope)
	if folder.Err != nil || !folder.Info.IsDir() {
		return nil, folder
	}
	g.opening(folder.Real)
	var entries []fs.DirEntry
	entries, folder.Err = g.Files.ReadDir(nameOf(folder.Real))
	for _, entry := range entries {
		paths = append(paths, path.Join(dir, entry.Name()))
	}
	return paths, folder
}

// Withheld lists what the gate would open with more consent. A folder ends in a slash, and stands for the files in it.
type Withheld struct{ Settings, Conversations []string }

func (w *Withheld) add(f *File) {
	if w == nil || f.Info == nil {
		return
	}
	list, name := &w.Settings, f.Real
	if f.Scope == InConversation {
		list = &w.Conversations
	}
	if f.Info.IsDir() {
		name += "/"
	}
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}

// BelongsTo reports whether work in dir is work on project:
// both lie in one repository, or outside git dir lies in project.
func (m *Machine) BelongsTo(dir, project string) bool {
	home := m.Resolve(m.Home)
	top := RepositoryOf(project, m.FindAbove(project, ".git"), home)
	if Within(home, top) {
		return dir == project // every project lies in the home directory
	}
	nested := m.FindAbove(dir, ".git")
	return Within(dir, top) && (nested == top || !Within(nested, top))
}
