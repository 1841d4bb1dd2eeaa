package checks

import (
	"cmp"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
)

const fixMakeDefault fixes.FixID = "make-default"

var sessionOverride = fixes.Check{
	ID:    "session-override",
	Title: "A running conversation has changed its mode",
	Explanation: `
Shift+Tab and launch flags change the mode of one conversation and save nothing, so the next one starts as before.
	The fix saves the mode in this project's local file, or in your user settings if it is Bypass or Auto.`,
	Fixes:          []fixes.FixID{fixMakeDefault},
	OfConversation: true,
	Find:           findSessionOverrides,
}

func findSessionOverrides(a *fixes.Audit) {
	for i := range a.Stack.Conversations {
		c := &a.Stack.Conversations[i]
		start, live := startOf(a, c), c.Live.Mode
		if !c.Running || live == settings.NoMode || live == start.Mode || outdated(a, c) != nil {
			continue
		}
		f := cmp.Or(start.Winner().File, a.Stack.File(layers.User))
		a.Report(fixes.Finding{
			File:   f,
			Offset: f.Mode.Offset,
			OptIn:  fixes.NeedsCheckName,
			Kind:   c.ID,
			Message: redact.Sprintf("A running conversation (process %d) is in %s, but a new one starts in %s.",
				c.PID, live, start.Mode),
			Fixes: []fixes.Fix{{
				ID:    fixMakeDefault,
				Label: "Start new conversations in " + redact.Name(live),
				Edit: func(p *plan.Plan) {
					switch {
					case history.SurfaceOf(c) == resolve.VSCode:
						p.StartPanelIn(p.File(layers.EditorUser), live)
					case live.Elevated():
						p.StartTerminalIn(live)
					default:
						p.SetMode(p.File(layers.Local), live)
					}
				},
			}},
		})
	}
}
