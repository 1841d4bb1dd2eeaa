package layers

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"permtui/layers/git"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/session"
)

// Trust says whether the user has accepted Claude Code's trust dialog for the project.
type Trust uint8

// What is known of trust.
const (
	TrustUnknown Trust = iota
	Trusted
	Untrusted
)

func (t Trust) String() string { return [...]string{"unknown", "trusted", "untrusted"}[t] }

// A Lookup answers the questions about the disk that a decision needs. It opens no file.
type Lookup interface {
	Resolve(path string) string
	InTrueCase(path string) string
	IsOnDisk() bool // false where a revision stands in, which is for any teammate's machine
	Names(dir string) []string
	IsDir(path string) bool
	Peek(path string) host.Presence
	Stat(path string) fs.FileInfo
	WhyUnwritable(path string) string
	FindProgram(name string) string
	LacksProgram(name string) bool
}

// A Stack is everything that bears on permissions in one project. It does not
// change; the With methods return copies, which exist only in memory.
type Stack struct {
	OS        host.OS
	Home      string
	UserNames []string // to hide in what is shared
	ConfigDir string
	StateFile string
	PolicyDir string
	Project   string
	Checkout  git.Checkout
	Disk      Lookup
	Env       func(name string) string // the environment that Claude Code would be started in
	IsRoot    bool                     // it would run as the superuser

	Consent       host.Consent
	Release       release.Version
	ReleaseSource ReleaseSource
	Launch        Launch
	Trust         Trust

	Files    []*File // weakest first. Of several editors, the first is the chosen one.
	Unloaded []*File // files that look like settings but that Claude Code does not read from here

	Extras

	Agents []*AgentStack

	Sites []*Site // the workflows and dev containers that start Claude Code
	Site  *Site   // the one that this stack stands for, or nil: see [Stack.AtSite]

	Expectations *File // what the team expects

	ServerFiles   []*File       // those that define MCP servers, besides any of plugins
	OtherPolicy   []redact.Text // sources of policy that are there but that permtui cannot interpret
	Conversations []session.Conversation

	newGate    func() *host.Gate
	histories  *histories
	gitExclude *File // once a plan has changed it

	Looked []string // every path that was asked for, found or not
}

// File returns the strongest file of a layer, or the first of an editor's. It is
// nil only for launch flags and policy, where there are none.
func (s *Stack) File(layer Layer) (found *File) {
	for _, f := range s.Files {
		if f.Layer == layer && (found == nil || !layer.IsEditors()) {
			found = f
		}
	}
	return found
}

// FilesOf returns a layer's files, weakest first.
func (s *Stack) FilesOf(layer Layer) []*File {
	return slices.DeleteFunc(slices.Clone(s.Files), func(f *File) bool { return f.Layer != layer })
}

// Unread returns the files that await consent.
func (s *Stack) Unread() []*File {
	return slices.DeleteFunc(slices.Clone(s.Files), func(f *File) bool { return f.State != NotRead })
}

// Map returns the stack with each file replaced by change's result.
func (s *Stack) Map(change func(*File) *File) *Stack {
	changed := *s
	changed.Files = slices.Clone(s.Files)
	changed.Unloaded = slices.Clone(s.Unloaded)
	for _, files := range [][]*File{changed.Files, changed.Unloaded} {
		for i, f := range files {
			files[i] = change(f)
		}
	}
	return &changed
}

// With returns the stack with file in place of the one at the same path.
func (s *Stack) With(file *File) *Stack {
	if file.Format == Markdown {
		changed := *s
		changed.Extras = s.with(file)
		return &changed
	}
	if file.Format == ServersJSON {
		changed := *s
		others := slices.DeleteFunc(slices.Clone(s.ServerFiles), func(f *File) bool { return f.Path == file.Path })
		changed.ServerFiles = append([]*File{file}, others...)
		return &changed
	}
	if strings.HasSuffix(file.Path, "/info/exclude") {
		changed := *s
		changed.gitExclude = file
		return &changed
	}
	if file.Format == ExpectationsJSON {
		changed := *s
		changed.Expectations = file
		return &changed
	}
	return s.Map(func(f *File) *File {
		if f.Path == file.Path && f.Layer == file.Layer {
			return file
		}
		return f
	})
}

// Without returns the stack as if the chosen files did not exist.
func (s *Stack) Without(chosen func(*File) bool) *Stack {
	return s.Map(func(f *File) *File {
		if chosen(f) {
			return f.Gone()
		}
		return f
	})
}

// WithoutLaunch returns the stack as if Claude Code were started with no flags.
func (s *Stack) WithoutLaunch() *Stack {
	changed := s.Without(func(f *File) bool { return f.Layer == Flags })
	changed.Launch = Launch{}
	changed.Extras = s.extrasIn(func(f *File) bool { return f.Layer != Flags })
	return changed
}

// WithTrust returns the stack as it will be once the folder is trusted.
func (s *Stack) WithTrust() *Stack {
	changed := *s
	changed.Trust = Trusted
	return &changed
}

// WithEditor returns the stack with another editor chosen.
func (s *Stack) WithEditor(name string) *Stack {
	changed := *s
	if at := slices.IndexFunc(
		s.Files,
		func(f *File) bool { return f.Layer == EditorUser && string(f.Name) == name },
	); at > 0 {
		changed.Files = slices.Concat(s.Files[at:at+1], s.Files[:at], s.Files[at+1:])
	}
	return &changed
}

// BelowGitRoot reports whether the project is a subfolder of its checkout.
func (s *Stack) BelowGitRoot() bool {
	return s.Checkout.Root != "" && s.Checkout.Root != s.Project && s.Checkout.Root != s.Home
}

// SharesLocalFile reports whether Claude Code reads one local file from every folder of the checkout.
func (s *Stack) SharesLocalFile() bool {
	main := s.Checkout.Main
	return main != "" && main != s.Home && s.OS != host.Windows && s.Release >= release.LocalFileAtGitRoot
}

// StartedIn returns the stack as Claude Code would find it in another folder, given which files it still reads there.
// A settings file of that folder's own counts if it is among the Unloaded.
func (s *Stack) StartedIn(dir string, stillRead func(*File) bool) *Stack {
	there := s.Without(func(f *File) bool { return !stillRead(f) })
	there.Project = dir
	if !host.Within(dir, s.Project) {
		there.Extras = s.extrasIn(stillRead)
		there.ServerFiles = slices.DeleteFunc(slices.Clone(s.ServerFiles), func(f *File) bool { return !stillRead(f) })
	}
	if !stillRead(s.Expectations) {
		there.Expectations = s.Expectations.Gone()
	}
	for layer, name := range map[Layer]string{Project: "settings.json", Local: "settings.local.json"} {
		own := path.Join(dir, ".claude", name)
		if found := slices.IndexFunc(s.Unloaded, func(f *File) bool { return f.Path == own }); found >= 0 {
			slot := slices.IndexFunc(there.Files, func(f *File) bool { return f.Layer == layer })
			loaded := *s.Unloaded[found]
			loaded.Layer = layer
			there.Files[slot] = loaded.WithBytes(loaded.raw)
		}
	}
	return there
}

// EditableFiles lists the files that a fix may have changed: the settings, expectations, servers and extensions.
func (s *Stack) EditableFiles() []*File {
	files := slices.Concat(s.Files, []*File{s.Expectations}, s.ServerFiles)
	for _, e := range s.Extensions {
		files = append(files, e.File)
	}
	return files
}

// RepositoryAlone returns the stack as a teammate with no files of their own has it, once they trust the folder.
func (s *Stack) RepositoryAlone() *Stack {
	alone := s.WithoutLaunch().Without(func(f *File) bool { return !f.ComesWithClone() }).WithTrust()
	alone.Extras = s.extrasIn((*File).FromRepository)
	alone.IsRoot = false
	alone.Env = func(string) string { return "" }
	return alone
}
