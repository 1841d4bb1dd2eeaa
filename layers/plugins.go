package layers

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/extension"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// A Plugin is a folder of extensions and hooks.
type Plugin struct {
	ID      string // as enabledPlugins names it
	Name    string
	Dir     string
	Source  PluginSource
	Layer   Layer   // whose folder holds it
	Files   []*File // those that hold its hooks and servers, or that could not be read
	Listing Listing
	// UnknownKeys are those of its manifest whose effect permtui does not know, such as lspServers.
	UnknownKeys []settings.Member
	// HookFault is nil unless a hook that decides calls has a wrong shape. Claude Code then drops every hook of the
	// plugin. Recorded: the cases named "plugin hooks: …".
	HookFault *FaultInFile
}

// A FaultInFile is a fault, with the file that has it.
type FaultInFile struct {
	settings.Fault
	File *File
}

// noteHookFaults keeps the first of all that it is given.
func (p *Plugin) noteHookFaults(f *File, faults []settings.Fault) {
	if p.HookFault == nil && len(faults) > 0 {
		p.HookFault = &FaultInFile{faults[0], f}
	}
}

// A Listing is a plugin's entry in a marketplace of the repository. File is nil for any other plugin.
type Listing struct {
	File   *File
	Offset int
	Raw    string // as JSON
}

// A PluginSource says how Claude Code finds a plugin.
type PluginSource uint8

// The sources. Only a plugin from a marketplace needs switching on.
const (
	FromMarketplace PluginSource = iota
	FromSkillsFolder
	FromFlag
)

const (
	manifestPath    = "/.claude-plugin/plugin.json"
	marketplacePath = "/.claude-plugin/marketplace.json"
)

// sortedUnique sorts names in place, and drops the repeats.
func sortedUnique(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// readInstalledPlugins reads those that some file names, even if a stronger file turns them off.
func (g *Reader) readInstalledPlugins(s *Stack) (found Extras) {
	dir := g.EnvPath("CLAUDE_CODE_PLUGIN_CACHE_DIR", host.Under(s.ConfigDir, "plugins"))
	g.MayOpenBelow(dir, host.OnHost)
	var ids []string
	for _, f := range s.Files {
		for id, setting := range f.Plugins {
			if setting.On {
				ids = append(ids, id)
			}
		}
	}
	if ids == nil {
		return found
	}
	read := func(name string) string { return g.read(host.Under(dir, name), host.OnHost).text }
	catalogue := extension.ParseCatalogue(read("installed_plugins.json"), read("known_marketplaces.json"))
	for _, id := range sortedUnique(ids) {
		if folder := g.folderOfPlugin(catalogue, id, s); folder != "" {
			found.add(g.readPlugin(sourceFolder{dir: folder, layer: User, scope: host.OnHost}, &Plugin{ID: id}))
		}
	}
	return found
}

// readOfferedPlugins reads those that a repository switches on from a marketplace of its own.
// Claude Code loads them once the user has agreed to install them, so only a review counts them before that.
func (g *Reader) readOfferedPlugins(s *Stack) (found Extras) {
	folders := map[string]string{}
	var ids []string
	for _, f := range s.Files {
		for _, marketplace := range f.Marketplaces {
			folder, _ := strings.CutSuffix(g.PathFrom(s.Project, marketplace.Value), marketplacePath)
			folders[marketplace.Key] = folder
		}
		ids = slices.AppendSeq(ids, maps.Keys(f.Plugins))
	}
	for _, id := range sortedUnique(ids) {
		name, marketplace, _ := strings.Cut(id, "@")
		if folders[marketplace] == "" {
			continue
		}
		listings := g.read(folders[marketplace]+marketplacePath, host.InRepository).as(Project, PlainText)
		entry := extension.ListingOf(listings.text, name)
		if !entry.Exists() {
			continue
		}
		plugin := &Plugin{ID: id, Name: name, Layer: Project, Listing: Listing{listings, entry.Index, entry.Raw}}
		if source := extension.SourceOf(listings.text, name); source != "" {
			found.add(g.readPlugin(sourceFolder{dir: path.Join(folders[marketplace], source), layer: Project}, plugin))
		} else {
			plugin.Files = []*File{listings}
			found.Plugins = append(found.Plugins, plugin)
		}
	}
	return found
}

// folderOfPlugin is empty for a plugin that does not load in this project.
func (g *Reader) folderOfPlugin(catalogue extension.Catalogue, id string, s *Stack) string {
	marketplace := catalogue.MarketplaceOf(id)
	if marketplace == "" {
		return ""
	}
	folder, isRecorded := catalogue.FolderOf(id, func(project string) bool {
		return g.Path(project) == s.Project || g.Path(project) == s.TrustedFolder()
	})
	if folder != "" {
		return g.Path(folder)
	}
	if isRecorded {
		return ""
	}
	name, _, _ := strings.Cut(id, "@")
	listing := g.read(g.Path(marketplace)+marketplacePath, host.OnHost)
	if source := extension.SourceOf(listing.text, name); source != "" {
		return path.Join(g.Path(marketplace), source)
	}
	return ""
}

// readPlugin fills in a plugin, whose folder is from's.
func (g *Reader) readPlugin(from sourceFolder, plugin *Plugin) Extras {
	manifestFile := g.readPluginFile(from, from.dir+manifestPath)
	if !g.IsDir(from.dir) {
		manifestFile.refuse("the plugin's folder does not exist")
	}
	manifest := extension.ParseManifest(manifestFile.text)
	manifestFile.Hooks = manifest.Hooks
	manifestFile.Servers = manifest.Servers
	idName, _, _ := strings.Cut(plugin.ID, "@")
	plugin.Name = cmp.Or(manifest.Name, idName, path.Base(from.dir))
	plugin.Dir = from.dir
	plugin.UnknownKeys = manifest.UnknownKeys
	plugin.Layer = from.layer
	if plugin.Source == FromSkillsFolder {
		plugin.ID = plugin.Name + "@skills-dir"
	}
	plugin.Files = []*File{manifestFile}
	plugin.noteHookFaults(manifestFile, manifest.DecidingHookFaults)
	for _, name := range sortedUnique(append(manifest.HookFiles, "hooks/hooks.json")) {
		f := g.readPluginFile(from, path.Join(from.dir, name))
		hooks, faults := extension.ParseHookFile(f.text)
		f.Hooks = hooks
		plugin.noteHookFaults(f, faults)
		plugin.Files = append(plugin.Files, f)
	}
	for _, name := range sortedUnique(append(manifest.ServerFiles, serversFile)) {
		f := g.readPluginFile(from, path.Join(from.dir, name))
		f.Servers = settings.ParseServerFile(f.text)
		plugin.Files = append(plugin.Files, f)
	}
	from.plugin = plugin
	found := g.readExtensions(from)
	found.Plugins = []*Plugin{plugin}
	if plugin.Source != FromSkillsFolder { // there it is a skill already
		found.Extensions = append(found.Extensions, g.readSkill(from, from.dir)...)
	}
	for _, kind := range extension.Kinds {
		for _, name := range manifest.Paths[kind] {
			found.Extensions = append(found.Extensions, g.readListed(from, kind, path.Join(from.dir, name))...)
		}
	}
	return found
}

func (g *Reader) readPluginFile(from sourceFolder, p string) *File {
	f := g.read(p, from.scope).as(from.layer, PluginJSON)
	if limit := settings.LimitPassed(f.text); limit != "" {
		f.refuse(limit)
	} else if f.State == Loaded && !gjson.Valid(jsondoc.Plain(f.text, jsondoc.Strict)) {
		f.State = Rejected
		f.Faults = []settings.Fault{{Cause: "it is not valid JSON"}}
	}
	return f
}

// readListed reads what a manifest lists: one extension, or a folder of them.
func (g *Reader) readListed(from sourceFolder, kind extension.Kind, p string) []*Extension {
	usual := path.Join(from.dir, kind.Folder())
	switch name, isMarkdown := strings.CutSuffix(path.Base(p), ".md"); {
	case p == usual || path.Dir(p) == usual:
		return nil // read already
	case isMarkdown && !g.isFirstVisit(from, kind, p):
		return nil
	case isMarkdown:
		return g.readExtension(from, kind, p, name)
	case kind == extension.Skill && g.Exists(p+"/SKILL.md"):
		if !g.isFirstVisit(from, kind, p+"/SKILL.md") {
			return nil
		}
		return g.readSkill(from, p)
	}
	return g.readKind(from, kind, p).Extensions
}
