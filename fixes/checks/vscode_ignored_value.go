package checks

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
	"permtui/resolve"
)

const fixRename fixes.FixID = "rename"

var editorIgnoredValue = fixes.Check{
	ID:    "vscode-ignored-value",
	Title: "An editor setting that the extension ignores",
	Explanation: `
Since 2.1.225 the extension reads its starting mode from the editor's user settings only, not from a workspace's. It
	does not accept auto or dontAsk, so put those in Claude Code's user settings.
Both of its keys need the claudeCode. prefix, which the docs' table and many guides leave off. This is known from
	the docs and the extension's published list of settings.`,
	Fixes:  []fixes.FixID{fixes.FixMove, fixRename, fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.IgnoredModes}},
	Find:   findIgnoredEditorValues,
}

func findIgnoredEditorValues(a *fixes.Audit) {
	for _, f := range slices.Concat(a.Stack.FilesOf(layers.EditorUser), a.Stack.FilesOf(layers.EditorWorkspace)) {
		seen := map[string]bool{}
		for key := range jsondoc.Members(f.EditorDocument()) {
			if name := key.Str; meantForExtension(name) && !seen[name] {
				seen[name] = true
				judgeEditorKey(a, f, name, jsondoc.Find(f.EditorDocument(), name))
			}
		}
	}
}

// meantForExtension passes over other extensions' keys and the editor's own.
func meantForExtension(key string) bool {
	lower := strings.ToLower(key)
	hasOtherPrefix := strings.Contains(strings.TrimPrefix(lower, "permissions."), ".")
	isClaudes := strings.HasPrefix(lower, "claude") || strings.Contains(lower, "permission") && !hasOtherPrefix
	meanings := []settings.Meaning{settings.KeyMode, settings.MeansBypass, settings.MeansEditorSwitch}
	return isClaudes && slices.Contains(meanings, settings.MeaningOf(key))
}

func judgeEditorKey(a *fixes.Audit, f *layers.File, name string, value gjson.Result) {
	meaning := settings.MeaningOf(name)
	mode := settings.GuessMode(value.Str)
	if meaning == settings.MeansBypass && value.Bool() {
		mode = settings.Bypass
	}
	inWorkspace := f.Layer == layers.EditorWorkspace && a.Stack.Release >= release.WorkspaceModeIgnored
	finding := ignoredKey(f, value.Index, name)
	finding.OptIn = fixes.NeedsCheckName
	repair := fixes.Fix{ID: fixRename, Label: "Correct it"}
	editor := f
	switch {
	case name != settings.KeyEditorMode && name != settings.KeyEditorSwitch:
		finding.Message = "The Claude Code extension ignores " + redact.Show(name) + ". The right keys are " +
			settings.KeyEditorMode + " and " + settings.KeyEditorSwitch + "."
	case inWorkspace && name == settings.KeyEditorMode:
		finding.Message = "The extension ignores a starting mode in workspace settings."
	case inWorkspace && value.Bool() && a.PanelSwitch(a.Stack.File(layers.EditorUser)) == nil:
		finding.Message = settings.KeyEditorSwitch + " may be ignored in workspace settings."
	case name == settings.KeyEditorMode && !resolve.WorksInPanel(f.Mode.Mode):
		finding.Message = "The extension's starting mode must be default, acceptEdits, plan or bypassPermissions."
	case name == settings.KeyEditorSwitch && !value.IsBool():
		finding.Message = settings.KeyEditorSwitch + " must be true or false, without quotes."
	default:
		return
	}
	if inWorkspace || mode != settings.NoMode && !resolve.WorksInPanel(mode) {
		repair = fixes.Fix{ID: fixes.FixMove, Label: moveToUserLabel}
		editor = a.Stack.File(layers.EditorUser)
	}
	repair.Edit = func(p *plan.Plan) {
		if meaning == settings.MeansEditorSwitch {
			p.Set(editor, editor.EditorKey(settings.KeyEditorSwitch), strconv.FormatBool(value.Bool()))
		} else {
			p.StartPanelIn(editor, mode)
		}
		if editor != f || name != settings.KeyEditorMode && name != settings.KeyEditorSwitch {
			p.Delete(f, f.EditorKey(name))
		}
	}
	finding.Fixes = []fixes.Fix{repair, removeKeyFix(f, f.EditorKey(name))}
	switch {
	case meaning != settings.MeansEditorSwitch && mode == settings.NoMode:
		finding.Withdraw(repair.ID)
	case f.Layer == layers.EditorWorkspace && (mode.Elevated() || meaning == settings.MeansEditorSwitch):
		slices.Reverse(finding.Fixes) // a stranger may have written it
	}
	a.Report(finding)
}
