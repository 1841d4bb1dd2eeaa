package fixes

import (
	"slices"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
)

// Reasons for a skip.
const (
	noEdit     = "permtui cannot fix this for you"
	onlyByName = "the fix may change something that you rely on, so you must choose it yourself"
)

// Recommended returns the fix that is safe to accept unread, if the finding has one. It is the one policy behind
// a bare permtui fix, the wizard's recommendation and "default" in JSON. Where there is none, skip says why.
//
// A recommended fix rests on no guess. Package compare shows that, wherever Claude Code starts, it:
//   - loosens nothing, and changes no starting mode;
//   - stops a call only by a deny or ask rule that was meant to, or by disabling a mode;
//   - keeps every deny and ask rule as it is written.
func Recommended(r *resolve.Resolution, finding *Finding) (fix Fix, skip *Skip) {
	fix, _ = finding.Fix("")
	return fix, takeRecommended(plan.New(r), finding)
}

// TakeRecommended takes every recommended fix, except for the findings whose marks are in intended.
// It goes round until nothing is left to take, so that a second run changes nothing.
func TakeRecommended(p *plan.Plan, checks []*Check, intended []string) (skipped []Skip) {
	// A few rounds settle any stack: a repair, then the keys that it shows, then their rules.
	const mostRounds = 20
	for range mostRounds {
		findings, _ := SetAside(FindInOrder(p.After(), checks), p.Stack().Project, intended)
		before := p.Stack()
		skipped = nil
		for _, finding := range findings {
			if finding.Unlisted {
				continue
			}
			if skip := takeRecommended(p, finding); skip != nil {
				skipped = append(skipped, *skip)
			}
		}
		if p.Stack() == before {
			break
		}
	}
	return skipped
}

// takeRecommended returns nil if it took the finding's recommended fix.
func takeRecommended(p *plan.Plan, finding *Finding) *Skip {
	fix, hasEdit := finding.Fix("")
	skip := &Skip{Finding: finding, Fix: fix}
	switch {
	case !hasEdit:
		skip.Why = noEdit
	case finding.OptIn == NeedsFixName:
		skip.Why = onlyByName
	case finding.OptIn == NeedsCheckName:
		skip.Why = "only you can tell whether the fix is what you want"
	default:
		return takeUnless(p, finding, fix, func(further *plan.Plan) redact.Text { return objection(p.After(), further) })
	}
	return skip
}

// objection says why a change is not safe to accept unread, or is empty.
func objection(before *resolve.Resolution, p *plan.Plan) redact.Text {
	for difference := range p.DifferencesFrom(before) {
		switch {
		case difference.Loosens:
			return "the fix would let Claude do more (" + plan.Describe(&difference) + ")"
		case !onlyRestricts(&difference):
			return "the fix would do more than add protection (" + plan.Describe(&difference) + ")"
		}
	}
	for i, f := range before.Stack.Files {
		if f.State == layers.Loaded && !keepsRestrictions(f, p.Stack().Files[i]) {
			return "the fix would remove a deny or ask rule"
		}
	}
	return ""
}

// onlyRestricts judges a difference that does not loosen.
func onlyRestricts(d *compare.Difference) bool {
	switch d.Kind {
	case compare.OfRule, compare.Untested:
		return d.Gained && d.Rule.List != settings.Allow
	case compare.OfSwitch, compare.OfGrant:
		return d.Gained
	}
	return false
}

func keepsRestrictions(before, after *layers.File) bool {
	if before == after {
		return true
	}
	for _, list := range settings.Restrictions {
		kept := map[string]bool{}
		for _, entry := range after.Rules[list] {
			kept[entry.Text] = true
		}
		if slices.ContainsFunc(before.Rules[list], func(entry settings.Entry) bool { return !kept[entry.Text] }) {
			return false
		}
	}
	return true
}
