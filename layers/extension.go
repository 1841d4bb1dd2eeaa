package layers

import (
	"cmp"
	"path"
	"slices"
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

// Extras are the extensions and plugins of some folders, strongest first.
type Extras struct {
	Extensions []*Extension
	Plugins    []*Plugin
}

func (x *Extras) add(more Extras) {
	x.Extensions = append(x.Extensions, more.Extensions...)
	x.Plugins = append(x.Plugins, more.Plugins...)
}

// extrasIn keeps what lies in the files that are still read.
func (x Extras) extrasIn(stillRead func(*File) bool) Extras {
	return Extras{
		Extensions: slices.DeleteFunc(slices.Clone(x.Extensions), func(e *Extension) bool { return !stillRead(e.File) }),
		Plugins:    slices.DeleteFunc(slices.Clone(x.Plugins), func(p *Plugin) bool { return !stillRead(p.Files[0]) }),
	}
}

// with returns the extras with one extension's file replaced, and parsed again. A new file is a personal skill.
func (x Extras) with(file *File) Extras {
	x.Extensions = slices.Clone(x.Extensions)
	isThere := slices.ContainsFunc(x.Extensions, func(e *Extension) bool { return e.File.Path == file.Path })
	if !isThere && file.Layer == User {
		at := 0
		for at < len(x.Extensions) && slices.Contains([]Layer{Flags, Managed}, x.Extensions[at].File.Layer) {
			at++
		}
		added := &Extension{Kind: extension.Skill, File: file, nameOfFile: path.Base(path.Dir(file.Path))}
		x.Extensions = slices.Insert(x.Extensions, at, added)
	}
	for i, old := range x.Extensions {
		if old.File.Path == file.Path {
			x.Extensions[i] = &Extension{Kind: old.Kind, File: file, Plugin: old.Plugin}
			x.Extensions[i].parse(old.nameOfFile)
		}
	}
	x.Extensions = slices.DeleteFunc(x.Extensions, func(e *Extension) bool { return e.Names == nil })
	return x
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
