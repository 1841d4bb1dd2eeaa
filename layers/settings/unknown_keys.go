package settings

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// A Member is a key with its value, as the file has it. Mask the value before display.
type Member struct {
	Key, Raw string
	Offset   int
}

// interpretedKeys are the top-level keys whose effect permtui works out.
var interpretedKeys = slices.Concat(programKeys, tunedKeys, []string{
	KeyPermissions, KeyHooks, KeyAutoLock, "env", "agent", "autoMemoryDirectory", "enabledPlugins",
	"extraKnownMarketplaces", "enabledMcpjsonServers",
})

// preferenceKeys choose how Claude Code looks, which model answers, or how it words a commit.
var preferenceKeys = strings.Fields(`
	advisorModel agentPushNotifEnabled alwaysThinkingEnabled attribution autoCompactEnabled autoCompactWindow
	autoScrollEnabled autoUpdatesChannel availableModels bashEditDiffEnabled bashOutputMaxChars cleanupPeriodDays
	comment companyAnnouncements defaultView description editorMode effortLevel emojiCompletionEnabled fallbackModel
	fastMode fastModePerSessionOptIn feedbackSurveyRate idleCompaction includeCoAuthoredBy includeGitInstructions
	inputNeededNotifEnabled keybindingFlavor language lockedEffortLevel maxEffortLevel maxProseWidth minimumVersion
	model modelPicker modelSettings outputStyle preferredNotifChannel prefersReducedMotion promptCacheTtl
	promptSuggestionEnabled respectGitignore showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries
	showTurnDuration skillListingBudgetFraction skillListingMaxDescChars spinnerTipsEnabled spinnerTipsOverride
	spinnerVerbs subagentPromptCacheTtl syntaxHighlightingDisabled taskOutputMaxChars terminalProgressBarEnabled
	terminalTitleFromRename theme timeFormat timeZone todoFeatureEnabled tui verbose viewMode vimInsertModeRemaps
	voice voiceEnabled wheelScrollAccelerationEnabled`)

// UnknownKeys lists the keys that may bear on what Claude can do, in a way that permtui does not work out.
func (s *Settings) UnknownKeys() []Member {
	if s.isEditors {
		return MembersExcept(s.document, func(key string) bool {
			return !strings.HasPrefix(key, "claudeCode.") || key == KeyEditorMode || key == KeyEditorSwitch
		})
	}
	unknown := MembersExcept(s.document, func(key string) bool {
		return slices.Contains(interpretedKeys, key) || slices.Contains(preferenceKeys, key) || isSwitch(key)
	})
	isInterpreted := func(key string) bool { return slices.Contains(PermissionKeys, key) || isSwitch(KeyPermissions, key) }
	for _, member := range MembersExcept(jsondoc.Find(s.document, KeyPermissions), isInterpreted) {
		member.Key = KeyPermissions + "." + member.Key
		unknown = append(unknown, member)
	}
	return unknown
}

// MembersExcept lists an object's members, less the known ones and those that stand in for a comment.
func MembersExcept(object gjson.Result, isKnown func(key string) bool) (members []Member) {
	for key, value := range jsondoc.Members(object) {
		isComment := strings.IndexAny(key.Str, "_$/#") == 0
		if !isComment && !isKnown(key.Str) {
			members = append(members, Member{Key: key.Str, Raw: value.Raw, Offset: key.Index})
		}
	}
	return members
}

func isSwitch(key ...string) bool {
	return slices.ContainsFunc(switches[:], func(facts SwitchFacts) bool { return slices.Equal(facts.Key, key) })
}
