package resolve

import "permtui/layers"

// The releases that changed how a conversation starts or a call is decided.
const (
	projectAutoIgnored    = layers.Series21 + 142
	relativeAllowAnchored = layers.Series21 + 214
	// WorkspaceModeIgnored is when the extension stopped reading a workspace's mode.
	WorkspaceModeIgnored = layers.Series21 + 225
	readDenyCoversWrite  = layers.Series21 + 228
	// ProjectBypassIgnored is when project files lost the power to start in bypass.
	ProjectBypassIgnored    = layers.Series21 + 257
	criticalRemovalTimed    = layers.Series21 + 281
	autoByDefault           = layers.Series21 + 283
	sandboxAutoAllowOptIn   = layers.Series21 + 325
	hostsApproveFancySyntax = layers.Series21 + 347
	ignoredModeFallsToUser  = layers.Series21 + 336
)
