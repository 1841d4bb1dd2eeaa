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
			if to, value := r.sandboxEntry(each); value != "" && r.counts(each) && r.Sandbox.Heeds(to, each.File) {
				lists[to] = append(lists[to], sandbox.Item{Value: value, File: each.File, Offset: each.Offset, ByRule: true})
			}
		}
	}
	for _, dir := range r.Directories {
		if dir.Status == InEffect && r.Sandbox.Heeds(settings.Writable, dir.File) {
			item := sandbox.Item{Value: dir.Path, File: dir.File, Offset: dir.Entry.Offset, ByRule: true}
			lists[settings.Writable] = append(lists[settings.Writable], item)
		}
	}
	for _, list := range settings.SandboxLists {
		lists[list] = slices.DeleteFunc(lists[list], func(item sandbox.Item) bool { return !r.Sandbox.Enforces(list, item) })
	}
	return &lists
}

// sandboxPath reads a path of the sandbox's own keys, where one slash is the root, unlike in a rule.
func (r *Resolution) sandboxPath(f *layers.File, p string) string {
	return r.Absolute(r.SourceDir(f), strings.TrimSuffix(p, "/**"))
}

// sandboxEntry is what a rule adds to which list. The value is empty if it adds nothing.
// A relative path counts at the top of the project only. Recorded: "sandbox reads: rules".
func (r *Resolution) sandboxEntry(of *Rule) (to settings.SandboxList, value string) {
	denies := of.List == settings.Deny
	switch {
	case of.Form == rule.Domain && denies:
		return settings.DeniedDomains, of.Key
	case of.Form == rule.Domain:
		return settings.Domains, of.Key
	case of.Form != rule.Path || of.Negated():
		return 0, ""
	}
	_, below := rule.SplitAnchor(of.Spec)
	p := path.Join(r.Base(of), strings.TrimSuffix(below, "/**"))
	switch {
	case of.Tool == rule.Read && denies:
		return settings.Hidden, p
	case of.Tool == rule.Edit && denies:
		return settings.Unwritable, p
	case of.Tool == rule.Edit && below == "**":
		return settings.Writable, r.Base(of)
	case of.Tool == rule.Edit:
		return settings.Writable, p
	}
	return 0, ""
}

// SandboxHides reports whether a command in the sandbox cannot read p. by is nil where no entry is the cause.
func (r *Resolution) SandboxHides(p string) (by *sandbox.Item, hides bool) {
	lists := r.sandboxLists()
	p = r.target(p)
	by = lists.Covering(settings.Hidden, p)
	if opened := lists.Covering(settings.Readable, p); opened != nil && (by == nil || len(opened.Value) >= len(by.Value)) {
		return nil, false
	}
	if by != nil || r.Sandbox.SkipsFiles.On {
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
	lists := r.sandboxLists()
	p = r.target(p)
	by = lists.Covering(settings.Unwritable, p)
	return by, by != nil || lists.Covering(settings.Writable, p) == nil
}

// MissedBySandbox returns a path that a deny covers and the sandbox leaves open, or is empty.
func (r *Resolution) MissedBySandbox(deny *Rule) string {
	isAnyDepth := strings.HasPrefix(deny.Key, "**/") && !strings.HasPrefix(deny.Spec, "**/")
	if !isAnyDepth && (deny.Tool != rule.Edit || !strings.ContainsAny(deny.Key, "*?[")) || r.Sandbox.SkipsFiles.On {
		return ""
	}
	for _, below := range deny.Paths(readableFiller) {
		p := path.Join(r.Base(deny), below)
		if !r.CoversPath(deny, p) || r.sandboxTakesAny(deny, p) {
			continue
		}
		if !r.SandboxHolds(deny.Tool, p) {
			return p
		}
	}
	return ""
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
