package settings

import (
	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// KeyServers holds MCP servers, in any file but a settings file.
const KeyServers = "mcpServers"

// A Server is an MCP server: a program to start, or an address. Mask either before display.
type Server struct {
	Name  string
	Words []string // the program and its arguments; nil where there is none
	URL   string
	// Helper is a command that gives the headers for URL.
	Helper string
	Offset int
	Raw    string // all of it, as JSON
}

// ParseProjectServers reads a project's .mcp.json. Recorded: the cases named "servers file: …".
func ParseProjectServers(text string) (s Settings) {
	root := s.parseJSON(text, jsondoc.Strict)
	servers := jsondoc.Find(root, KeyServers)
	s.Servers = ParseServers(servers)
	if s.ParseResult == Accepted && !servers.IsObject() && len(root.Map()) > 0 {
		s.reject(Fault{Offset: max(root.Index, servers.Index), Cause: `no servers listed under "` + KeyServers + `"`})
	}
	return s
}

// ParseServerFile reads a plugin's .mcp.json, which may leave out the outer key.
func ParseServerFile(text string) []Server {
	if LimitPassed(text) != "" {
		return nil
	}
	root := jsondoc.Root(jsondoc.Plain(text, jsondoc.Strict))
	if servers := jsondoc.Find(root, KeyServers); servers.Exists() {
		return ParseServers(servers)
	}
	return ParseServers(root)
}

// ParseServers reads the value of an mcpServers key: an object of servers by name, or a list of such objects.
func ParseServers(value gjson.Result) (servers []Server) {
	for _, item := range jsondoc.Items(value) {
		servers = append(servers, ParseServers(item)...)
	}
	for name, definition := range jsondoc.Members(value) {
		keys := objectOf(definition)
		var words []string
		if program := keys["command"].Str; program != "" {
			words = append([]string{program}, Texts(entriesOf(keys["args"]))...)
		}
		servers = append(servers, Server{
			Name:   name.Str,
			Words:  words,
			URL:    keys["url"].Str,
			Helper: keys["headersHelper"].Str,
			Offset: name.Index,
			Raw:    definition.Raw,
		})
	}
	return servers
}
