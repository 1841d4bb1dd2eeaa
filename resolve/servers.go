package resolve

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
)

// IsApprovedBeforehand reports whether the settings spare a server of the repository its question.
func (r *Resolution) IsApprovedBeforehand(server layers.Server) bool {
	names := func(f *layers.File) bool {
		return f.State == layers.Loaded && slices.Contains(settings.Texts(f.ApprovedServers), server.Name)
	}
	return server.File.Format == layers.ServersJSON &&
		(r.SwitchedOn(settings.AllMCPServers) != nil || slices.ContainsFunc(r.Stack.Files, names))
}

// NameInRules is a server's name as it stands in its tools' names, after mcp__.
func NameInRules(server layers.Server) string {
	name := server.Name
	if server.Plugin != nil {
		name = "plugin_" + server.Plugin.Name + "_" + name
	}
	return strings.Map(func(r rune) rune {
		if r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, name)
}
