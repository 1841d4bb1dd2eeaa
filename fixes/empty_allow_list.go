package fixes

import (
	"cmp"
	"slices"

	"permtui/layers"
	"permtui/resolve"
)

var emptyAllowList = Check{
	ID:          "empty-allow-list",
	Title:       "Manual mode with no allow rule",
	Explanation: `In Manual mode every edit, and every command outside the built-in read-only set, asks until an allow rule covers it. permtui history lists the prompts that you really got, and proposes the few narrow rules that would have saved the most.`,
	find:        findEmptyAllowList,
}

func findEmptyAllowList(a *audit) {
	start := a.Starts[resolve.Terminal]
	if start.Mode != layers.Manual || start.Provisional || start.Trace[0].Fate != resolve.Won ||
		slices.ContainsFunc(a.Rules[layers.Allow], func(r *resolve.Rule) bool { return r.Status != resolve.Inert }) {
		return
	}
	f := cmp.Or(start.Winner().File, a.Stack.File(layers.User))
	a.report(Finding{
		File: f, Offset: f.Mode.Offset, Message: "Manual mode with no allow rule: every edit and most commands will ask.",
		Fixes: []Fix{advice("Find the rules that would help", "The History screen proposes rules from the prompts that you really got. So does:", "permtui history")},
	})
}
