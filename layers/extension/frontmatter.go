// Package extension parses what extends Claude Code: the frontmatter of skills, commands and subagents,
// and the manifests of plugins. It opens no file.
//
// Start with [Parse] or [ParseManifest].
package extension

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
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
	// UnknownKeys may bear on what Claude can do, in a way that permtui does not work out.
	UnknownKeys []settings.Member
	// Fault says why the frontmatter counts for nothing, or is empty.
	Fault redact.Text
	// Unparsed says why some or all of the frontmatter could not be parsed, or is empty.
	Unparsed redact.Text
	// LosesPermissions says that what could not be parsed seems to be about permissions.
	LosesPermissions bool
	// PastLimits says that permtui would not parse it, so that what it grants is unknown.
	PastLimits bool
}

// maxFrontmatter is Claude Code's limit, in characters.
const maxFrontmatter = 64 << 10

// maxExpanded is permtui's limit on what aliases expand to. No frontmatter reaches it without them.
const maxExpanded = 4 * maxFrontmatter

// maxFile is the size in bytes beyond which Claude Code does not load a file of each kind.
var maxFile = [...]int{Skill: 1_000_000, Command: 1 << 20, Subagent: 1 << 20}

// Parse reads the frontmatter of a Markdown file. Offsets are those of the lines that hold each value.
func Parse(text string, kind Kind) Definition {
	start, end, fault := findFrontmatter(text)
	switch {
	case len(text) > maxFile[kind]:
		return unparsed(text, "it is over Claude Code's limit of 1 MB")
	case fault != "":
		return unparsed(text, fault)
	case start == end:
		return Definition{}
	case len(utf16.Encode([]rune(text[start:end]))) > maxFrontmatter:
		return unparsed(text, "its frontmatter is over Claude Code's limit of 65,536 characters")
	}
	return parseBetween(text, start, end, kind)
}

func parseBetween(text string, start, end int, kind Kind) Definition {
	const endsEarly = "a --- inside a line ends its frontmatter early"
	opening := marker + strings.Repeat("\n", len(linesOf(text[:start]))-1) // so that line numbers hold
	front := opening + strings.TrimPrefix(text[start:end], jsondoc.ByteOrderMark)
	root := parseMapping(front)
	isYAML := root != nil
	if !isYAML {
		root = parseLeniently(front)
	}
	cutOff := cutOffAt(text, end)
	switch {
	case root == nil && cutOff != "":
		return unparsed(front+cutOff, endsEarly)
	case root == nil:
		return unparsed(front, "its frontmatter is not valid YAML")
	}
	d := newDocument(root, text[:end])
	definition := define(d, kind)
	switch {
	case d.expanded > maxExpanded:
		return Definition{Fault: "its YAML aliases expand beyond permtui's limit of 256 KiB", PastLimits: true}
	case mentionsPermissions(cutOff):
		definition.Unparsed = endsEarly
	case !isYAML && quotesPermissions(front):
		definition.Unparsed = "its frontmatter is not valid YAML, so its tools or hooks are taken as plain text"
	}
	definition.LosesPermissions = definition.Unparsed != ""
	return definition
}

// ParseAgents reads the JSON of --agents.
func ParseAgents(text string) (agents []Definition) {
	for name, value := range jsondoc.Members(jsondoc.Root(text)) {
		// JSON is YAML. Dashes can stand only in its strings, where an escape keeps them from ending it.
		agent := Parse("---\n"+strings.ReplaceAll(value.Raw, marker, `\x2d\x2d\x2d`)+"\n---", Subagent)
		agent.Name = name.Str
		agents = append(agents, agent)
	}
	return agents
}

// marker opens and closes frontmatter.
const marker = "---"

// findFrontmatter returns where the YAML lies. The first marker after the opening one ends it, even inside a line.
func findFrontmatter(text string) (start, end int, fault redact.Text) {
	unmarked := strings.TrimPrefix(text, jsondoc.ByteOrderMark)
	rest, opens := afterOpening(unmarked)
	_, opensLate := afterOpening(strings.TrimLeftFunc(unmarked, isSpace))
	length := strings.Index(rest, marker)
	switch {
	case opens && length >= 0:
		start = len(text) - len(rest)
		return start, start + length, ""
	case opens:
		fault = "its frontmatter has no closing ---"
	case jsondoc.IsWide(text):
		fault = jsondoc.NotUTF8
	case strings.HasPrefix(unmarked, marker+"\r"):
		fault = "its lines end in CR instead of LF or CRLF"
	case opensLate:
		fault = "its frontmatter does not start on the first line"
	case strings.HasPrefix(unmarked, marker):
		fault = "its first line has more on it than ---"
	}
	return 0, 0, fault
}

// afterOpening returns what follows the opening line and any blank ones.
func afterOpening(text string) (rest string, opens bool) {
	rest, opens = strings.CutPrefix(text, marker)
	blank := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isSpace))]
	lastBreak := strings.LastIndexByte(blank, '\n')
	return rest[lastBreak+1:], opens && lastBreak >= 0
}

// isSpace is white space as JavaScript has it.
func isSpace(r rune) bool { return unicode.IsSpace(r) && r != '\u0085' || r == '\ufeff' }

// cutOffAt returns what a marker inside a line, at end, keeps out of the frontmatter that its author meant.
func cutOffAt(text string, end int) string {
	if lost, _, closes := strings.Cut(text[end:], "\n"+marker); closes && text[end-1] != '\n' {
		return lost
	}
	return ""
}

func unparsed(text string, fault redact.Text) Definition {
	return Definition{Fault: fault, Unparsed: fault, LosesPermissions: mentionsPermissions(text)}
}

// permissionWords stand in the keys that bear on permissions. An escape could spell any of them.
var permissionWords = []string{
	"tools", "Tools", "permissionMode", "hooks", "mcpServers", "disable-model-invocation",
	`\x`, `\u`, `\U`, "\\\n", "\\\r",
}

func mentionsPermissions(text string) bool {
	text = strings.ReplaceAll(text, "\x00", "") // as in UTF-16
	return slices.ContainsFunc(permissionWords, func(word string) bool { return strings.Contains(text, word) })
}

func define(d *document, kind Kind) Definition {
	definition := Definition{
		Described:   d.hasText("description"),
		Model:       d.text("model"),
		Denied:      d.rules("disallowedTools"),
		Keys:        d.names,
		UnknownKeys: d.unknownKeys(),
	}
	if d.hasText("name") || kind != Subagent {
		definition.Name = d.text("name")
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
