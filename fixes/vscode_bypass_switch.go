package fixes

import (
	"slices"

	"permtui/layers"
	"permtui/resolve"
)

const (
	fixTurnOn     FixID = "turn-on"
	fixDropBypass FixID = "drop-bypass"
)

var editorBypassSwitch = Check{
	ID:    "vscode-bypass-switch",
	Title: "Bypass without the extension's switch",
	Explanation: `The VS Code panel starts in bypass only if claudeCode.allowDangerouslySkipPermissions is true in the editor's user settings. That holds whether the bypass comes from the editor's own key or from Claude Code's user file. Without the switch the panel starts in Manual.

The switch alone only puts bypass on the menu. This rests on the docs.`,
	Fixes: []FixID{fixTurnOn, fixDropBypass},
	find:  findMissingSwitch,
}

func findMissingSwitch(a *audit) {
	for _, editor := range a.configuredEditors() {
		if !slices.ContainsFunc(a.PanelStart(editor).Trace, func(c resolve.Candidate) bool { return c.Fate == resolve.NeedsSwitch }) {
			continue
		}
		a.report(Finding{
			Severity: Warning, File: editor, Offset: editor.Mode.Offset, Tag: "NO SWITCH",
			Message: "Bypass needs the extension's switch, which is off, so " + editor.Name + " keeps asking.",
			Fixes: []Fix{
				{ID: fixTurnOn, Label: "Turn the switch on", Edit: func(p *Plan) { p.set(editor, editor.EditorKey(layers.KeyEditorSwitch), "true") }},
				{ID: fixDropBypass, Label: "Drop the bypass: set Manual", Edit: func(p *Plan) { p.SetMode(editor, layers.Manual) }},
			},
		})
	}
}
