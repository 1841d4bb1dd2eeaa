package settings

import "slices"

// PermissionKeys lists the keys that work under "permissions" in any file.
var PermissionKeys = []string{
	"allow", "ask", "deny", KeyMode, KeyDirectories, KeyBypassLock, KeyAutoLock,
	"blockReadsOutsideWorkingDirectories", "blockWritesOutsideWorkingDirectories", "denyInsteadOfPrompting",
}

// KeyPolicySources says whether weaker sources of policy count too.
const KeyPolicySources = "managedSourcesBehavior"

// decidingEvents are the hook events that can stop a call. A malformed hook of
// any other event is merely dropped; one of these rejects the file.
var decidingEvents = []string{"PreToolUse", "PermissionRequest", "PreSkillShellCommand"}

// programKeys name programs for Claude Code to run.
var programKeys = []string{
	"apiKeyHelper", "awsCredentialExport", "awsAuthRefresh", "gcpAuthRefresh", "otelHeadersHelper", "customHeadersHelper",
	"proxyAuthHelper", "processWrapper", KeyStatusLine, "subagentStatusLine", "fileSuggestion",
}

// IsDecidingEvent reports whether the hooks of an event can stop a call.
func IsDecidingEvent(event string) bool { return slices.Contains(decidingEvents, event) }
