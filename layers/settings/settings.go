// Package settings parses the files that hold Claude Code's permissions: modes, lists of rules, switches and hooks,
// each with its position, and the faults for which Claude Code rejects a file.
//
// Start with [ParseClaude] or [ParseEditor]. It opens no file.
package settings

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/redact"
	"permtui/layers/schema"
)

// The keys that fixes write.
const (
	KeyPermissions = "permissions"
	KeyMode        = "defaultMode"
	KeyDirectories = "additionalDirectories"
	KeyBypassLock  = "disableBypassPermissionsMode"
	KeyAutoLock    = "disableAutoMode"
	KeyHooks       = "hooks"
	KeySandbox     = "sandbox"
	KeyAutoMode    = "autoMode"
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
	Env         []Variable
	Sandbox     SandboxSettings
	Plugins     map[string]Switch // by id
	// PluginsOnly lists what policy takes from plugins alone: skills, agents or hooks.
	PluginsOnly     []string
	Agent           Entry // the subagent that the conversation itself runs as
	Model           Entry
	ReadExempt      []Entry // the paths that a block on outside reads lets through
	Programs        []Program
	Servers         []Server
	Marketplaces    []Program // where plugins are fetched from
	ApprovedServers []Entry   // of the repository's .mcp.json
	DisabledServers []Entry

	MemoryFolder    string
	MergesPolicy    bool // weaker sources of policy count too
	HasPolicyHelper bool // it names a program that gives more policy

	Editor EditorSettings

	ParseResult ParseResult
	Faults      []Fault

	document  gjson.Result
	isEditors bool // the keys are those of VS Code
}

// A ParseResult says how parsing went.
type ParseResult uint8

// The results of parsing.
const (
	Accepted   ParseResult = iota
	Rejected               // its program ignores all of it
	PastLimits             // permtui will not parse it
)

// A Fault is what makes a file unreadable or rejected, or drops one of its values.
type Fault struct {
	Offset int
	Cause  redact.Text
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
	StatusLineBefore = `i=$(cat); printf %s "$i" | permtui statusline --host --inline; printf %s "$i" | sh -c `
)

// A Variable is one entry of the env key.
type Variable struct {
	Name   string
	Value  string
	Offset int
}

// Variable returns the last entry of env with this name.
func (s *Settings) Variable(name string) (found Variable, isSet bool) {
	for _, each := range s.Env {
		if each.Name == name {
			found, isSet = each, true
		}
	}
	return found, isSet
}

// ScrubVariable hides credentials from commands, and forces Manual mode.
const ScrubVariable = "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB"

// MeansYes reports whether Claude Code takes a variable's value as switching something on.
func MeansYes(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(value)))
}

// MeansNo reports whether a variable's value switches something off.
func MeansNo(value string) bool {
	return slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(strings.TrimSpace(value)))
}

// A Program is a key, other than hooks, whose value Claude Code runs or fetches.
type Program struct {
	Key    string
	Value  string // mask it before display
	Offset int
	Raw    string // a marketplace's source, as JSON
}
