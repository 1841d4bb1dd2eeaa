package layers

import (
	"path"
	"slices"

	"permtui/layers/extension"
)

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
