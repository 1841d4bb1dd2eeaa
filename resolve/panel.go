package resolve

import (
	"slices"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// WorksInPanel reports whether the VS Code extension's own setting takes mode.
func WorksInPanel(mode settings.Mode) bool {
	return mode != settings.NoMode && mode != settings.Auto && mode != settings.DontAsk
}

// PanelStart is the starting mode of the chat panel in one editor. It rests on the docs alone.
func (r *Resolution) PanelStart(editor *layers.File) Start {
	if editor.Editor.UseTerminal {
		return r.startFromShell(Terminal)
	}
	c := r.newContest()
	offer := func(f *layers.File, why redact.Text) {
		if f.Mode.Mode != settings.Bypass || c.decided() || r.LockOn(settings.Bypass) != nil || r.PanelSwitch(editor) != nil {
			c.offer(f, f.Mode.Mode, why)
			return
		}
		c.note(f, settings.Bypass, NeedsSwitch, "Bypass is not enabled in VS Code")
		c.offer(nil, settings.Manual, "VS Code falls back to Manual until Bypass is enabled there")
	}
	for _, f := range append(r.Stack.FilesOf(layers.EditorWorkspace), editor) {
		switch {
		case !f.Mode.Set:
		case f.Layer == layers.EditorWorkspace && r.Stack.Release >= release.WorkspaceModeIgnored:
			c.note(f, f.Mode.Mode, Ignored, "the VS Code extension does not read a mode from the workspace")
		case !WorksInPanel(f.Mode.Mode):
			c.note(f, f.Mode.Mode, Ignored, "the VS Code extension's setting does not take this value")
		default:
			offer(f, "the VS Code extension's own setting")
		}
	}
	if editor.Editor.Wrapper {
		c.offer(nil, settings.Manual, "the VS Code extension starts Claude Code through a process wrapper")
	}
	files := r.modeFiles(func(layer layers.Layer) bool { return layer == layers.User || layer == layers.Managed })
	if at := slices.IndexFunc(files, func(f *layers.File) bool { return f.State == layers.Loaded }); at >= 0 {
		offer(files[at], "unless the panel remembers a mode that you picked")
	}
	start := c.finish(VSCode)
	if editor.State == layers.NotRead {
		start.Mode = settings.NoMode
		start.Trace = slices.DeleteFunc(start.Trace, func(c Candidate) bool { return c.Fate == Won })
	}
	return start
}

// PanelSwitch returns the file that turns the extension's bypass switch on, or nil.
func (r *Resolution) PanelSwitch(editor *layers.File) *layers.File {
	for _, f := range append(r.Stack.FilesOf(layers.EditorWorkspace), editor) {
		if f.Editor.AllowBypass.On && (f == editor || r.Stack.Release < release.WorkspaceModeIgnored) {
			return f
		}
	}
	return nil
}
