package checks

import (
	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
)

var staleSession = fixes.Check{
	ID:    "stale-session",
	Title: "A conversation is older than the mode setting",
	Explanation: `
New rules apply to a running conversation at once, but the mode is read only at the start. Press Shift+Tab in the
	conversation, or start a new one. Shift+Tab offers Bypass only if it was available at launch, and claude
	--continue never restores it.`,
	Topics:         []fixes.TopicLink{{Topic: fixes.IgnoredModes, If: isWarningOrError}},
	OfConversation: true,
	Find:           findStaleSessions,
}

// startOf is how a conversation's own surface starts now.
func startOf(a *fixes.Audit, c *session.Conversation) *resolve.Start {
	return &a.Starts[history.SurfaceOf(c)]
}

// outdated returns the file whose mode was saved after the conversation began, or nil.
func outdated(a *fixes.Audit, c *session.Conversation) *layers.File {
	start := startOf(a, c)
	if f := start.Winner().File; f != nil && c.Running && c.Live.Mode != start.Mode && f.Modified().After(c.Started) {
		return f
	}
	return nil
}

func findStaleSessions(a *fixes.Audit) {
	for i := range a.Stack.Conversations {
		c := &a.Stack.Conversations[i]
		f := outdated(a, c)
		if f == nil {
			continue
		}
		mode := startOf(a, c).Mode
		finding := fixes.Finding{
			Severity: fixes.Warning,
			File:     f,
			Offset:   f.Mode.Offset,
			Tag:      "NEEDS RESTART",
			Kind:     c.ID,
			Message: redact.Sprintf(
				"A running conversation (process %d) began before this file last changed, and is in %s, not %s.",
				c.PID, c.Live.Mode, mode),
			Fixes: []fixes.Fix{advice("Restart the conversation in the new mode",
				"Leave the conversation with /exit (in VS Code, Reload Window), then pick it up in the new mode:",
				launchCommand(mode)+" --continue")},
		}
		if c.Live.Mode == settings.NoMode {
			finding.Severity = fixes.Note
			finding.Message = redact.Sprintf(
				"A running conversation (process %d) began before this file last changed, so it may not be in %s.", c.PID, mode)
		}
		a.Report(finding)
	}
}
