package checks

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

const (
	fixAlignEditor   fixes.FixID = "align-vscode"
	fixAlignTerminal fixes.FixID = "align-terminal"
)

var surfaceDrift = fixes.Check{
	ID:    "surface-drift",
	Title: "VS Code and the terminal use different modes",
	Explanation: `
The VS Code panel takes claudeCode.initialPermissionMode from the editor's user settings, and never a project file's
	mode. A terminal, even inside VS Code, never reads the editor's settings. So a mode set for one may not reach
	the other.
This is known from the docs only. If that key is not set, the panel may also remember the last mode that you picked,
	which no file shows.`,
	Fixes: []fixes.FixID{fixAlignEditor, fixAlignTerminal},
	Find:  findSurfaceDrift,
}

// configuredEditors are the editors in which the extension is in use.
func configuredEditors(a *fixes.Audit) []*layers.File {
	return slices.DeleteFunc(a.Stack.FilesOf(layers.EditorUser),
		func(f *layers.File) bool { return !f.Editor.Configured || f.State != layers.Loaded })
}

func findSurfaceDrift(a *fixes.Audit) {
	terminal := a.Starts[resolve.Terminal]
	if terminal.Mode == settings.NoMode || terminal.Winner().Layer() == layers.Flags {
		return
	}
	for _, editor := range configuredEditors(a) {
		panel := a.PanelStart(editor).Mode
		if panel == terminal.Mode {
			continue
		}
		finding := fixes.Finding{
			File:    editor,
			Offset:  editor.Mode.Offset,
			Tag:     "MISMATCH",
			OptIn:   fixes.NeedsCheckName,
			Kind:    panel.Value() + " " + terminal.Mode.Value(),
			Message: redact.Sprintf("%s starts in %s, but the terminal starts in %s.", editor.Name, panel, terminal.Mode),
			Fixes: []fixes.Fix{
				{
					ID:    fixAlignEditor,
					Label: redact.Sprintf("Start %s in %s too", editor.Name, terminal.Mode),
					Edit:  func(p *plan.Plan) { p.StartPanelIn(editor, terminal.Mode) },
				},
				{
					ID:    fixAlignTerminal,
					Label: redact.Sprintf("Start the terminal in %s too", panel),
					Edit:  func(p *plan.Plan) { p.StartTerminalIn(panel) },
				},
			},
		}
		if editor.Mode.Set || panel == settings.Bypass || terminal.Mode == settings.Bypass {
			finding.Severity = fixes.Warning
		}
		if terminal.Winner().Layer() == layers.Managed {
			finding.Withdraw(fixAlignTerminal)
		}
		a.Report(finding)
	}
}
