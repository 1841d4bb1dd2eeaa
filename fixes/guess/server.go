package guess

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// ServerNames lists the MCP servers that the files define, as rules must spell them.
func ServerNames(r *resolve.Resolution) (names []string) {
	for _, server := range r.Stack.Servers() {
		names = append(names, nameInRules(server))
	}
	return names
}

// WhyServerIsUnknown says that a sound MCP rule names none of the servers, and gives the rule for one that is close.
func WhyServerIsUnknown(of *resolve.Rule, servers []string) (why redact.Text, meant []string) {
	name, tool, _ := strings.Cut(strings.TrimPrefix(of.Tool, "mcp__"), "__")
	// These come with an editor or an account, and stand in no file.
	isElsewhere := name == "ide" || strings.HasPrefix(name, "claude_ai_") || strings.HasPrefix(name, "claude-in-")
	if servers == nil || isElsewhere || strings.Contains(name, "*") || slices.Contains(servers, name) {
		return "", nil
	}
	near := settings.Nearest(name, servers)
	for _, server := range servers {
		isItsPlugins := strings.HasPrefix(server, "plugin_") && strings.HasSuffix(server, "_"+name)
		if near == "" && (isItsPlugins || bareName(server) == bareName(name)) {
			near = server
		}
	}
	if near == "" {
		return "permtui found no MCP server with this name", nil
	}
	corrected := "mcp__" + near
	if tool != "" {
		corrected += "__" + tool
	}
	return "the server is called " + redact.Show(near), one(corrected)
}

// bareName makes github, github-mcp and mcp-server-github alike.
func bareName(name string) string {
	return strings.NewReplacer("mcp", "", "server", "").Replace(settings.Spelling(name))
}

// WhySandboxEntryFails finds an entry that is written in the syntax of something else.
func WhySandboxEntryFails(list settings.SandboxList, text string) (why redact.Text, meant string) {
	asRule := rule.Parse(text, settings.Deny)
	isRule := asRule.Spec != "" && rule.IsTool(asRule.Tool)
	switch {
	case list == settings.Excluded && isRule:
		return redact.Name(list) + " takes just the command, not a rule", asRule.Spec
	case list == settings.Excluded:
		return "", ""
	case list.HoldsPaths() && isRule: // here one slash is the root
		return redact.Name(list) + " takes just the path, not a rule", strings.TrimPrefix(asRule.Spec, "/")
	case list.HoldsPaths() && strings.HasPrefix(text, "$HOME/"):
		return "$HOME is not expanded", "~" + strings.TrimPrefix(text, "$HOME")
	case !list.HoldsPaths() && (strings.Contains(text, "://") || strings.HasPrefix(text, "domain:")):
		if host := settings.HostOf(strings.TrimPrefix(text, "domain:")); host != "" {
			return redact.Name(list) + " takes just the host name", host
		}
	}
	return "", ""
}

// nameInRules is a server's name as it stands in its tools' names, after mcp__.
func nameInRules(server layers.Server) string {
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
