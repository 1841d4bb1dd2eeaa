package layers

import (
	"cmp"
	"strings"

	"permtui/layers/extension"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// An Extension is a skill, a command or a subagent.
type Extension struct {
	extension.Definition
	Kind extension.Kind
	// Names are what it can be called by, the usual one first.
	Names []string
	// File holds a skill's rules and any hooks. Its layer says whose the extension is.
	File   *File
	Plugin *Plugin // nil unless one brings it

	nameOfFile string
}

// Shown is the extension's name.
func (e *Extension) Shown() redact.Text { return redact.Show(e.Names[0]) }

// parse reads the extension's file, which has this name. It leaves Names nil for a mere note among the subagents.
func (e *Extension) parse(name string) {
	e.nameOfFile = name
	definition := extension.Parse(e.File.raw, e.Kind) // Claude Code decodes no UTF-16 here
	for _, entries := range [][]settings.Entry{definition.Allowed, definition.Denied, definition.Tools} {
		maskPieces(e.File.raw, entries)
	}
	if definition.PastLimits {
		e.File.refuse(definition.Fault)
	}
	if e.Kind == extension.Subagent && e.File.State == Loaded {
		isComplete := definition.Name != "" && definition.Described
		switch {
		case isComplete || e.Plugin != nil || definition.Fault != "":
		case strings.HasPrefix(strings.TrimPrefix(e.File.text, jsondoc.ByteOrderMark), "---"):
			definition.Fault = "it needs both a name and a description"
		default:
			return
		}
		name = cmp.Or(definition.Name, name)
	}
	e.define(definition, name)
}

func (e *Extension) define(definition extension.Definition, name string) {
	e.Definition = definition
	e.File.Hooks = definition.Hooks
	e.File.Servers = definition.Servers
	if e.Kind != extension.Subagent {
		e.File.Rules[settings.Allow] = definition.Allowed
		e.File.Rules[settings.Deny] = definition.Denied
	}
	if e.Plugin != nil {
		e.Names = []string{e.Plugin.Name + ":" + name}
	}
	e.Names = append(e.Names, name)
	if definition.Name != "" && definition.Name != name && e.Kind == extension.Skill {
		e.Names = append(e.Names, definition.Name)
	}
}

// InlineCommands returns the commands in a skill's text, which run when it is invoked if a rule approves them.
func (e *Extension) InlineCommands() (commands []settings.Entry) {
	for _, fence := range [][2]string{{"!`", "`"}, {"```!", "```"}} {
		for at := 0; ; {
			before, rest, opens := strings.Cut(e.File.raw[at:], fence[0])
			command, _, closes := strings.Cut(rest, fence[1])
			if !opens || !closes {
				break
			}
			start := at + len(before)
			at = start + len(fence[0]) + len(command) + len(fence[1])
			if start == 0 || strings.IndexByte(" \t\n", e.File.raw[start-1]) >= 0 {
				commands = append(commands, settings.Entry{Text: strings.TrimSpace(command), Offset: start})
			}
		}
	}
	return commands
}
