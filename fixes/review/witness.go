package review

import (
	"permtui/resolve"
	"permtui/resolve/risk"
	"permtui/resolve/rule"
)

// bestWitness prefers a telling call to a made-up one, and the starting mode to any other.
func (s *sides) bestWitness(d *resolve.Difference) *resolve.Witness {
	if d.From != resolve.Here || d.Witness != nil && (d.Witness.In.Skill != nil || d.Witness.In.Subagent != nil) {
		return d.Witness
	}
	var calls []resolve.Call
	if d.Rule != nil && d.Witness != nil && d.Loosens {
		if worst := risk.WorstCommand(&d.Rule.Pattern); worst != "" {
			calls = append(calls, resolve.Call{Tool: rule.Bash, Subject: worst})
		}
	}
	if d.Witness != nil {
		calls = append(calls, d.Witness.Call)
	} else if d.Kind == resolve.OfMode {
		for _, action := range s.after.TypicalActions() {
			calls = append(calls, action.Call)
		}
	}
	// With no mode set, a headless conversation starts in Manual, where rules show best.
	in := resolve.Situation{Surface: resolve.Headless}
	for _, call := range calls {
		before, after := s.before.Decide(call, in), s.after.Decide(call, in)
		if before.Decision != after.Decision && after.Decision.LooserThan(before.Decision) == d.Loosens {
			return &resolve.Witness{Call: call, In: in, Before: before.Decision, After: after.Decision, Stack: s.after.Stack}
		}
	}
	return d.Witness
}
