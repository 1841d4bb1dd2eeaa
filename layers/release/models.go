package release

import (
	"slices"
	"strings"
)

// modelsWithoutAuto holds what the names of the models without auto mode contain. Claude Code puts the newest Opus
// in the place of Opus 4 and 4.1, and gives a name that it does not know the benefit of the doubt.
var modelsWithoutAuto = []string{
	"claude-3", "claude-haiku-4", "claude-sonnet-4-0", "claude-sonnet-4-2025", "claude-sonnet-4-5", "claude-opus-4-5",
}

// LacksAuto reports whether a model has no auto mode. Recorded: the cases named "model …".
func LacksAuto(model string) bool {
	model = strings.ToLower(model)
	return slices.ContainsFunc(modelsWithoutAuto, func(name string) bool { return strings.Contains(model, name) })
}
