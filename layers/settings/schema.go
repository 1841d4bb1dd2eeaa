package settings

import (
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// A Shape is what Claude Code demands of a value. A value of another shape
// switches the whole file off.
type Shape uint8

// The shapes of values. AnyShape never fails.
const (
	AnyShape Shape = iota
	TextShape
	BoolShape
	ListShape
	TextListShape
	TextOrListShape
	ObjectShape
	ObjectOrBoolShape
	CountShape
	FractionShape
	ModeShape
	LockShape
	CommandShape
	HookListShape
	numberShape
	objectListShape
	verbsShape
)

func (s Shape) String() string {
	return [...]string{
		"anything", "text in quotes", "true or false", "a list in [ ]", "a list of texts", "a list of texts",
		"an object in { }", "an object in { }", "a whole number above 0", "a number from 0 to 1",
		"default, acceptEdits, plan, auto, dontAsk or bypassPermissions", `the text "disable"`,
		`{"type": "command", "command": …}`, `a list of {"matcher": …, "hooks": [{"type": …}]}`, "a number",
		"a list of objects", `{"mode": …, "verbs": […]}`,
	}[s]
}

// topShape is the table of top-level keys, as probed on the newest recorded
// release. The null value passes for keys marked nullable.
func topShape(key string) (shape Shape, nullable bool) {
	switch key {
	case "$schema", "apiKeyHelper", "awsCredentialExport", "awsAuthRefresh", "gcpAuthRefresh", "model",
		"otelHeadersHelper", "outputStyle", "language", "agent", "minimumVersion", "plansDirectory",
		"autoMemoryDirectory", "defaultShell", "autoUpdatesChannel", "tui":
		return TextShape, false
	case "respectGitignore", "includeCoAuthoredBy", "includeGitInstructions", "disableAllHooks", "spinnerTipsEnabled",
		"syntaxHighlightingDisabled", "alwaysThinkingEnabled", "fastMode", "promptSuggestionEnabled", "prefersReducedMotion",
		"autoMemoryEnabled", "showThinkingSummaries", "verbose", "voiceEnabled", "showTurnDuration", "autoCompactEnabled":
		return BoolShape, false
	case "enableAllProjectMcpServers", "allowManagedHooksOnly", "allowManagedPermissionRulesOnly", "skipWebFetchPreflight",
		"skipDangerousModePermissionPrompt", "skipAutoPermissionPrompt", "useAutoModeDuringPlan":
		return BoolShape, true
	case KeyPermissions, "env", "modelOverrides", "worktree", "enabledPlugins", "sandbox", "pluginConfigs", "autoMode":
		return ObjectShape, false
	case "spinnerVerbs":
		return verbsShape, false
	case "fallbackModel", "availableModels", "allowedHttpHookUrls", "httpHookAllowedEnvVars",
		"companyAnnouncements", "claudeMdExcludes":
		return TextListShape, false
	case "enabledMcpjsonServers", "disabledMcpjsonServers", "forceLoginOrgUUID":
		return TextOrListShape, false
	case "strictKnownMarketplaces", "blockedMarketplaces":
		return objectListShape, true
	case "attribution":
		return ObjectOrBoolShape, false
	case "cleanupPeriodDays":
		return CountShape, false
	case "feedbackSurveyRate":
		return FractionShape, false
	case KeyStatusLine, "fileSuggestion":
		return CommandShape, false
	case KeyAutoLock:
		return LockShape, true
	}
	return AnyShape, true
}

// PermissionKeys lists the keys that work under "permissions".
var PermissionKeys = []string{
	"allow", "ask", "deny", KeyMode, KeyDirectories, KeyBypassLock, KeyAutoLock,
	"blockReadsOutsideWorkingDirectories", "blockWritesOutsideWorkingDirectories", "denyInsteadOfPrompting",
}

// PermissionShape is the shape of one of PermissionKeys.
func PermissionShape(key string) Shape {
	switch key {
	case "allow", "ask", "deny":
		return ListShape
	case KeyDirectories:
		return TextListShape
	case KeyMode:
		return ModeShape
	case KeyBypassLock, KeyAutoLock:
		return LockShape
	}
	return BoolShape
}

var nestedShapes = []struct {
	path  []string
	shape Shape
}{
	{[]string{"sandbox", "enabled"}, BoolShape},
	{[]string{"sandbox", "autoAllowBashIfSandboxed"}, BoolShape},
	{[]string{"sandbox", "allowUnsandboxedCommands"}, BoolShape},
	{[]string{"sandbox", "excludedCommands"}, TextListShape},
	{[]string{"sandbox", "network", "allowedDomains"}, TextListShape},
	{[]string{"autoMode", "allow"}, TextListShape},
	{[]string{"attribution", "commit"}, TextShape},
	{[]string{"attribution", "pr"}, TextShape},
	{[]string{KeyStatusLine, "padding"}, numberShape},
}

// choices holds the text keys that take only certain words.
func choices(key string) []string {
	switch key {
	case "defaultShell":
		return []string{"bash", "powershell"}
	case "autoUpdatesChannel":
		return []string{"latest", "stable", "rc"}
	case "tui":
		return []string{"default", "fullscreen"}
	}
	return nil
}

// guardEvents are the hook events that can stop a call. A malformed hook of
// any other event is merely dropped; one of these rejects the file.
var guardEvents = []string{"PreToolUse", "PermissionRequest"}

// programKeys name programs for Claude Code to run.
var programKeys = []string{
	"apiKeyHelper",
	"awsCredentialExport",
	"awsAuthRefresh",
	"gcpAuthRefresh",
	"otelHeadersHelper",
	KeyStatusLine,
	"fileSuggestion",
	"enabledMcpjsonServers",
	"enabledPlugins",
}

// Fits reports whether value has the shape.
func (s Shape) Fits(value gjson.Result) bool {
	switch s {
	case TextShape:
		return value.Type == gjson.String
	case BoolShape:
		return value.IsBool()
	case ListShape:
		return value.IsArray()
	case TextListShape:
		return isListOf(value, TextShape.Fits)
	case TextOrListShape:
		return TextShape.Fits(value) || TextListShape.Fits(value)
	case ObjectShape:
		return value.IsObject()
	case ObjectOrBoolShape:
		return value.IsObject() || value.IsBool()
	case objectListShape:
		return isListOf(value, ObjectShape.Fits)
	case verbsShape:
		return TextShape.Fits(jsondoc.Find(value, "mode")) && TextListShape.Fits(jsondoc.Find(value, "verbs"))
	case numberShape:
		return value.Type == gjson.Number
	case CountShape:
		return value.Num > 0 && value.Num == math.Trunc(value.Num)
	case FractionShape:
		return value.Type == gjson.Number && value.Num >= 0 && value.Num <= 1
	case ModeShape:
		return ParseMode(value.Str) != NoMode
	case LockShape:
		return value.Str == "disable"
	case CommandShape:
		return jsondoc.Find(value, "type").Str == "command" && TextShape.Fits(jsondoc.Find(value, "command"))
	case HookListShape:
		return isListOf(value, isHookGroup)
	}
	return true
}

func isListOf(value gjson.Result, fits func(gjson.Result) bool) bool {
	return value.IsArray() && !slices.ContainsFunc(value.Array(), func(item gjson.Result) bool { return !fits(item) })
}

func isHookGroup(group gjson.Result) bool {
	matcher := jsondoc.Find(group, "matcher")
	return (!matcher.Exists() || TextShape.Fits(matcher)) && isListOf(jsondoc.Find(group, KeyHooks), isHook)
}

func isHook(hook gjson.Result) bool {
	needs, known := map[string]string{
		"command":  "command",
		"prompt":   "prompt",
		"agent":    "prompt",
		"http":     "url",
		"mcp_tool": "tool",
	}[jsondoc.Find(hook, "type").Str]
	timeout := jsondoc.Find(hook, "timeout")
	return known && TextShape.Fits(jsondoc.Find(hook, needs)) && (!timeout.Exists() || timeout.Num > 0)
}
