package resolve

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
)

// IsApprovedBeforehand reports whether the settings spare a server of the repository its question.
func (r *Resolution) IsApprovedBeforehand(server layers.Server) bool {
	isApproved := r.SwitchedOn(settings.AllMCPServers) != nil
	for _, f := range r.Stack.Files {
		if f.State != layers.Loaded {
			continue
		}
		if slices.Contains(settings.Texts(f.DisabledServers), server.Name) {
			return false
		}
		isApproved = isApproved || slices.Contains(settings.Texts(f.ApprovedServers), server.Name)
	}
	return isApproved && server.File.Format == layers.ServersJSON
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
