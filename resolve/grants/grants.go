// Package grants is the one list of what settings bring that runs or approves things. Package compare says how two
// such lists differ, and the checks judge which grants are sweeping.
//
// Start with [Brought] for what a repository brings. It runs nothing.
package grants

import (
	"slices"
	"sync"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/scripts"
)

// A Kind is what a grant lets a repository do.
type Kind uint8

// The kinds, in the order in which they are shown: what runs by itself comes first.
const (
	RunHooks Kind = iota
	RunPrograms
	StartServers
	SetVariables
	StartIn
	AllowRules
	AllowInExtensions
	WorkIn
	SetSandbox
	LoadPlugins
	SwitchOff
	// Unlisted is a value that counts in a comparison, but brings nothing by itself, such as a limit on the sandbox.
	Unlisted
)

// Kinds lists every kind that is shown.
var Kinds = [...]Kind{
	RunHooks, RunPrograms, StartServers, SetVariables, StartIn, AllowRules, AllowInExtensions, WorkIn, SetSandbox,
	LoadPlugins, SwitchOff,
}

func (k Kind) String() string {
	return [...]string{
		"run hooks", "run programs", "start MCP", "set variables", "start in", "use unasked", "delegate", "work in",
		"set sandbox", "load plugins", "switch off",
	}[k]
}

var nouns = map[Kind]redact.Text{
	RunHooks:     "the hook",
	RunPrograms:  "the program",
	StartServers: "the MCP server",
	SetVariables: "the variable",
	LoadPlugins:  "the plugin",
}

// A Grant is one thing that the settings bring.
type Grant struct {
	Kind          Kind
	resolve.Place // its File is nil where no one line says it
	// Shown is the grant with its command or host. That is for display only if a repository brings it.
	Shown redact.Text
	// Effect is what a comparison goes by. It is zero where calls show the effect, as for a rule or a mode.
	Effect

	// Runs is the command of a hook, program or server. Hook is nil for any other grant than a hook.
	Runs scripts.Command
	Hook *hooks.Hook
	// JSON is all of a hook or an MCP server. It is not masked.
	JSON string
	// Variable is the name of a variable, and is empty for any other grant.
	Variable string
	// IsUnknown says that permtui cannot tell what it does, as for a variable that it has never heard of.
	IsUnknown bool

	judge func() redact.Text
}

// An Effect is what a grant does. Two grants with equal effects are no change, wherever they stand.
type Effect struct {
	Identity
	value string
	// Restricts says that losing it loosens, and OnlyRestricts that gaining it does not.
	Restricts, OnlyRestricts bool
}

// An Identity stays the same where only a grant's value changes.
type Identity struct {
	name    redact.Text // with no command or address in it
	command string      // of a hook
}

// Title names the grant in a sentence. The user's own commands and addresses stay out of it.
func (g *Grant) Title() redact.Text {
	if noun := nouns[g.Kind]; noun != "" && g.isBrought() {
		return noun + " " + g.Shown
	}
	return g.name
}

// Sweeping says why the grant deserves a warning. It is empty for an ordinary one.
func (g *Grant) Sweeping() redact.Text {
	if g.judge == nil {
		return ""
	}
	return g.judge()
}

func (g *Grant) isBrought() bool {
	return g.Kind != Unlisted && g.File != nil && g.File.FromRepository()
}

// Brought lists what the repository's own files put into effect once the folder is trusted.
func Brought(r *resolve.Resolution) []*Grant {
	r = r.AsTrusted()
	all := slices.Concat(Compared(r), ofPermissions(r))
	return slices.DeleteFunc(all, func(g *Grant) bool { return !g.isBrought() })
}

// Compared lists the grants of every file whose effect no call shows.
func Compared(r *resolve.Resolution) []*Grant {
	all := slices.Concat(ofTheWhole(r), ofHooks(r), ofServers(r), ofSkillCommands(r), ofListings(r))
	for _, f := range r.Stack.Files {
		if f.State == layers.Loaded {
			all = slices.Concat(all, ofVariables(f), ofTunings(r, f), ofPrograms(r, f), ofPlugins(f))
		}
	}
	return all
}

func newGrant(kind Kind, f *layers.File, offset int, shown redact.Text) *Grant {
	return &Grant{Kind: kind, Place: resolve.Place{File: f, Offset: offset}, Shown: shown}
}

// comparedAs gives the grant an effect. Masking may make two names alike, so value must tell them apart.
func (g *Grant) comparedAs(name redact.Text, value string) *Grant {
	g.name, g.value = name, value
	return g
}

// runs gives the grant its command. plugin is the one that brings it, or nil.
func (g *Grant) runs(line string, plugin *layers.Plugin) {
	g.Runs = scripts.Command{Line: line, ReadsData: g.Hook != nil && g.Hook.Decides()}
	if plugin != nil {
		g.Runs.PluginDir = plugin.Dir
	}
}

// judgedBy says how to tell whether the grant is sweeping. That may read a script, so it waits until it is asked.
func (g *Grant) judgedBy(judge func() redact.Text) *Grant {
	g.judge = sync.OnceValue(judge)
	return g
}
