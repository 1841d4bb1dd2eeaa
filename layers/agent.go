package layers

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/go-faster/jx"
	"github.com/tidwall/gjson"
)

// An Agent is a coding agent whose permissions permtui can show.
type Agent uint8

// The agents.
const (
	Claude Agent = iota
	Codex
	Kimi
)

func (a Agent) String() string { return [...]string{"Claude Code", "Codex", "Kimi Code"}[a] }

// An AgentStack is what was read of an agent other than Claude Code. Each File's Name says which of its layers it is.
type AgentStack struct {
	Agent  Agent
	Home   string
	Files  []*File // weakest first
	Limits []*File // an administrator's requirements
	Trust  Trust   // for Kimi Code; Codex keeps trust in its files
}

// Configured reports whether any of the agent's files is there.
func (s *AgentStack) Configured() bool {
	return slices.ContainsFunc(slices.Concat(s.Files, s.Limits), func(f *File) bool { return f.State != Absent && f.State != NotRead })
}

// A Recording is the mode that an agent last recorded in the project, in its own values.
type Recording struct {
	Values map[string]string // by settings key
	Time   time.Time
}

// LastRecording reads an agent's latest session in the project. Without consent or a session it is nil.
func LastRecording(m *Machine, s *Stack, agent *AgentStack) *Recording {
	return (&Gate{Machine: m, Consent: s.Consent}).lastRecording(s, agent)
}

func (g *Gate) lastRecording(s *Stack, agent *AgentStack) *Recording {
	if agent.Agent == Codex {
		return g.lastCodexRecording(agent.Home, s.Project)
	}
	return g.lastKimiRecording(agent.Home, s.Project)
}

func (g *Gate) readTOML(name string, layer Layer, p string, scope Scope) *File {
	f := *g.readAs(p, scope, layer, TOML)
	f.Name = name
	return &f
}

// tomlFlags stands for an agent's command line, written as the keys that it sets.
func tomlFlags(name string, lines []string) []*File {
	if lines == nil {
		return nil
	}
	return []*File{(&File{Layer: Flags, Format: TOML, Name: name}).WithBytes(strings.Join(lines, "\n"))}
}

// eachRecord passes the whole lines of a session file that hold a marker to take, until it says to stop.
func (g *Gate) eachRecord(name string, markers []string, take func(gjson.Result) (more bool)) {
	file, err := g.open(name, InConversation)
	if err != nil {
		return
	}
	defer file.Close()
	(&lineReader{}).each(file, func(line []byte) bool {
		marked := slices.ContainsFunc(markers, func(marker string) bool { return bytes.Contains(line, []byte(marker)) })
		return !marked || !jx.Valid(line) || take(gjson.ParseBytes(line))
	})
}
