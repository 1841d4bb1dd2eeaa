package checks

import (
	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/settings"
)

const (
	fixTurnOn     fixes.FixID = "turn-on"
	fixDropBypass fixes.FixID = "drop-bypass"
)

var editorBypassSwitch = fixes.Check{
	ID:    "vscode-bypass-switch",
	Title: "Bypass is not enabled in VS Code",
	Explanation: `
The VS Code panel starts in Bypass only if claudeCode.allowDangerouslySkipPermissions is true in the editor's user
	settings, whichever file asks for Bypass. Otherwise it starts in Manual. By itself, that setting only puts
	Bypass on the menu. This is known from the docs only.`,
	Fixes:  []fixes.FixID{fixTurnOn, fixDropBypass},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts}},
	Find:   findBypassNotEnabled,
}

func findBypassNotEnabled(a *fixes.Audit) {
	for _, editor := range a.Stack.FilesOf(layers.EditorUser) {
		if start := a.PanelStart(editor); editor.State != layers.Loaded || !start.NeedsSwitch() {
			continue
		}
		severity := fixes.Warning
		if !editor.Editor.Configured {
			severity = fixes.Note // the extension may not be in use
		}
		a.Report(fixes.Finding{
			Severity: severity,
			OptIn:    fixes.NeedsCheckName,
			File:     editor,
			Offset:   editor.Mode.Offset,
			Tag:      "NOT ENABLED",
			Message:  "Bypass is not enabled in " + editor.Name + ", so Claude Code keeps asking there.",
			Fixes: []fixes.Fix{
				{ID: fixTurnOn, Label: "Enable Bypass in " + editor.Name, Edit: func(p *plan.Plan) { p.OfferBypassIn(editor) }},
				{
					ID:    fixDropBypass,
					Label: keepAskingLabel,
					Edit:  func(p *plan.Plan) { p.SetMode(editor, settings.Manual) },
				},
			},
		})
	}
}
