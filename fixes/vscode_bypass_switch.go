package fixes

import (
	"permtui/layers"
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
	for _, editor := range a.Stack.FilesOf(layers.EditorUser) {
		if start := a.PanelStart(editor); editor.State != layers.Loaded || !start.NeedsSwitch() {
			continue
		}
		severity := Warning
		if !editor.Editor.Configured {
			severity = Note // the extension may not be in use
		}
		a.report(Finding{
			Severity: severity, Naming: ByCheck, File: editor, Offset: editor.Mode.Offset, Tag: "NO SWITCH",
			Message: "Bypass needs the extension's switch, which is off, so the " + editor.Name + " panel keeps asking.",
			Fixes: []Fix{
				{ID: fixTurnOn, Label: "Turn the switch on", Edit: func(p *Plan) { p.OfferBypassIn(editor) }},
				{ID: fixDropBypass, Label: "Drop the bypass: set Manual", Edit: func(p *Plan) { p.SetMode(editor, layers.Manual) }},
			},
		})
	}
}
