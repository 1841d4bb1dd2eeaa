package extension

import (
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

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
