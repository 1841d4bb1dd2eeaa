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
	Name        string
	Hooks       []settings.Hook
	GuardFaults []settings.Fault // of the hooks that decide calls
	HookFiles   []string
	Servers     []settings.Server
	ServerFiles []string
	Paths       map[Kind][]string // files or folders, beside the usual ones
	UnknownKeys []settings.Member
}

// manifestKeys are those that permtui reads, and those that only describe the plugin.
var manifestKeys = strings.Fields(`name hooks mcpServers skills commands agents
	author category description displayName homepage keywords license outputStyles repository tags version`)

// ParseManifest makes out what it can.
func ParseManifest(text string) Manifest {
	root := rootOf(text)
	hooks := jsondoc.Find(root, settings.KeyHooks)
	servers := jsondoc.Find(root, settings.KeyServers)
	manifest := Manifest{
		Name:        jsondoc.Find(root, "name").Str,
		Hooks:       settings.ParseHooks(hooks),
		GuardFaults: settings.GuardFaults(hooks),
		HookFiles:   pathsIn(hooks),
		Servers:     settings.ParseServers(servers),
		ServerFiles: pathsIn(servers),
		Paths:       map[Kind][]string{},
		UnknownKeys: settings.MembersBut(root, func(key string) bool { return slices.Contains(manifestKeys, key) }),
	}
	for _, inline := range jsondoc.Items(hooks) {
		manifest.Hooks = append(manifest.Hooks, settings.ParseHooks(inline)...)
		manifest.GuardFaults = append(manifest.GuardFaults, settings.GuardFaults(inline)...)
	}
	for _, kind := range Kinds {
		manifest.Paths[kind] = pathsIn(jsondoc.Find(root, kind.Folder()))
	}
	return manifest
}

// ParseHookFile reads a plugin's hooks.json. The faults are those of the hooks that decide calls.
func ParseHookFile(text string) ([]settings.Hook, []settings.Fault) {
	root := rootOf(text)
	return settings.ParseHooks(jsondoc.Find(root, settings.KeyHooks)), settings.GuardFaultsInFile(root)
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

// A Catalogue is Claude Code's record of the plugins that it has installed.
type Catalogue struct{ installed, marketplaces gjson.Result }

// ParseCatalogue reads installed_plugins.json and known_marketplaces.json.
func ParseCatalogue(installed, marketplaces string) Catalogue {
	return Catalogue{jsondoc.Find(rootOf(installed), "plugins"), rootOf(marketplaces)}
}

// MarketplaceOf is the folder of the marketplace in a plugin's id. Without one, the plugin does not load.
func (c Catalogue) MarketplaceOf(id string) string {
	_, marketplace, _ := strings.Cut(id, "@")
	return jsondoc.Find(c.marketplaces, marketplace, "installLocation").Str
}

// FolderOf is where a plugin is installed for a project, as the system spells it.
// isRecorded is false for a plugin that is installed for no project at all.
func (c Catalogue) FolderOf(id string, isThisProject func(folder string) bool) (folder string, isRecorded bool) {
	for _, installation := range jsondoc.Find(c.installed, id).Array() {
		isRecorded = true
		if project := installation.Get("projectPath").Str; project == "" || isThisProject(project) {
			return installation.Get("installPath").Str, true
		}
	}
	return "", isRecorded
}

// SourceOf is the folder that a marketplace.json gives for a plugin, relative to the marketplace, or is empty.
func SourceOf(marketplace, name string) string {
	if sources := pathsIn(ListingOf(marketplace, name).Get("source")); sources != nil {
		return sources[0]
	}
	return ""
}

// ListingOf finds a plugin's entry in a marketplace's file.
func ListingOf(marketplace, name string) gjson.Result {
	for _, plugin := range jsondoc.Items(jsondoc.Find(rootOf(marketplace), "plugins")) {
		if plugin.Get("name").Str == name {
			return plugin
		}
	}
	return gjson.Result{}
}
