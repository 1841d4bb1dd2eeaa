// Package layers finds and reads the settings that decide Claude Code's
// permissions. Start with [NewMachine] and [Load].
//
// It passes no judgement. It holds the two guards that no feature may go
// round: a [Gate] opens every file, and package redact and [File.MaskedLines] prepare
// every text from a file for display.
package layers

// A Layer is a place where settings can come from.
type Layer uint8

// The layers in display order. Among Claude Code's own, later is stronger.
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

var layerWords = [...]struct{ id, mark, name string }{
	NoLayer:         {"none", "-", "built-in default"},
	EditorUser:      {"vscode-user", "1", "VS Code user"},
	EditorWorkspace: {"vscode-workspace", "2", "VS Code workspace"},
	User:            {"user", "3", "CLI user"},
	Project:         {"project", "4", "CLI project"},
	Local:           {"local", "5", "CLI project-local"},
	Flags:           {"flags", "F", "Launch flags"},
	Managed:         {"managed", "M", "Managed policy"},
	Session:         {"session", "6", "In session"},
	System:          {"system", "S", "System"},
}

func (l Layer) String() string { return layerWords[l].name }

// Mark is the layer's number, or its letter if it is not one of the six.
func (l Layer) Mark() string { return layerWords[l].mark }

// MarshalText writes the layer's id.
func (l Layer) MarshalText() ([]byte, error) { return []byte(layerWords[l].id), nil }

// InProject reports whether the layer is one of Claude Code's two project files.
func (l Layer) InProject() bool { return l == Project || l == Local }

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

// A List is one of the three lists of rules.
type List uint8

// The lists, in the order that Claude Code consults them.
const (
	Deny List = iota
	Ask
	Allow
)

// Lists holds every list, strongest first.
var Lists = [...]List{Deny, Ask, Allow}

func (l List) String() string { return [...]string{"deny", "ask", "allow"}[l] }

// MarshalText writes the list's key.
func (l List) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// Key is the list's place in a settings file.
func (l List) Key() []string { return []string{KeyPermissions, l.String()} }
