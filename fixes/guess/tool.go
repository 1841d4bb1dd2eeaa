package guess

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// ToolMeant knows the labels that Claude Code shows for its tools, and their former names.
func ToolMeant(name string) string {
	switch settings.Spelling(name) {
	case "search":
		return rule.Grep
	case "list", "ls":
		return rule.GlobTool
	case "fetch":
		return rule.WebFetch
	case "update", "multiedit":
		return rule.Edit
	case "view", "notebookread", "readfile":
		return rule.Read
	case "shell", "terminal":
		return rule.Bash
	case "slashcommand":
		return rule.Skill
	}
	return settings.Nearest(name, rule.Tools())
}

func meantByUnknownTool(r *resolve.Resolution, of *resolve.Rule) []string {
	text := of.Text
	name, rest := text, ""
	if at := strings.IndexAny(text, "(:"); at >= 0 {
		name, rest = text[:at], text[at:]
	}
	switch tool := ToolMeant(name); {
	case rule.IsMCP(text):
		text = strings.TrimRight(strings.TrimSuffix(text, ":*"), "_")
		return one(strings.NewReplacer(":", "__", "/", "__", ".", "_", " ", "_").Replace(text))
	case slices.Contains(ServerNames(r), name) && strings.Trim(rest, "(:*)") == "":
		return one("mcp__" + name)
	case strings.HasPrefix(text, "mcp_"): // one underscore too few
		return one("mcp__" + strings.TrimRight(strings.TrimPrefix(text, "mcp_"), "_:*"))
	case strings.EqualFold(name, "mcp") && strings.Trim(rest, "(:*)") != "":
		return one("mcp__" + strings.Trim(rest, "(:*)"))
	case tool != "" && rest == ":*":
		return one(tool)
	case tool != "" && strings.HasPrefix(rest, ":"):
		return one(rule.Format(tool, strings.TrimSpace(rest[1:])))
	case tool != "" && (name != "ls" || rest != ""):
		return one(tool + rest)
	case strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "// "), strings.HasPrefix(text, "~/"):
		if !strings.Contains(text, "*") && (strings.HasSuffix(text, "/") || path.Ext(text) == "") {
			text = strings.TrimSuffix(text, "/") + "/**"
		}
		if text[0] == '/' {
			text = spellAbsolute(r, "/"+strings.TrimLeft(text, "/"))
		}
		return one(rule.Format(rule.Read, text))
	case strings.Contains(text, "("):
		return nil
	case !strings.Contains(text, " ") && strings.ContainsAny(text, "./"):
		return one(rule.Format(rule.Read, text))
	case text[0] >= 'a' && text[0] <= 'z':
		return one(rule.Format(rule.Bash, strings.TrimRight(text, ":* ")+" *"))
	}
	return nil
}
