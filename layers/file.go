package layers

import (
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"permtui/layers/execpolicy"
	"permtui/layers/expectation"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/layers/tomldoc"
)

// A Format says how a file is written.
type Format uint8

// The formats of files.
const (
	PlainText        Format = iota // one pattern a line
	ClaudeJSON                     // Claude Code's settings
	StateJSON                      // .claude.json
	EditorJSON                     // VS Code's settings
	WorkspaceJSON                  // a .code-workspace file
	Markdown                       // a skill, command or subagent
	PluginJSON                     // a plugin's manifest or hooks
	ServersJSON                    // an .mcp.json
	Starlark                       // one of Codex's .rules files
	ExpectationsJSON               // permtui's own file in a project
	TOML                           // another agent's settings
)

// Dialect is the JSON that the format takes.
func (f Format) Dialect() jsondoc.Dialect { return f == EditorJSON || f == WorkspaceJSON }

// A File is one source of settings. It does not change once loaded.
type File struct {
	Layer  Layer
	Format Format
	Scope  host.Scope
	State  State
	Path   string      // as Claude Code finds it; empty for launch flags
	Real   string      // with links followed
	Name   redact.Text // the editor or launch flag that it stands for, if any

	FromArguments bool  // it holds the rules and mode that were given as flags, and is no file
	Escapes       bool  // reached through a link that leaves the repository
	Tracked       bool  // committed, so anyone may have written it
	Linked        bool  // its .claude folder is a link
	FromDevice    bool  // policy from the registry or a profile, and no text that has lines
	IsRemoteHalf  bool  // an editor's settings on a remote host; the rest are on the user's own computer
	SameAs        Layer // with State Repeated
	IfRead        *File // with State Skipped: the file that a launch flag leaves out

	settings.Settings
	Values    tomldoc.Values     // of a TOML file
	OtherKeys tomldoc.Values     // see [tomldoc.Document]
	Policy    execpolicy.Program // of a Starlark file
	Expected  expectation.Set

	raw, text string
	present   bool
	info      fs.FileInfo
	lines     func() []int
}

// Windows PowerShell saves UTF-16 with this mark, and Claude Code reads settings that have it.
const utf16Mark = "\xff\xfe"

var utf16 = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)

func decode(raw string) string {
	if strings.HasPrefix(raw, utf16Mark) {
		raw, _ = utf16.NewDecoder().String(raw) // bad units become U+FFFD, never an error
	}
	return raw
}

func (f *File) setBytes(raw string) {
	text := decode(raw)
	f.raw, f.text, f.present = raw, text, true
	f.lines = sync.OnceValue(func() []int { return lineStarts(text) })
}

func (f *File) refuse(cause redact.Text) {
	f.State = Unreadable
	f.Faults = []settings.Fault{{Cause: cause}}
}

// Present reports whether the file was read, or was made in memory.
func (f *File) Present() bool { return f.present }

// Source is the file's text, secrets and all. It is for editing, never for display.
func (f *File) Source() string { return f.text }

// Bytes is the file as stored. It is for writing, never for display.
func (f *File) Bytes() string { return f.raw }

// Modified is when the file last changed on disk.
func (f *File) Modified() time.Time {
	if f.info == nil {
		return time.Time{}
	}
	return f.info.ModTime()
}

// WithSource returns the file as it would be with other text, in the same encoding.
func (f *File) WithSource(text string) *File {
	if strings.HasPrefix(f.raw, utf16Mark) {
		text, _ = utf16.NewEncoder().String(text) // every rune encodes
	}
	return f.WithBytes(text)
}

// WithBytes returns the file as it would be with other stored bytes.
func (f *File) WithBytes(raw string) *File {
	changed := *f
	changed.State = Loaded
	changed.Settings = settings.Settings{}
	changed.Values = nil
	changed.setBytes(raw)
	return changed.as(f.Layer, f.Format)
}

// Gone returns the file as it would be if it did not exist.
func (f *File) Gone() *File {
	return &File{
		Layer:        f.Layer,
		Format:       f.Format,
		Scope:        f.Scope,
		Path:         f.Path,
		Real:         f.Real,
		Name:         f.Name,
		IsRemoteHalf: f.IsRemoteHalf,
	}
}

// leftOut returns the file as it is where Claude Code does not look at it.
func (f *File) leftOut() *File {
	stub := f.Gone()
	stub.State = Skipped
	return stub
}

// as parses a file that was just read.
func (f *File) as(layer Layer, format Format) *File {
	f.Layer, f.Format = layer, format
	switch {
	case f.State != Loaded:
		return f
	case format == ClaudeJSON && layer == Managed:
		f.Settings = settings.ParsePolicy(f.text, len(f.raw))
	case format == ClaudeJSON:
		f.Settings = settings.ParseClaude(f.text, len(f.raw))
	case format == EditorJSON || format == WorkspaceJSON:
		f.Settings = settings.ParseEditor(f.text, f.editorObject())
	case format == ServersJSON:
		f.Settings = settings.ParseProjectServers(f.text)
	case format == ExpectationsJSON:
		f.Expected = expectation.Parse(f.text)
	case format == Starlark:
		f.runStarlark()
	case format == TOML:
		f.parseTOML()
	}
	switch f.ParseResult {
	case settings.Rejected:
		f.State = Rejected
	case settings.PastLimits:
		f.State = Unreadable
	}
	return f
}

// editorObject is the key of the object that holds an editor's settings.
func (f *File) editorObject() []string {
	if f.Format == WorkspaceJSON {
		return []string{"settings"}
	}
	return nil
}

// EditorKey is where the file keeps one of the editor's settings.
func (f *File) EditorKey(name string) []string { return append(f.editorObject(), name) }

// EditorDocument is the object that holds the editor's settings.
func (f *File) EditorDocument() gjson.Result { return jsondoc.Find(f.Document(), f.editorObject()...) }

// ModeKey is where the file keeps its starting mode.
func (f *File) ModeKey() []string {
	if f.Format == ClaudeJSON {
		return []string{settings.KeyPermissions, settings.KeyMode}
	}
	return f.EditorKey(settings.KeyEditorMode)
}

// Personal reports whether the file is the user's own, not the team's or an administrator's.
func (f *File) Personal() bool {
	return f.Layer == User || f.Layer == EditorUser || f.Layer == Local && !f.Tracked
}

// FromRepository reports whether the file comes with a clone, so that a stranger may have written it.
func (f *File) FromRepository() bool { return f.Layer == Project || f.Tracked || f.Linked }

// ComesWithClone is FromRepository, and also counts the editor's workspace file.
func (f *File) ComesWithClone() bool { return f.FromRepository() || f.Layer == EditorWorkspace }

// OnlyTooLarge reports whether Claude Code rejects the file for its size alone.
func (f *File) OnlyTooLarge() bool { return len(f.Faults) == 1 && f.Faults[0].Size }

// WithoutSizeLimit returns the file as it would be if Claude Code took a file of any size.
func (f *File) WithoutSizeLimit() *File {
	if !f.OnlyTooLarge() {
		return f
	}
	loaded := *f
	loaded.State = Loaded
	loaded.ParseResult = settings.Accepted
	loaded.Faults = nil
	return &loaded
}
