package layers

import (
	"path"

	"permtui/layers/host"
	"permtui/layers/settings"
)

// serversFile is where a project or a plugin defines its MCP servers.
const serversFile = ".mcp.json"

// readServers returns the repository's file of servers and the user's own, where they define any or may.
func (g *Reader) readServers(s *Stack, common *commonFiles) (files []*File) {
	shared := g.read(path.Join(s.Project, serversFile), host.InRepository).as(Project, ServersJSON)
	own := *common.state
	own.Layer = User
	own.Servers = common.trust.Servers(s.OS.Spell(s.TrustedFolder()))
	for _, f := range []*File{shared, &own} {
		if f.Servers != nil || f == shared && (f.State == NotRead || f.State == Unreadable || f.State == Rejected) {
			files = append(files, f)
		}
	}
	return files
}

// A Server is an MCP server, with its origin.
type Server struct {
	*settings.Server
	File   *File
	Plugin *Plugin // nil unless one brings it
}

// Servers lists the MCP servers that the files, plugins and subagents define.
func (s *Stack) Servers() (servers []Server) {
	add := func(f *File, plugin *Plugin) {
		for i := range f.Servers {
			servers = append(servers, Server{&f.Servers[i], f, plugin})
		}
	}
	for _, f := range s.ServerFiles {
		if f.State != Rejected {
			add(f, nil)
		}
	}
	for _, plugin := range s.Plugins {
		for _, f := range plugin.Files {
			add(f, plugin)
		}
	}
	for _, e := range s.Extensions {
		if e.Plugin == nil { // a plugin's subagent cannot bring servers
			add(e.File, nil)
		}
	}
	return servers
}
