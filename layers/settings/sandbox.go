package settings

import (
	"path"
	"slices"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/release"
)

// SandboxSettings is what one file says of the sandbox, beside the switches [Sandbox] and [SandboxAutoAllow].
type SandboxSettings struct {
	Configured bool // the file has the key at all

	Required     Switch // Claude Code does not start without it
	AllowsRetry  Switch // a command may ask to run outside it
	SkipsFiles   Switch // it limits only the network
	HidesStores  Switch // the usual places of credentials
	RefusesHosts Switch // a host that is on no list is refused, and not asked about
	AllSockets   Switch
	Sockets      []Entry // that commands may connect to

	// Programs holds where each of [SandboxPrograms] is, or is empty to take it from the PATH.
	Programs [len(SandboxPrograms)]string
	Ripgrep  string // the command that stands in for Claude Code's own
	// NamesPlatforms says that the sandbox is only for the systems in Platforms.
	NamesPlatforms bool
	Platforms      []Entry

	OnlyManaged [sandboxListCount]Switch // each makes policy's list the only one

	Lists     [sandboxListCount][]SandboxEntry
	Variables []SandboxEntry // those that commands do not get
}

// A SandboxEntry is an entry of one of the sandbox's lists.
type SandboxEntry struct {
	Entry
	Since release.Version // the first release that reads its key, or 0
	Mask  Mask
	// HidesWritable says that it also hides what commands may write inside it.
	HidesWritable bool
}

// A Mask says how much of a credential the sandbox replaces with a stand-in.
type Mask uint8

// The masks.
const (
	NoMask Mask = iota // it is withheld
	MasksAll
	MasksPart // only what matches a pattern, which may be nothing
)

// SandboxPrograms are what the sandbox needs on Linux. Each has a key, such as bwrapPath, that says where it is.
var SandboxPrograms = [...]string{"bwrap", "socat"}

// A SandboxList is one of the sandbox's lists.
type SandboxList uint8

// The sandbox's lists.
const (
	Excluded SandboxList = iota // commands that run outside it
	Writable
	Unwritable
	Hidden
	Readable // again, inside what is hidden
	Domains
	DeniedDomains
	sandboxListCount
)

// SandboxLists holds every one of the sandbox's lists.
var SandboxLists = [sandboxListCount]SandboxList{
	Excluded, Writable, Unwritable, Hidden, Readable, Domains, DeniedDomains,
}

// String is the list's key.
func (l SandboxList) String() string {
	return [...]string{
		"excludedCommands", "allowWrite", "denyWrite", "denyRead", "allowRead", "allowedDomains", "deniedDomains",
	}[l]
}

// Opens reports whether an entry of the list lets commands do more.
func (l SandboxList) Opens() bool {
	return l == Excluded || l == Writable || l == Readable || l == Domains
}

// HoldsPaths reports whether the list's entries are paths.
func (l SandboxList) HoldsPaths() bool { return l != Excluded && l != Domains && l != DeniedDomains }

func sandboxOf(value gjson.Result) SandboxSettings {
	if !value.IsObject() {
		return SandboxSettings{}
	}
	top := objectOf(value)
	files := objectOf(top["filesystem"])
	network := objectOf(top["network"])
	credentials := objectOf(top["credentials"])
	preset := credentials["preset"]
	s := SandboxSettings{
		Configured:   true,
		Required:     switchOf(top["failIfUnavailable"]),
		AllowsRetry:  switchOf(top["allowUnsandboxedCommands"]),
		SkipsFiles:   switchOf(files["disabled"]),
		RefusesHosts: switchOf(network["strictAllowlist"]),
		AllSockets:   switchOf(network["allowAllUnixSockets"]),
		Sockets:      entriesOf(network["allowUnixSockets"]),
		HidesStores:  Switch{Set: preset.Exists(), On: preset.Str != "none", Offset: preset.Index},
	}
	for i, name := range SandboxPrograms {
		if place := top[name+"Path"].Str; path.IsAbs(place) { // any other is dropped
			s.Programs[i] = place
		}
	}
	s.Ripgrep = jsondoc.Find(top["ripgrep"], "command").Str
	s.NamesPlatforms = top["enabledPlatforms"].IsArray()
	s.Platforms = entriesOf(top["enabledPlatforms"])
	s.OnlyManaged[Domains] = switchOf(network["allowManagedDomainsOnly"])
	s.OnlyManaged[Excluded] = switchOf(top["allowManagedExcludedCommandsOnly"])
	s.OnlyManaged[Readable] = switchOf(files["allowManagedReadPathsOnly"])
	for _, list := range SandboxLists {
		holder := network
		if list == Excluded {
			holder = top
		} else if list.HoldsPaths() {
			holder = files
		}
		s.add(list, holder[list.String()], SandboxEntry{})
	}
	newer := SandboxEntry{Since: release.SandboxAllowAndDeny}
	s.addPaths(files["allow"], newer, Writable)
	s.addPaths(files["deny"], SandboxEntry{Since: newer.Since, HidesWritable: true}, Unwritable, Hidden)
	// These stay closed until a person opens them.
	s.addPaths(files["ask"], SandboxEntry{Since: release.SandboxAsksForPaths}, Unwritable, Hidden)
	for _, item := range jsondoc.Items(credentials["files"]) {
		s.add(Hidden, jsondoc.Find(item, "path"), SandboxEntry{Mask: maskOf(item)})
	}
	for _, item := range jsondoc.Items(credentials["envVars"]) {
		for _, name := range entriesOf(jsondoc.Find(item, "name")) {
			s.Variables = append(s.Variables, SandboxEntry{Entry: name, Mask: maskOf(item)})
		}
	}
	for _, item := range jsondoc.Items(network["allow"]) {
		if item.IsObject() {
			item = jsondoc.Find(item, "domain")
		}
		s.add(Domains, item, newer)
	}
	for _, item := range jsondoc.Items(network["deny"]) {
		if item.Type == gjson.String { // an object denies only some requests, and only on macOS
			s.add(DeniedDomains, item, newer)
		}
	}
	return s
}

// add puts a text, or each of a list of them, on a list. All else about the entries is as in like.
func (s *SandboxSettings) add(list SandboxList, texts gjson.Result, like SandboxEntry) {
	for _, like.Entry = range entriesOf(texts) {
		s.Lists[list] = append(s.Lists[list], like)
	}
}

// addPaths reads a list whose items are paths, or objects that hold some.
func (s *SandboxSettings) addPaths(items gjson.Result, like SandboxEntry, lists ...SandboxList) {
	for _, item := range jsondoc.Items(items) {
		paths := item
		if item.IsObject() {
			paths = jsondoc.Find(item, "path")
		}
		leavesReads := jsondoc.Find(item, "access").Str == "write"
		for _, list := range lists {
			if list != Hidden || !leavesReads {
				s.add(list, paths, like)
			}
		}
	}
}

func maskOf(credential gjson.Result) Mask {
	switch {
	case jsondoc.Find(credential, "mode").Str != "mask":
		return NoMask
	case jsondoc.Find(credential, "extract").Exists(), jsondoc.Find(credential, "decode").Exists():
		return MasksPart
	}
	return MasksAll
}

// Key is the list's usual place in a settings file.
func (l SandboxList) Key() []string {
	switch {
	case l == Excluded:
		return []string{KeySandbox, l.String()}
	case l.HoldsPaths():
		return []string{KeySandbox, "filesystem", l.String()}
	}
	return []string{KeySandbox, "network", l.String()}
}

// IsThisMachine reports whether a host is the machine itself, which on Linux the sandbox keeps commands from.
// Recorded: "sandbox network: localhost among the domains".
func IsThisMachine(name string) bool {
	return slices.Contains([]string{"localhost", "127.0.0.1", "0.0.0.0", "::1"}, name)
}
