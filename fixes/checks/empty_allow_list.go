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
	Title: "Manual mode with no allow rule",
	Explanation: `
In Manual mode every edit, and every command outside the built-in read-only set, asks until an allow rule
	covers it. permtui history lists the prompts that you really got, and proposes the few narrow rules that
	would have saved the most.`,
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
		Message: "Manual mode with no allow rule: every edit and most commands will ask.",
		Fixes: []fixes.Fix{
			advice("Find the rules that would help",
				"The History screen proposes rules from the prompts that you really got. So does:", "permtui history"),
		},
	})
}
