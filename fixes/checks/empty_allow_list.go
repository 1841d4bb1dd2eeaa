package checks

import (
	"cmp"
	"slices"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
)

var emptyAllowList = fixes.Check{
	ID:    "empty-allow-list",
	Title: "Manual mode with no allow rules",
	Explanation: `
In Manual mode, Claude Code asks before every edit and every command that is not read-only, unless an allow rule
	covers it. permtui history lists your past prompts, and proposes the narrow rules that would have saved the
	most.`,
	Find: findEmptyAllowList,
}

func findEmptyAllowList(a *fixes.Audit) {
	start := a.Starts[resolve.Terminal]
	if start.Mode != settings.Manual || start.Provisional || start.Trace[0].Fate != resolve.Won ||
		slices.ContainsFunc(a.Rules[settings.Allow], func(r *resolve.Rule) bool { return r.Status != resolve.Inert }) {
		return
	}
	// The sandbox or a hook can approve commands with no rule.
	command, in := resolve.ShellCall("make example"), resolve.Situation{Surface: resolve.Terminal}
	if a.Decide(command, in).Decision == resolve.Allow ||
		reach.NewProber(a.Resolution, in).WhyAHookMayLetRun(command) != "" {
		return
	}
	f := cmp.Or(start.Winner().File, a.Stack.File(layers.User))
	a.Report(fixes.Finding{
		File:    f,
		Offset:  f.Mode.Offset,
		Message: "Claude Code starts in Manual and has no allow rules, so it asks before every edit and most commands.",
		Fixes: []fixes.Fix{
			advice("Find the rules that would help",
				"This proposes rules from your past prompts, as the History screen does:", "permtui history"),
		},
	})
}
