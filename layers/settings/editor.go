package settings

import (
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// The keys of Claude Code's VS Code extension.
const (
	KeyEditorMode   = "claudeCode.initialPermissionMode"
	KeyEditorSwitch = "claudeCode.allowDangerouslySkipPermissions"
)

// EditorSettings holds the extension's keys other than the mode.
type EditorSettings struct {
	Configured  bool // it has a key of the extension's
	AllowBypass Switch
	Wrapper     bool
	UseTerminal bool
	MovesConfig bool // it gives the panel its own CLAUDE_CONFIG_DIR
}

// ParseEditor reads the settings of an editor of the VS Code family. They lie in the object at the key within.
func ParseEditor(text string, within []string) Settings {
	s := Settings{isEditors: true}
	// VS Code keeps the values that it can make out in a file with a syntax error.
	keys := objectOf(jsondoc.Find(s.parseJSON(text, jsondoc.Commented), within...))
	allow := keys[KeyEditorSwitch]
	s.Mode = modeOf(keys[KeyEditorMode])
	s.Editor = EditorSettings{
		Configured:  s.ParseResult == Rejected && strings.Contains(text, `"claudeCode.`),
		AllowBypass: Switch{Set: allow.Exists(), On: allow.Type == gjson.True, Offset: allow.Index},
		Wrapper:     keys["claudeCode.claudeProcessWrapper"].Str != "",
		UseTerminal: keys["claudeCode.useTerminal"].Type == gjson.True,
		MovesConfig: keys["claudeCode.environmentVariables"].Get(`#(name=="CLAUDE_CONFIG_DIR")`).Exists(),
	}
	for key := range keys {
		s.Editor.Configured = s.Editor.Configured || strings.HasPrefix(key, "claudeCode.")
	}
	return s
}
