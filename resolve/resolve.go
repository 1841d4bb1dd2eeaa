// Package resolve works out what Claude Code does with a stack of settings:
// the mode it starts in, the rules in effect, and the decision on a call.
//
// It does no I/O of its own, so any of this can be asked of a stack that exists
// only in memory. Start with [New].
package resolve

import (
	"slices"
	"strings"
	"sync"

	"permtui/layers"
	"permtui/layers/release"
	"permtui/layers/settings"
	"permtui/resolve/sandbox"
	"permtui/resolve/shell"
)

// A Resolution is a stack, resolved. It is safe for concurrent use.
type Resolution struct {
	Stack       *layers.Stack
	Starts      [len(Surfaces)]Start
	Rules       [len(settings.Lists)][]*Rule // every rule, in effect or not, weakest file first
	Directories []Directory
	Sandbox     *sandbox.Sandbox
	// Surface is the one that the user asks about, for a check that is given no situation.
	Surface   Surface
	MainAgent *layers.Extension // the subagent that the conversation itself runs as, or nil

	modelLacksAuto bool

	lists     [len(settings.Lists)][]*FileList
	isLeftOut func(*Rule) bool // see Without

	shells       func() []ShellTool
	trusted      func() *Resolution
	unlimited    func() *Resolution
	skills       func() []*layers.Extension
	everySkill   func() *Resolution
	exclusions   func() *Resolution
	directories  func() *directoryIndex
	sandboxLists func() *sandbox.Lists
	sandboxPaths func() map[settings.SandboxList]*sandbox.Paths
	listings     *sync.Map // folder to its set of names
	links        *sync.Map // folder to its destination
	keepsFiles   bool      // links also holds the destinations of files; see ForReplay
}

// New resolves a stack.
func New(stack *layers.Stack) *Resolution {
	return (&Resolution{listings: &sync.Map{}, links: &sync.Map{}}).Again(stack)
}

// Again resolves a stack that was made from r's. It parses and indexes only the files that differ.
func (r *Resolution) Again(stack *layers.Stack) *Resolution {
	next := &Resolution{Stack: stack, Surface: r.Surface, isLeftOut: r.isLeftOut}
	next.listings, next.links = r.listings, r.links
	next.shells = sync.OnceValue(next.findShells)
	next.Sandbox = sandbox.Merge(stack)
	next.MainAgent = next.findMainAgent()
	next.modelLacksAuto = release.LacksAuto(next.Model())
	next.Starts[Terminal] = next.startFromShell(Terminal)
	next.Starts[VSCode] = next.PanelStart(stack.File(layers.EditorUser))
	next.Starts[Headless] = next.startFromShell(Headless)
	for _, list := range settings.Lists {
		var known []*FileList
		if r.Stack != nil && r.Stack.Release == stack.Release {
			known = r.lists[list]
		}
		next.mergeList(list, known)
	}
	for _, f := range stack.Files {
		status := next.grantStatus(f)
		for _, entry := range f.Directories {
			dir := Directory{Path: next.pathOfTool(stack.Project, entry.Text), File: f, Entry: entry, Status: status}
			next.Directories = append(next.Directories, dir)
		}
	}
	next.trusted = sync.OnceValue(func() *Resolution { return next.Again(stack.WithTrust()) })
	next.unlimited = sync.OnceValue(func() *Resolution { return next.Again(stack.Map((*layers.File).WithoutSizeLimit)) })
	next.skills = sync.OnceValue(next.findSkills)
	next.everySkill = sync.OnceValue(next.withEverySkill)
	next.exclusions = sync.OnceValue(next.indexExclusions)
	next.sandboxLists = sync.OnceValue(next.mergeSandboxLists)
	next.sandboxPaths = sync.OnceValue(next.indexSandboxPaths)
	next.directories = sync.OnceValue(next.indexDirectories)
	return next
}

// Absolute resolves a path as written in a call or a setting, without following links.
func (r *Resolution) Absolute(dir, p string) string { return r.Stack.Absolute(dir, p) }

// PathOf is the file that a word names in dir, which is empty if it is unknown. It is empty where only running the
// line would tell.
func (r *Resolution) PathOf(dir string, word shell.Word) string {
	isRelative := !strings.HasPrefix(word.Value, "/") && !strings.HasPrefix(word.Value, "~")
	if word.Unknown || word.Value == "-" || isRelative && dir == "" {
		return ""
	}
	return r.Absolute(dir, word.Value)
}

// SwitchedOn returns the file that turns a switch on, or nil.
func (r *Resolution) SwitchedOn(key settings.SwitchKey) *layers.File {
	isOffInPolicy := false // of policy's own files, the last that has the key decides
	for _, f := range slices.Backward(r.Stack.Files) {
		value := f.Switches[key]
		if f.State != layers.Loaded || !value.Set || !isHeeded(key, f.Layer) || isOffInPolicy && f.Layer == layers.Managed {
			continue
		}
		if value.On {
			return f
		}
		isOffInPolicy = isOffInPolicy || f.Layer == layers.Managed
		if key.Facts().StrongestDecides {
			return nil
		}
	}
	return nil
}

func isHeeded(key settings.SwitchKey, in layers.Layer) bool {
	facts := key.Facts()
	return (!facts.OnlyInPolicy || in == layers.Managed) && (!facts.NotInProject || !in.InProject())
}

// LockOn returns the file that turns mode off, or nil.
func (r *Resolution) LockOn(mode settings.Mode) *layers.File {
	switch mode {
	case settings.Bypass:
		return r.SwitchedOn(settings.BypassLock)
	case settings.Auto:
		return r.SwitchedOn(settings.AutoLock)
	}
	return nil
}

// Provisional reports whether a file that was not read could change any answer.
func (r *Resolution) Provisional() bool {
	return r.Starts[Terminal].Provisional || r.Starts[VSCode].Provisional && !r.Stack.File(layers.EditorUser).IsRemoteHalf
}
