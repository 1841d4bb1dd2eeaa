package fixes

import (
	"slices"

	"permtui/layers"
)

// A Topic is a complaint that findings can bear on.
type Topic uint8

// The topics of the wizard.
const (
	Prompts Topic = iota
	BrokenFiles
	IgnoredModes
	Exposure
	Clutter
	OtherAgentsReach
)

// BearsOn reports whether the finding could be the cause of a complaint.
func (f *Finding) BearsOn(topic Topic) bool {
	is := func(checks ...*Check) bool {
		return slices.ContainsFunc(checks, func(check *Check) bool { return check.ID == f.Check })
	}
	switch topic {
	case Prompts:
		allows := slices.ContainsFunc(f.Items, func(item Item) bool { return item.Rule != nil && item.Rule.List == layers.Allow })
		return is(&rejectedFile, &modeDrift, &editorBypassSwitch, &untrustedFolder) || f.BearsOn(IgnoredModes) ||
			is(&misplacedKey, &unloadedFile) && (allows || !f.Exposes) || is(&inertRule, &wrongAnchor, &shadowedRule) && allows && f.Severity > Note
	case BrokenFiles:
		return is(&rejectedFile)
	case IgnoredModes:
		return is(&ignoredMode, &modeDisabled, &editorIgnoredValue, &staleSession) && f.Severity > Note || is(&misplacedKey) && f.aboutMode
	case Exposure:
		return f.Exposes && f.File.Format != layers.TOML || is(&leakyDeny, &broadAllow)
	case Clutter:
		return is(&secretInRule, &shadowedRule, &redundantRule, &leftoverRule) || is(&inertRule, &wrongAnchor, &ignoredMode) && f.Severity == Note
	}
	return is(&codexFullAccess)
}
