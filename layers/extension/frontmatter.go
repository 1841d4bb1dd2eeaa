// Package extension parses what extends Claude Code: the frontmatter of skills, commands and subagents,
// and the manifests of plugins. It opens no file.
//
// Start with [Parse] or [ParseManifest].
package extension

import (
	"slices"
	"strings"

	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// A Kind says what a Markdown file defines.
type Kind uint8

// The kinds. A command is the older form of a skill.
const (
	Skill Kind = iota
	Command
	Subagent
)

// Kinds lists every kind.
var Kinds = [...]Kind{Skill, Command, Subagent}

func (k Kind) String() string { return [...]string{"skill", "command", "subagent"}[k] }

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// Folder is where the kind's files lie, in a .claude folder or a plugin.
func (k Kind) Folder() string { return [...]string{"skills", "commands", "agents"}[k] }

// A Definition is what a skill, command or subagent says about permissions.
type Definition struct {
	Name      string
	Described bool
	Allowed   []settings.Entry // the rules that a skill adds to the allow list
	Denied    []settings.Entry // a skill's deny rules, or the tools that a subagent lacks
	Tools     []settings.Entry // the tools that a subagent has, if SelectsTools
	// OnlyByHand says that Claude cannot start a skill; only a person can.
	OnlyByHand bool
	// SelectsTools is false where a subagent has every tool.
	SelectsTools bool
	Mode         settings.ModeValue
	Model        string
	Hooks        []settings.Hook
	Servers      []settings.Server
	Keys         []settings.Entry // every key, known or not
	// Fault says why the frontmatter counts for nothing, or is empty.
	Fault string
	// PastLimits says that permtui would not parse it, so that what it grants is unknown.
	PastLimits bool
}

// maxFrontmatter is far more than any real skill needs.
const maxFrontmatter = 64 << 10

// Parse reads the frontmatter of a Markdown file. Offsets are those of the lines that hold each value.
func Parse(text string, kind Kind) Definition {
	front, fault := cutFrontmatter(text)
	if len(front) > maxFrontmatter {
		return Definition{Fault: "its frontmatter is over permtui's limit of 64 KiB", PastLimits: true}
	}
	if front == "" {
		return Definition{Fault: fault}
	}
	root := parseLeniently(front)
	if root == nil {
		return Definition{Fault: "its frontmatter is not YAML"}
	}
	d := newDocument(root, front)
	definition := define(d, kind)
	if d.expanded > maxFrontmatter {
		return Definition{Fault: "its aliases expand beyond permtui's limit of 64 KiB", PastLimits: true}
	}
	return definition
}

// ParseAgents reads the JSON of --agents.
func ParseAgents(text string) (agents []Definition) {
	for name, value := range jsondoc.Members(jsondoc.Root(text)) {
		agent := Parse("---\n"+value.Raw+"\n---", Subagent) // JSON is YAML
		agent.Name = name.Str
		agents = append(agents, agent)
	}
	return agents
}

// cutFrontmatter returns the text up to the closing ---. It keeps the first line, so that line numbers hold.
func cutFrontmatter(text string) (front, fault string) {
	opens := func(text string) bool {
		first, _, _ := strings.Cut(text, "\n")
		return strings.TrimRight(first, " \t\r") == "---"
	}
	unmarked := strings.TrimPrefix(text, jsondoc.ByteOrderMark)
	switch {
	case opens(unmarked):
	case jsondoc.IsWide(text):
		return "", jsondoc.NotUTF8
	case strings.HasPrefix(unmarked, "---\r"):
		return "", "its lines end in a carriage return alone"
	case opens(strings.TrimSpace(unmarked)):
		return "", "its frontmatter does not start on the first line"
	default:
		return "", ""
	}
	end := strings.Index(text, "\n---")
	if end < 0 {
		return "", "its frontmatter has no closing ---"
	}
	return text[:end+1], ""
}

func define(d *document, kind Kind) Definition {
	definition := Definition{
		Name:      d.text("name"),
		Described: d.text("description") != "",
		Model:     d.text("model"),
		Denied:    d.rules("disallowedTools"),
		Keys:      d.names,
	}
	hooks, hooksFit := d.hooks()
	servers, serversFit := d.servers()
	if !hooksFit || !serversFit {
		return Definition{Fault: "its hooks or servers are over permtui's limit of 10,000 values", PastLimits: true}
	}
	definition.Hooks = hooks
	if kind != Subagent {
		definition.Allowed = d.rules("allowed-tools")
		definition.OnlyByHand = d.text("disable-model-invocation") == "true"
		if d.has("disallowed-tools") {
			definition.Denied = d.rules("disallowed-tools")
		}
		return definition
	}
	definition.Servers = servers
	definition.Tools = d.rules("tools")
	definition.SelectsTools = d.has("tools") && !slices.Contains(settings.Texts(definition.Tools), "*")
	if mode := d.keys["permissionMode"]; mode != nil {
		definition.Mode = settings.ModeValue{Set: true, Mode: settings.ParseMode(mode.Value), Offset: d.offsetOf(mode)}
	}
	return definition
}

// FirstOffset is the place of the first line that says something about permissions.
func (d *Definition) FirstOffset() int {
	if entries := slices.Concat(d.Allowed, d.Tools, d.Denied); entries != nil {
		return entries[0].Offset
	}
	return d.Mode.Offset
}
