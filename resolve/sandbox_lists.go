package resolve

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
)

// SandboxLists returns the sandbox's lists with all that rules add to them, less what it does not enforce here.
func (r *Resolution) SandboxLists() *sandbox.Lists { return r.sandboxLists() }

func (r *Resolution) mergeSandboxLists() *sandbox.Lists {
	var lists sandbox.Lists
	for _, list := range settings.SandboxLists {
		lists[list] = r.Sandbox.List(list, r.sandboxPath)
	}
	for _, list := range []settings.List{settings.Deny, settings.Allow} {
		for _, each := range r.Rules[list] {
			if to, item := r.sandboxEntry(each); item.Value != "" && r.Counts(each) && r.Sandbox.Heeds(to, each.File) {
				lists[to] = append(lists[to], item)
			}
		}
	}
	for _, dir := range r.Directories {
		if dir.Status == InEffect && r.Sandbox.Heeds(settings.Writable, dir.File) {
			item := sandbox.Item{Value: dir.Path, File: dir.File, Offset: dir.Entry.Offset, ByRule: true}
			lists[settings.Writable] = append(lists[settings.Writable], item)
		}
	}
	r.Sandbox.Settle(&lists)
	return &lists
}

func (r *Resolution) indexSandboxPaths() map[settings.SandboxList]*sandbox.Paths {
	indexes := map[settings.SandboxList]*sandbox.Paths{}
	for _, list := range settings.SandboxLists {
		if list.HoldsPaths() {
			indexes[list] = sandbox.IndexPaths(r.sandboxLists()[list])
		}
	}
	return indexes
}

// sandboxPath reads a path of the sandbox's own keys, where one slash is the root, unlike in a rule.
func (r *Resolution) sandboxPath(f *layers.File, p string) string {
	return r.Absolute(r.SourceDir(f), strings.TrimSuffix(p, "/**"))
}

// sandboxEntry is what a rule adds to which list. The item's value is empty if it adds nothing.
func (r *Resolution) sandboxEntry(of *Rule) (to settings.SandboxList, item sandbox.Item) {
	denies := of.List == settings.Deny
	isPath := of.Form == rule.Path && !of.Negated()
	switch {
	case of.Form == rule.Domain && denies:
		to = settings.DeniedDomains
	case of.Form == rule.Domain:
		to = settings.Domains
	case isPath && of.Tool == rule.Read && denies:
		to = settings.Hidden
	case isPath && of.Tool == rule.Edit && denies:
		to = settings.Unwritable
	case isPath && of.Tool == rule.Edit:
		to = settings.Writable
	default:
		return to, item
	}
	item = sandbox.Item{Value: of.Key, File: of.File, Offset: of.Offset, ByRule: true}
	if isPath {
		item.Value, item.Pattern = r.pathInSandbox(of)
	}
	return to, item
}

// pathInSandbox is a path rule as the sandbox reads it. A relative one counts at the top of the project only, and in no
// additional directory. Recorded: "sandbox reads: rules".
func (r *Resolution) pathInSandbox(of *Rule) (value, pattern string) {
	_, below := rule.SplitAnchor(of.Spec)
	below = strings.TrimSuffix(below, "/**")
	base := r.Base(of)
	switch name, isPlain := rule.PlainPath(below); {
	case strings.Contains(below, `\[`): // Recorded: "odd names".
		return "", ""
	case below == "**" && of.List == settings.Allow:
		return base, ""
	case isPlain && !strings.Contains(below, "["):
		return path.Join(base, name), ""
	}
	return path.Join(base, below), rule.EscapeBraces(path.Join(rule.EscapePath(base), below))
}

// SandboxHides reports whether a command in the sandbox cannot read p. by is nil where no entry is the cause.
func (r *Resolution) SandboxHides(p string) (by *sandbox.Item, hides bool) {
	p = r.target(p)
	by, isReopened := r.Sandbox.Hiding(r.sandboxPaths(), p)
	if by != nil || isReopened || r.Sandbox.SkipsFiles.On {
		return by, by != nil
	}
	isSystem := slices.ContainsFunc([]string{"/usr", "/bin", "/lib", "/etc", "/opt", "/proc", "/dev", "/tmp"},
		func(dir string) bool { return host.Within(p, dir) })
	return nil, !isSystem && r.newJudge(&Call{}, Situation{}).blockedBy(settings.BlockReads, p)
}

// SandboxStopsWrite reports whether a command in the sandbox cannot write p. by is nil where p is merely on no list.
func (r *Resolution) SandboxStopsWrite(p string) (by *sandbox.Item, stops bool) {
	if r.Sandbox.SkipsFiles.On || strings.HasPrefix(p, temporaryFolders) || host.Within(p, "/dev") {
		return nil, false
	}
	lists := r.sandboxPaths()
	p = r.target(p)
	by = lists[settings.Unwritable].Covering(p)
	return by, by != nil || lists[settings.Writable].Covering(p) == nil
}

// SandboxHolds reports whether the sandbox keeps commands from reading a file or, for another family, from writing it.
func (r *Resolution) SandboxHolds(family, p string) bool {
	if family == rule.Read {
		_, hides := r.SandboxHides(p)
		return hides
	}
	_, stops := r.SandboxStopsWrite(p)
	return stops
}

// SandboxTakes reports whether the sandbox applies a rule to p.
func (r *Resolution) SandboxTakes(of *Rule, p string) bool {
	to, item := r.sandboxEntry(of)
	return item.Value != "" && r.Sandbox.Enforces(to, item) && sandbox.IndexPaths([]sandbox.Item{item}).Covering(p) != nil
}

// SandboxTakesAny is SandboxTakes for any rule in effect of the list and family of like.
func (r *Resolution) SandboxTakesAny(like *Rule, p string) bool {
	m := matcher{Resolution: r, counts: func(each *Rule) bool { return r.Counts(each) && r.SandboxTakes(each, p) }}
	return m.spelledPath(like.List, like.Tool, p) != nil
}

// DecideHost says what becomes of a command in the sandbox that connects to a host. Recorded: "network …".
func (r *Resolution) DecideHost(name string, mode settings.Mode) Decision {
	switch lists := r.SandboxLists(); {
	case lists.HasHost(settings.DeniedDomains, name):
		return Deny
	case lists.HasHost(settings.Domains, name):
		return Allow
	case r.Sandbox.RefusesHosts || mode == settings.DontAsk:
		return Deny
	case mode == settings.Bypass:
		return Allow
	case mode == settings.Auto:
		return Classifier
	}
	return Ask
}
