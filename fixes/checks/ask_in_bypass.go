package checks

import (
	"permtui/fixes"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
)

var askInBypass = fixes.Check{
	ID:    "ask-in-bypass",
	Title: "Ask rules that still ask in Bypass mode",
	Explanation: `
Bypass mode skips the ordinary prompts, but not those of an ask rule. If Claude Code still asks in Bypass, such a
	rule is the likeliest cause. That is often intended, so this is only a note, with no recommended fix.`,
	Fixes:  []fixes.FixID{fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts}},
	Find:   findAsksInBypass,
}

func findAsksInBypass(a *fixes.Audit) {
	startsInBypass := a.Starts[resolve.Terminal].Mode == settings.Bypass ||
		a.Starts[resolve.VSCode].Mode == settings.Bypass
	if !startsInBypass {
		return
	}
	var found groups
	for r := range written(a, settings.Ask) {
		if r.Status != resolve.InEffect || r.Negated() {
			continue
		}
		call, in := compare.MatchingCall(a.Resolution, r), resolve.Situation{Mode: settings.Bypass}
		if a.Decide(call, in).Decision == resolve.Ask {
			call = compare.DecidedAlike(a.Resolution, call, in)
			found.add(groupKey{optIn: fixes.NeedsFixName}, fixes.Item{Rule: r, Evidence: "`" + call.Shown(a.Stack) + "` asks"})
		}
	}
	for _, g := range found {
		message := g.says("still asks", "still ask", "in Bypass mode.")
		a.Report(g.finding(fixes.Note, "", message, g.removeFix()))
	}
}
