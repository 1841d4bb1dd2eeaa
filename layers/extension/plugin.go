package extension

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// A Manifest is a plugin's plugin.json. Its paths are relative to the plugin's folder.
type Manifest struct {
	Name               string
	Hooks              []settings.Hook
	DecidingHookFaults []settings.Fault // of the hooks that decide calls
	HookFiles          []string
	Servers            []settings.Server
	ServerFiles        []string
	Paths              map[Kind][]string // files or folders, beside the usual ones
	UnknownKeys        []settings.Member
}

// manifestKeys are those that permtui reads, and those that only describe the plugin.
var manifestKeys = strings.Fields(`name hooks mcpServers skills commands agents
	author category description displayName homepage keywords license outputStyles repository tags version`)

// ParseManifest makes out what it can.
func ParseManifest(text string) Manifest {
	root := rootOf(text)
	hooks := jsondoc.Find(root, settings.KeyHooks)
	servers := jsondoc.Find(root, settings.KeyServers)
	isKnown := func(key string) bool { return slices.Contains(manifestKeys, key) }
	manifest := Manifest{
		Name:               jsondoc.Find(root, "name").Str,
		Hooks:              settings.ParseHooks(hooks),
		DecidingHookFaults: settings.DecidingHookFaults(hooks),
		HookFiles:          pathsIn(hooks),
		Servers:            settings.ParseServers(servers),
		ServerFiles:        pathsIn(servers),
		Paths:              map[Kind][]string{},
		UnknownKeys:        settings.MembersExcept(root, isKnown),
	}
	for _, inline := range jsondoc.Items(hooks) {
		manifest.Hooks = append(manifest.Hooks, settings.ParseHooks(inline)...)
		manifest.DecidingHookFaults = append(manifest.DecidingHookFaults, settings.DecidingHookFaults(inline)...)
	}
	for _, kind := range Kinds {
		manifest.Paths[kind] = pathsIn(jsondoc.Find(root, kind.Folder()))
	}
	return manifest
}

// ParseHookFile reads a plugin's hooks.json. The faults are those of the hooks that decide calls.
func ParseHookFile(text string) ([]settings.Hook, []settings.Fault) {
	root := rootOf(text)
	return settings.ParseHooks(jsondoc.Find(root, settings.KeyHooks)), settings.DecidingHookFaultsInFile(root)
}

// rootOf is the zero value for text that does not parse.
func rootOf(text string) gjson.Result {
	plain := jsondoc.Plain(text, jsondoc.Strict)
	if settings.LimitPassed(plain) != "" || !gjson.Valid(plain) {
		return gjson.Result{}
	}
	return jsondoc.Root(plain)
}

// pathsIn reads a path or a list of them, less any that leaves the plugin.
func pathsIn(value gjson.Result) (paths []string) {
	for _, item := range value.Array() {
		if name := path.Clean(item.Str); item.Str != "" && fs.ValidPath(name) {
			paths = append(paths, name)
		}
	}
	return paths
}
