// Package resolve works out what Claude Code does with a stack of settings:
// the mode it starts in, the rules in effect, and the decision on a call.
//
// It does no I/O of its own, so any of this can be asked of a stack that exists
// only in memory. Start with [New].
package resolve

import (
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/layers"
)

// A Resolution is a stack, resolved. It is safe for concurrent use.
type Resolution struct {
	Stack       *layers.Stack
	Starts      [len(Surfaces)]Start
	Rules       [len(layers.Lists)][]*Rule // every rule, in effect or not, weakest file first
	Directories []Directory
	Agents      []*Agent // Codex, then Kimi Code

	indexes  [len(layers.Lists)]func() *listIndex
	trusted  func() *Resolution
	listings *sync.Map // folder to its set of names
	links    *sync.Map // path to resolved path
}

// A Directory is a working directory besides the project.
type Directory struct {
	Path   string
	File   *layers.File
	Entry  layers.Entry
	Status Status
}

// New resolves a stack.
func New(stack *layers.Stack) *Resolution {
	r := &Resolution{Stack: stack, listings: &sync.Map{}, links: &sync.Map{}}
	r.Starts = [...]Start{r.startFromShell(Terminal), r.PanelStart(stack.File(layers.EditorUser)), r.startFromShell(Headless)}
	for _, list := range layers.Lists {
		r.Rules[list] = r.mergeList(list)
		r.indexes[list] = sync.OnceValue(func() *listIndex { return r.indexRules(r.Rules[list]) })
	}
	for _, f := range stack.Files {
		for _, entry := range f.Directories {
			r.Directories = append(r.Directories, Directory{r.absolute(stack.Project, entry.Text), f, entry, r.grantStatus(f)})
		}
	}
	for _, agent := range stack.Agents {
		r.Agents = append(r.Agents, resolveAgent(stack, agent))
	}
	r.trusted = sync.OnceValue(func() *Resolution { return New(stack.WithTrust()) })
	return r
}

// AsTrusted is the resolution as it will be once the folder is trusted.
func (r *Resolution) AsTrusted() *Resolution {
	if r.Stack.Trust != layers.Untrusted {
		return r
	}
	return r.trusted()
}

// absolute resolves a path as written in a call or a setting, without following links.
func (r *Resolution) absolute(dir, p string) string {
	if p == "~" || strings.HasPrefix(p, "~/") {
		return path.Join(r.Stack.Home, p[1:])
	}
	return r.Stack.OS.Join(dir, p)
}

// target follows p's links. The answer is kept, since calls repeat their paths.
func (r *Resolution) target(p string) string {
	if known, found := r.links.Load(p); found {
		return known.(string)
	}
	resolved := r.Stack.Disk.Resolve(p)
	r.links.Store(p, resolved)
	return resolved
}

// Holds reports whether dir has an entry of this name, in any case. The listing is kept, since rules share their anchors.
func (r *Resolution) Holds(dir, name string) bool {
	known, found := r.listings.Load(dir)
	if !found {
		names := map[string]bool{}
		for _, entry := range r.Stack.Disk.Names(dir) {
			names[strings.ToLower(entry)] = true
		}
		known, _ = r.listings.LoadOrStore(dir, names)
	}
	return known.(map[string]bool)[strings.ToLower(name)]
}

// SwitchedOn returns the file that turns a switch on, or nil.
func (r *Resolution) SwitchedOn(key layers.SwitchKey) *layers.File {
	for _, f := range slices.Backward(r.Stack.Files) {
		value := f.Switches[key]
		if f.State != layers.Loaded || !value.Set || !honours(f.Layer, key) {
			continue
		}
		if value.On {
			return f
		}
		if key >= layers.Sandbox { // a preference, where the strongest file decides; for a lock any file does
			return nil
		}
	}
	return nil
}

func honours(layer layers.Layer, key layers.SwitchKey) bool {
	switch key {
	case layers.ManagedRulesOnly:
		return layer == layers.Managed
	case layers.DenyPrompts, layers.ClassifyAllShell:
		return !layer.InProject()
	}
	return true
}

// LockOn returns the file that turns mode off, or nil.
func (r *Resolution) LockOn(mode layers.Mode) *layers.File {
	switch mode {
	case layers.Bypass:
		return r.SwitchedOn(layers.BypassLock)
	case layers.Auto:
		return r.SwitchedOn(layers.AutoLock)
	}
	return nil
}

// Provisional reports whether a file that was not read could change any answer.
func (r *Resolution) Provisional() bool {
	return slices.ContainsFunc(r.Starts[:], func(s Start) bool { return s.Provisional })
}

// Hooks returns the hooks that will run, each with its file.
func (r *Resolution) Hooks(yield func(*layers.File, layers.Hook) bool) {
	off := r.SwitchedOn(layers.HooksOff)
	for _, f := range r.Stack.Files {
		if f.State != layers.Loaded || off != nil && (f.Layer != layers.Managed || off.Layer == layers.Managed) {
			continue
		}
		for _, hook := range f.Hooks {
			if !yield(f, hook) {
				return
			}
		}
	}
}
