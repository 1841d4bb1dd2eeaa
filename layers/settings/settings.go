// Package settings parses the files that hold Claude Code's permissions: modes, lists of rules, switches and hooks,
// each with its position, and the faults for which Claude Code rejects a file.
//
// Start with [ParseClaude] or [ParseEditor]. It opens no file.
package settings

import (
	"slices"

	"permtui/layers/schema"

	"github.com/tidwall/gjson"
)

// The keys that fixes write.
const (
	KeyPermissions = "permissions"
	KeyMode        = "defaultMode"
	KeyDirectories = "additionalDirectories"
	KeyBypassLock  = "disableBypassPermissionsMode"
	KeyAutoLock    = "disableAutoMode"
	KeyHooks       = "hooks"
	KeyStatusLine  = "statusLine"
)

// Settings is all that leaves a file: its permission keys, and what it brings along.
// A rejected file keeps whatever could be made out, to show what is lost.
type Settings struct {
	Mode        ModeValue
	Rules       [len(Lists)][]Entry
	Directories []Entry
	Switches    [switchCount]Switch
	Tunings     []Tuning
	Hooks       []Hook
	EnvNames    []string
	Programs    []string // keys other than hooks whose value Claude Code runs

	MemoryFolder    string
	HasPolicyHelper bool // it names a program that gives more policy

	Editor EditorSettings

	Standing Standing
	Faults   []Fault

	document gjson.Result
}

// A Standing says what came of parsing.
type Standing uint8

// The standings of a file.
const (
	Accepted   Standing = iota
	Rejected            // its program ignores all of it
	PastLimits          // permtui will not parse it
)

// A Fault is what makes a file unreadable or rejected, or drops one of its values.
type Fault struct {
	Offset int
	Cause  string
	Key    []string    // set if the syntax is sound and a value is wrong
	Want   schema.Type // of the value at Key, where that is known
	Size   bool        // the file is too large
}

// A ModeValue is a mode key. Mode is NoMode where the value names none.
type ModeValue struct {
	Set    bool
	Mode   Mode
	Offset int
}

// An Entry is one item of a list.
type Entry struct {
	Text    string
	Offset  int
	NotText bool // a number or object, whose Text is empty
}

// A Hook is a program that Claude Code runs at an event. Its command stays in the file.
type Hook struct {
	Event, Matcher string
	Offset         int
	Own            bool // it runs permtui hook, which decides nothing
}

// Decides reports whether the hook can approve or block a call.
func (h Hook) Decides() bool { return !h.Own && slices.Contains(guardEvents, h.Event) }

// RuleCount is the number of entries in the three lists.
func (s *Settings) RuleCount() int {
	return len(s.Rules[Deny]) + len(s.Rules[Ask]) + len(s.Rules[Allow])
}

// Document returns the file's top value, for checks that judge its keys. It is
// the zero value if the file is blank or does not parse.
func (s *Settings) Document() gjson.Result { return s.document }

// The commands that permtui installs in user settings.
const (
	HookCommand       = "permtui hook"
	StatusLineCommand = "permtui statusline --host"
	// StatusLineBefore goes in front of a status line that the user already has, and hands it the same input.
	StatusLineBefore = `i=$(cat); printf %s "$i" | permtui statusline --host --inline; printf %s "$i" | "${SHELL:-sh}" -c `
)
