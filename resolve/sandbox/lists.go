package sandbox

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// An Item is one entry of one of the sandbox's lists.
type Item struct {
	// Value is a command rule, a domain, or an absolute path. Each may hold wildcards.
	Value string
	// Pattern is a path with wildcards, as doublestar takes it. It is empty for a plain path.
	Pattern string
	File    *layers.File // nil for what is built in
	Offset  int
	// ByRule says that a permission rule or a working directory adds it.
	ByRule bool
	// Mask and HidesWritable are as in [settings.SandboxEntry].
	Mask          settings.Mask
	HidesWritable bool
}

// Lists holds the merged lists, by [settings.SandboxList].
type Lists [len(settings.SandboxLists)][]Item

// credentialStores lie in the home directory. Recorded: "sandbox reads: nothing".
var credentialStores = []string{
	".ssh", ".aws", ".gnupg", ".config/gcloud", ".azure", ".okta", ".vault-token", ".terraform.d/credentials.tfrc.json",
	".claude/.credentials.json",
}

// unwritableInProject is what no command may write, though it lies in the project. Recorded: "sandbox writes: nothing".
var unwritableInProject = []string{
	".git/config", ".git/hooks", ".claude/settings.json", ".claude/settings.local.json", ".claude/skills",
	".claude/commands", ".claude/agents", ".mcp.json", ".vscode", ".idea", ".bashrc", ".zshrc", ".profile", ".gitconfig",
	".gitmodules",
}

// Heeds reports whether what a file adds to a list counts.
func (s *Sandbox) Heeds(list settings.SandboxList, f *layers.File) bool {
	if f.State != layers.Loaded {
		return false
	}
	if s.takesOnlyManaged(list) {
		return f.Layer == layers.Managed
	}
	if list == settings.Excluded {
		return !s.shutsOutExclusions || !f.Layer.InProject()
	}
	// A project can always reopen what it hides itself. Settle drops the rest.
	return !list.Opens() || list == settings.Readable || !s.shutsOutProject || !f.Layer.InProject()
}

// counts reports whether this release acts on an entry in that file. Recorded: "isolation mask …".
func (s *Sandbox) counts(entry settings.SandboxEntry, f *layers.File) bool {
	return s.stack.Release >= entry.Since && (entry.Mask == settings.NoMask || !f.Layer.InProject())
}

// WithholdsVariable reports whether commands in the sandbox get nothing of a variable's value.
func (s *Sandbox) WithholdsVariable(name string) bool {
	return lastThat(s.stack, layers.Layer.IsClaudes, func(f *layers.File) bool {
		return slices.ContainsFunc(f.Sandbox.Variables, func(entry settings.SandboxEntry) bool {
			return entry.Text == name && entry.Mask != settings.MasksPart && s.counts(entry, f)
		})
	}) != nil
}

// List returns what the sandbox keys themselves put on a list, and what is built in.
// absolute turns a path as a file spells it into a whole one.
func (s *Sandbox) List(list settings.SandboxList, absolute func(f *layers.File, p string) string) []Item {
	items := s.builtIn(list)
	for _, f := range s.stack.Files {
		if len(f.Sandbox.Lists[list]) == 0 || !s.Heeds(list, f) {
			continue
		}
		for _, entry := range f.Sandbox.Lists[list] {
			if !s.counts(entry, f) {
				continue
			}
			item := Item{Value: entry.Text, File: f, Offset: entry.Offset, Mask: entry.Mask, HidesWritable: entry.HidesWritable}
			if list.HoldsPaths() {
				item.Value = absolute(f, entry.Text)
				// Brackets in the name of a real folder are no wildcard here. Recorded: "odd names".
				if rule.HasWildcard(strings.TrimSuffix(entry.Text, "/**")) && s.stack.Disk.Stat(item.Value) == nil {
					item.Pattern = rule.EscapeBraces(item.Value)
					// Such an entry reopens each file below it, even one that is hidden by name. Recorded: "reopened …".
					if list == settings.Readable && strings.HasSuffix(entry.Text, "/**") {
						item.Pattern += "/**"
					}
				}
			}
			items = append(items, item)
		}
	}
	return items
}

func (s *Sandbox) builtIn(list settings.SandboxList) (items []Item) {
	add := func(dir string, names ...string) {
		for _, name := range names {
			items = append(items, Item{Value: path.Join(dir, name)})
		}
	}
	switch {
	case list == settings.Writable:
		add(s.stack.Project, ".")
	case list == settings.Unwritable:
		add(s.stack.Project, unwritableInProject...)
	case list == settings.Hidden && s.HidesStores.On:
		add(s.stack.Home, credentialStores...)
	}
	return items
}

// Enforces reports whether this system's sandbox acts on an item. On Linux it takes no wildcard for writes.
func (s *Sandbox) Enforces(list settings.SandboxList, item Item) bool {
	limitsWrites := list == settings.Writable || list == settings.Unwritable
	isSkipped := limitsWrites && s.stack.OS != host.MacOS && item.Pattern != ""
	if item.Mask != settings.NoMask && s.isOnLinux() { // elsewhere a mask is a deny
		return item.Mask == settings.MasksAll
	}
	return !isSkipped && (!list.HoldsPaths() || !s.SkipsFiles.On)
}

// HasHost reports whether a list of domains covers a lower-case host name.
func (l *Lists) HasHost(list settings.SandboxList, name string) bool {
	return slices.ContainsFunc(l[list], func(item Item) bool {
		pattern := rule.Pattern{Key: strings.ToLower(item.Value)}
		return pattern.MatchesHost(name)
	})
}

// Covers reports whether the lists already do all that an item would. Where that is hard to tell, they do not.
func (s *Sandbox) Covers(lists *Lists, list settings.SandboxList, item Item) bool {
	const mostCompared = 1000
	switch {
	case len(lists[list]) > mostCompared || list == settings.Excluded:
		return false
	case !list.HoldsPaths():
		return item.Value != "*" && lists.HasHost(list, rule.Fill(strings.ToLower(item.Value), "_"))
	case list == settings.Readable || list == settings.Hidden && lists[settings.Readable] != nil:
		return false // of these two lists, the nearest entry wins
	}
	wider := lists.Covering(list, item.Value)
	return wider != nil && s.Enforces(list, *wider) && wider.Pattern == ""
}
