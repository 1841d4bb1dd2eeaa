package layers

import (
	"cmp"
	"io/fs"
	"slices"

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

// BelowGitRoot reports whether the project is a subfolder of its checkout.
func (s *Stack) BelowGitRoot() bool {
	return s.Checkout.Root != "" && s.Checkout.Root != s.Project && s.Checkout.Root != s.Home
}

// SharesLocalFile reports whether Claude Code reads one local file from every folder of the checkout.
func (s *Stack) SharesLocalFile() bool {
	main := s.Checkout.Main
	return main != "" && main != s.Home && s.OS != host.Windows && s.Release >= release.LocalFileAtGitRoot
}

// EditableFiles lists the files that a fix may have changed: the settings, expectations, servers and extensions.
func (s *Stack) EditableFiles() []*File {
	files := slices.Concat(s.Files, []*File{s.Expectations}, s.ServerFiles)
	for _, e := range s.Extensions {
		files = append(files, e.File)
	}
	return files
}

// TrustedFolder is the folder whose trust counts; a trusted parent does not.
func (s *Stack) TrustedFolder() string { return cmp.Or(s.Checkout.Main, s.Project) }
