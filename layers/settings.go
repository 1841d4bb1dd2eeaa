package layers

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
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
	Hooks       []Hook
	EnvNames    []string
	Programs    []string // keys other than hooks whose value Claude Code runs

	Editor EditorSettings
	Values []Value // of a TOML file

	document gjson.Result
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

// A Switch is a key that is on or off.
type Switch struct {
	Set, On bool
	Offset  int
}

// A SwitchKey names one of Settings.Switches.
type SwitchKey uint8

// The switches that bear on permissions.
const (
	BypassLock SwitchKey = iota
	AutoLock
	BlockReads
	BlockWrites
	DenyPrompts
	ManagedRulesOnly
	AutoDuringPlan
	ClassifyAllShell
	Sandbox
	SandboxAutoAllow
	HooksOff
	AllMCPServers
	switchCount
)

var switchPaths = [switchCount][]string{
	BypassLock:       {KeyPermissions, KeyBypassLock},
	AutoLock:         {KeyPermissions, KeyAutoLock},
	BlockReads:       {KeyPermissions, "blockReadsOutsideWorkingDirectories"},
	BlockWrites:      {KeyPermissions, "blockWritesOutsideWorkingDirectories"},
	DenyPrompts:      {KeyPermissions, "denyInsteadOfPrompting"},
	ManagedRulesOnly: {"allowManagedPermissionRulesOnly"},
	AutoDuringPlan:   {"useAutoModeDuringPlan"},
	ClassifyAllShell: {"autoMode", "classifyAllShell"},
	Sandbox:          {"sandbox", "enabled"},
	SandboxAutoAllow: {"sandbox", "autoAllowBashIfSandboxed"},
	HooksOff:         {"disableAllHooks"},
	AllMCPServers:    {"enableAllProjectMcpServers"},
}

// Key is the switch's place in a settings file.
func (k SwitchKey) Key() []string { return switchPaths[k] }

func (k SwitchKey) String() string { return strings.Join(k.Key(), ".") }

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

// ModeKey is where the file keeps its starting mode.
func (f *File) ModeKey() []string {
	if f.Format == ClaudeJSON {
		return []string{KeyPermissions, KeyMode}
	}
	return f.EditorKey(KeyEditorMode)
}

// MaxDepth is the deepest nesting that permtui reads.
const MaxDepth = 200

// withinLimits refuses a file that would take far more memory or stack than its size suggests.
func (f *File) withinLimits() bool {
	const mostCommas = 500_000
	if jsondoc.NestsDeeper(f.text, MaxDepth) {
		f.refuse("it nests deeper than permtui's limit of 200 levels")
	} else if strings.Count(f.text, ",") > mostCommas {
		f.refuse("it has more than permtui's limit of 500,000 values")
	}
	return f.State != Unreadable
}

// ClaudeMaxSize is the size beyond which Claude Code ignores a settings file.
const ClaudeMaxSize = 2 << 20

// Document returns the file's top value, for checks that judge its keys. It is
// the zero value if the file is blank or does not parse.
func (f *File) Document() gjson.Result { return f.document }

// parseJSON rejects the file unless it is blank or holds an object. Where the
// syntax has a clear repair, it returns the repaired reading.
func (f *File) parseJSON() gjson.Result {
	if !f.withinLimits() {
		return gjson.Result{}
	}
	plain := jsondoc.Plain(f.text, f.Format.Dialect())
	switch {
	case jsondoc.Blank(plain):
		return gjson.Result{}
	case strings.Contains(plain[:min(len(plain), 8)], "\x00"):
		f.reject(Fault{Cause: "an encoding that is not read; save it as UTF-8"})
		return gjson.Result{}
	case !gjson.Valid(plain):
		slips, mended := jsondoc.Diagnose(plain)
		for _, slip := range slips {
			f.reject(Fault{Offset: slip.Offset, Cause: slip.Cause})
		}
		if f.State = Rejected; mended == "" {
			mended = plain // gjson makes out what it can
		}
		return jsondoc.Root(mended)
	}
	if f.document = jsondoc.Root(plain); !f.document.IsObject() {
		f.reject(Fault{Offset: f.document.Index, Cause: "something other than an object in { }"})
	}
	return f.document
}

func (f *File) reject(fault Fault) { f.State, f.Faults = Rejected, append(f.Faults, fault) }

// An object holds each key's last value, so that a large file is walked once.
type object map[string]gjson.Result

func objectOf(value gjson.Result) object {
	members := object{}
	for key, member := range jsondoc.Members(value) {
		members[key.Str] = member
	}
	return members
}

func (f *File) parseClaude() {
	top := objectOf(f.parseJSON())
	permissions := objectOf(top[KeyPermissions])
	f.readPermissions(permissions)
	for key, path := range switchPaths {
		if path[0] == KeyPermissions {
			f.Switches[key] = switchOf(permissions[path[1]])
		} else {
			f.Switches[key] = switchOf(jsondoc.Find(top[path[0]], path[1:]...))
		}
	}
	if lock := switchOf(top[KeyAutoLock]); lock.On {
		f.Switches[AutoLock] = lock
	}
	f.readExtras(top)
	if f.State == Loaded {
		f.validate(top, permissions)
	}
}

func (f *File) readPermissions(permissions object) {
	f.Mode = modeOf(permissions[KeyMode])
	for _, list := range Lists {
		f.Rules[list] = entriesOf(permissions[list.String()])
	}
	f.Directories = entriesOf(permissions[KeyDirectories])
}

func (f *File) readExtras(top object) {
	for name := range jsondoc.Members(top["env"]) {
		f.EnvNames = append(f.EnvNames, name.Str)
	}
	for event, groups := range jsondoc.Members(top[KeyHooks]) {
		for _, group := range jsondoc.Items(groups) {
			for _, hook := range jsondoc.Items(jsondoc.Find(group, KeyHooks)) {
				f.Hooks = append(f.Hooks, Hook{
					Event: event.Str, Matcher: jsondoc.Find(group, "matcher").Str, Offset: hook.Index,
					Own: jsondoc.Find(hook, "command").Str == HookCommand,
				})
			}
		}
	}
	for _, key := range programKeys {
		if top[key].Exists() {
			f.Programs = append(f.Programs, key)
		}
	}
}

// The commands that permtui installs in user settings.
const (
	HookCommand       = "permtui hook"
	StatusLineCommand = "permtui statusline --host"
	// StatusLineBefore goes in front of a status line that the user already has, and hands it the same input.
	StatusLineBefore = `i=$(cat); printf %s "$i" | permtui statusline --host --inline; printf %s "$i" | "${SHELL:-sh}" -c `
)

func modeOf(value gjson.Result) ModeValue {
	return ModeValue{Set: value.Exists(), Mode: ParseMode(value.Str), Offset: value.Index}
}

// switchOf reads anything but false and null as on: that is how policy reads a bad lock.
func switchOf(value gjson.Result) Switch {
	return Switch{Set: value.Exists(), On: value.Type > gjson.False, Offset: value.Index}
}

func entriesOf(list gjson.Result) []Entry {
	if list.Type == gjson.String { // rejected, but its author meant one entry
		return []Entry{{Text: list.Str, Offset: list.Index}}
	}
	entries := make([]Entry, 0, strings.Count(list.Raw, `"`)/2)
	for _, item := range jsondoc.Items(list) {
		entries = append(entries, Entry{Text: item.Str, Offset: item.Index, NotText: item.Type != gjson.String})
	}
	return entries
}
