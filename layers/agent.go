package layers

import (
	"path"
	"slices"
	"strings"
	"time"

	"permtui/layers/execpolicy"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/layers/tomldoc"
)

// An AgentReader finds the files of a coding agent other than Claude Code.
type AgentReader interface {
	// ID is the agent's name in flags and JSON.
	ID() string
	// Name is the agent's name for people.
	Name() redact.Text
	// Read finds the agent's files. args are the flags that it is started with.
	Read(g *Reader, s *Stack, args []string) *AgentStack
	// LastRecording reads the agent's latest session in a project. Without consent or a session it is nil.
	LastRecording(g *host.Gate, home, project string) *Recording
}

// An AgentStack is what was read of another agent. Each File's Name says which of its layers it is.
type AgentStack struct {
	Reader AgentReader
	Home   string
	Files  []*File // weakest first
	Limits []*File // an administrator's requirements
	Trust  Trust   // unless the agent keeps trust in its Files
}

// AllFiles returns the files and the limits.
func (s *AgentStack) AllFiles() []*File { return slices.Concat(s.Files, s.Limits) }

// Configured reports whether any of the agent's files is there.
func (s *AgentStack) Configured() bool {
	return slices.ContainsFunc(s.AllFiles(), func(f *File) bool { return f.State != Absent && f.State != NotRead })
}

// A Recording is the mode that an agent last recorded in the project, in its own values.
type Recording struct {
	Values map[string]string // by settings key
	Time   time.Time
}

// ReadTOML reads one layer of another agent's settings.
func (g *Reader) ReadTOML(name redact.Text, layer Layer, p string, scope host.Scope) *File {
	return g.readNamed(name, layer, TOML, p, scope)
}

// TOMLFlags stands for an agent's command line, written as the keys that it sets. It is empty for no lines.
func TOMLFlags(name redact.Text, lines []string) []*File {
	if lines == nil {
		return nil
	}
	flags := &File{Layer: Flags, Format: TOML, Name: name}
	return []*File{flags.WithBytes(strings.Join(lines, "\n"))}
}

// ReadRules reads each .rules file of a folder. A link is not opened, since Codex passes it over.
func (g *Reader) ReadRules(name redact.Text, layer Layer, dir string, scope host.Scope) (files []*File) {
	for _, p := range g.ListWithHidden(dir, ".rules", scope) {
		f := &File{Path: p, Real: p, Layer: layer, Format: Starlark, State: Skipped, Name: name}
		if g.Resolve(p) == path.Join(g.Resolve(dir), path.Base(p)) {
			f = g.readNamed(name, layer, Starlark, p, scope)
		}
		files = append(files, f)
	}
	return files
}

func (f *File) runStarlark() {
	var fault *execpolicy.Fault
	if f.Policy, fault = execpolicy.Run(f.raw); fault == nil {
		return
	}
	f.State = Rejected
	if fault.IsOurs {
		f.State = Unreadable
	}
	f.Faults = []settings.Fault{{Offset: f.OffsetOfLine(fault.Line), Cause: redact.Show(fault.Cause)}}
}

func (f *File) parseTOML() {
	if limit := settings.LimitPassed(f.text); limit != "" {
		f.refuse(limit)
		return
	}
	doc, faultyLine := tomldoc.Parse(f.text)
	if doc.IsTooDeep {
		f.refuse("a key has more than permtui's limit of 32 parts")
	}
	f.Values, f.OtherKeys = doc.Values, doc.Others
	if faultyLine > 0 {
		offset := f.OffsetOfLine(faultyLine)
		f.State = Rejected
		f.Faults = []settings.Fault{{Offset: offset, Cause: "a TOML syntax error, or a key that is given twice"}}
	}
}
