package launch

import (
	"slices"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/grants"
	"permtui/resolve/rule"
)

// A Grant is something sweeping that counts in a launch.
type Grant struct {
	Shown, Why redact.Text
	Offset     int // in the site's file
	// IsTotal says that it is bypass mode or a whole tool.
	IsTotal bool
}

// Sweeping lists what lets the launch run any code, or use the runner's own files.
func (l *Launch) Sweeping() (found []Grant) {
	switch {
	case l.Start().Intended() == settings.Bypass:
		return []Grant{{"Bypass mode", "every command runs in that mode", l.ModeOffset(), true}}
	case l.Asked().Mode == settings.Bypass && l.Scrubs():
		const why = "it is ignored only while the action hides secrets from commands, as its newer versions do"
		found = append(found, Grant{"Bypass mode", why, l.ModeOffset(), true})
	}
	r, rules := l.Resolution, l.Rules[settings.Allow]
	if l.In.Skill != nil {
		r, rules = l.InSkill(l.In.Skill), slices.Concat(rules, l.SkillRules(l.In.Skill, settings.Allow))
	}
	for _, allow := range rules {
		if why := whySweeping(r, allow, l.In); why != "" && !l.IsAdded(allow) {
			offset := l.Site.OffsetOf(allow.File, allow.Offset)
			found = append(found, Grant{allow.Shown(), why, offset, allow.Form == rule.WholeTool})
		}
	}
	return found
}

// whySweeping also knows the programs, such as git, that run any code with the right arguments.
func whySweeping(r *resolve.Resolution, allow *resolve.Rule, in resolve.Situation) redact.Text {
	if !r.InForce(allow, in) {
		return ""
	}
	if call, isFound := grants.AnyCodeCall(r, allow); isFound && r.Decide(call, in).Decision == resolve.Allow {
		return "it approves any code, such as `" + call.Shown(r.Stack) + "`"
	}
	if r.Decide(compare.MatchingCall(r, allow), in).Decision != resolve.Allow {
		return ""
	}
	return grants.OfRule(r, allow).Sweeping()
}
