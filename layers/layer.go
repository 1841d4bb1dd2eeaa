// Package layers reads the settings that decide Claude Code's permissions in one project, each value with its
// position. Start with [Load]. It passes no judgement.
//
// Its subpackages hold the two steps that no feature may go round: host's Gate opens every file, and
// redact, with [File.MaskedLines], prepares every text from a file for display.
package layers

import "permtui/layers/redact"

// A Layer is a place where settings can come from.
type Layer uint8

// The layers.
const (
	NoLayer Layer = iota
	EditorUser
	EditorWorkspace
	User
	Project
	Local
	Flags
	Managed
	Session
	System // the machine-wide file of another agent
)

var layerFacts = [...]struct {
	id    string
	name  string
	short redact.Text
	// strength ranks the layers that Claude Code itself reads. It is 0 for the others.
	strength int
}{
	NoLayer:         {"none", "built-in default", "default", 0},
	EditorUser:      {"vscode-user", "VS Code user", "VS Code", 0},
	EditorWorkspace: {"vscode-workspace", "VS Code workspace", "workspace", 0},
	User:            {"user", "CLI user", "user", 1},
	Project:         {"project", "CLI project", "project", 2},
	Local:           {"local", "CLI project-local", "local", 3},
	Flags:           {"flags", "Launch flags", "flags", 4},
	Managed:         {"managed", "Managed settings", "managed", 5},
	Session:         {"session", "In session", "session", 0},
	System:          {"system", "System", "system", 0},
}

// IsClaudes reports whether Claude Code itself reads the layer.
func (l Layer) IsClaudes() bool { return layerFacts[l].strength > 0 }

// IsEditors reports whether the layer is one of an editor's two.
func (l Layer) IsEditors() bool { return l == EditorUser || l == EditorWorkspace }

// WeakerThan compares two of Claude Code's own layers.
func (l Layer) WeakerThan(other Layer) bool {
	return layerFacts[l].strength < layerFacts[other].strength
}

func (l Layer) String() string { return layerFacts[l].name }

// Short is the one word of the layer's name that tells it from the others, for a column.
func (l Layer) Short() redact.Text { return layerFacts[l].short }

// MarshalText writes the layer's id.
func (l Layer) MarshalText() ([]byte, error) { return []byte(layerFacts[l].id), nil }

// InProject reports whether the layer is one of Claude Code's two project files.
func (l Layer) InProject() bool { return l == Project || l == Local }

// IsBeyondProject reports whether the layer is one of Claude Code's that no project can write.
func (l Layer) IsBeyondProject() bool { return l.IsClaudes() && !l.InProject() }

// A State says what came of looking for a file.
type State uint8

// The states of a file.
const (
	Absent     State = iota
	NotRead          // needs consent
	Unreadable       // permtui could not read it
	Rejected         // the agent ignores all of it
	Skipped          // a launch flag leaves it out
	Repeated         // the very file of another layer
	Loaded
)

func (s State) String() string {
	return [...]string{"absent", "not read", "unreadable", "rejected", "left out", "same file", "loaded"}[s]
}
