package fixes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/resolve"
)

const fixRename FixID = "rename"

var editorIgnoredValue = Check{
	ID:    "vscode-ignored-value",
	Title: "An editor setting that the extension ignores",
	Explanation: `Since 2.1.225 the extension reads its starting mode from user settings only. Guides that say a workspace value beats the user's describe VS Code's usual order, which this key no longer follows. The key also does not take auto or dontAsk; put those in Claude Code's user file.

Both keys need the claudeCode. prefix. The docs' table leaves it off every row, which is where the bare allowDangerouslySkipPermissions in many guides comes from; the extension's published list of settings has the prefix. This rests on the docs.`,
	Fixes: []FixID{FixMove, fixRename, FixRemove},
	find:  findIgnoredEditorValues,
}

func findIgnoredEditorValues(a *audit) {
	for _, f := range slices.Concat(a.Stack.FilesOf(layers.EditorUser), a.Stack.FilesOf(layers.EditorWorkspace)) {
		seen := map[string]bool{}
		for key := range jsondoc.Members(f.EditorDocument()) {
			if name := key.Str; meantForExtension(name) && !seen[name] {
				seen[name] = true
				a.judgeEditorKey(f, name, jsondoc.Find(f.EditorDocument(), name))
			}
		}
	}
}

// meantForExtension passes over other extensions' keys and the editor's own.
func meantForExtension(key string) bool {
	lower := strings.ToLower(key)
	return (strings.HasPrefix(lower, "claude") || strings.Contains(lower, "permission") && !strings.Contains(strings.TrimPrefix(lower, "permissions."), ".")) &&
		slices.Contains([]layers.Meaning{layers.KeyMode, layers.MeansBypass, layers.MeansEditorSwitch}, layers.MeaningOf(key))
}

func (a *audit) judgeEditorKey(f *layers.File, name string, value gjson.Result) {
	meaning, mode := layers.MeaningOf(name), layers.GuessMode(value.Str)
	if meaning == layers.MeansBypass && value.Bool() {
		mode = layers.Bypass
	}
	inWorkspace := f.Layer == layers.EditorWorkspace && a.Stack.Release >= resolve.WorkspaceModeIgnored
	finding := Finding{Severity: Warning, File: f, Offset: value.Index, Tag: "IGNORED", Naming: ByCheck, kind: name}
	repair, editor := Fix{ID: fixRename, Label: "Write it as the extension reads it"}, f
	switch {
	case name != layers.KeyEditorMode && name != layers.KeyEditorSwitch:
		finding.Message = "The extension does not read " + redact.Show(name) + "; its keys are " + layers.KeyEditorMode + " and " + layers.KeyEditorSwitch + "."
	case inWorkspace && name == layers.KeyEditorMode:
		finding.Message = "The extension ignores a workspace's starting mode."
	case inWorkspace && value.Bool() && a.PanelSwitch(a.Stack.File(layers.EditorUser)) == nil:
		finding.Message = "The bypass switch is only sure to count in user settings."
	case name == layers.KeyEditorMode && !resolve.WorksInPanel(f.Mode.Mode):
		finding.Message = "The extension's starting mode takes only default, acceptEdits, plan or bypassPermissions."
	case name == layers.KeyEditorSwitch && !value.IsBool():
		finding.Message = "The bypass switch takes true or false, without quotes."
	default:
		return
	}
	if inWorkspace || mode != layers.NoMode && !resolve.WorksInPanel(mode) {
		repair, editor = Fix{ID: FixMove, Label: "Move it to user settings: all projects"}, a.Stack.File(layers.EditorUser)
	}
	repair.Edit = func(p *Plan) {
		if meaning == layers.MeansEditorSwitch {
			p.set(editor, editor.EditorKey(layers.KeyEditorSwitch), strconv.FormatBool(value.Bool()))
		} else {
			p.StartPanelIn(editor, mode)
		}
		if editor != f || name != layers.KeyEditorMode && name != layers.KeyEditorSwitch {
			p.delete(f, f.EditorKey(name))
		}
	}
	finding.Fixes = []Fix{repair, {ID: FixRemove, Label: "Remove it", Edit: func(p *Plan) { p.delete(f, f.EditorKey(name)) }}}
	switch {
	case meaning != layers.MeansEditorSwitch && mode == layers.NoMode:
		finding.Fixes = finding.Fixes[1:]
	case f.Layer == layers.EditorWorkspace && (mode.Elevated() || meaning == layers.MeansEditorSwitch):
		slices.Reverse(finding.Fixes) // a stranger may have written it
	}
	a.report(finding)
}
