package fixes

import (
	"cmp"
	"fmt"

	"permtui/layers"
	"permtui/resolve"
)

const fixMakeDefault FixID = "make-default"

var sessionOverride = Check{
	ID:          "session-override",
	Title:       "A live mode other than the starting one",
	Explanation: `Shift+Tab and launch flags change the mode of one conversation and write nothing, so the next one starts as before. Making it the default puts it in this project's local file, or in your user file if it is bypass or auto.`,
	Fixes:       []FixID{fixMakeDefault},
	find:        findSessionOverrides,
}

func findSessionOverrides(a *audit) {
	for i := range a.Stack.Conversations {
		c := &a.Stack.Conversations[i]
		start, live := a.startOf(c), c.Live.Mode
		if !c.Running || live == layers.NoMode || live == start.Mode || a.outdated(c) != nil {
			continue
		}
		f := cmp.Or(start.Winner().File, a.Stack.File(layers.User))
		a.report(Finding{
			File: f, Offset: f.Mode.Offset, Naming: ByCheck, kind: c.ID,
			Message: fmt.Sprintf("A running conversation (process %d) is in %s; a new one starts in %s.", c.PID, live, start.Mode),
			Fixes: []Fix{{ID: fixMakeDefault, Label: "Make " + live.String() + " the default", Edit: func(p *Plan) {
				switch {
				case resolve.SurfaceOf(c) == resolve.VSCode:
					p.StartPanelIn(p.file(layers.EditorUser), live)
				case live.Elevated():
					p.StartTerminalIn(live)
				default:
					p.SetMode(p.file(layers.Local), live)
				}
			}}},
		})
	}
}
