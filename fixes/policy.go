package fixes

import (
	"slices"

	"permtui/layers"
	"permtui/resolve"
)

// Reasons for a skip.
const (
	noEdit     = "permtui has no edit for it"
	onlyByName = "it has no default fix"
)

// Default returns the fix that is safe to accept unread, if the finding has one. It is the one policy behind
// a bare permtui fix, the wizard's recommendation and "default" in JSON. Where there is none, skip says why.
//
// A default fix rests on no guess, and [resolve.Compare] shows from every viewpoint that it:
//   - loosens nothing, and changes no starting mode;
//   - stops a call only by a deny or ask that was meant to, or by a lock;
//   - keeps every deny and ask as it is written.
func Default(r *resolve.Resolution, finding *Finding) (fix Fix, skip *Skip) {
	fix, _ = finding.Fix("")
	return fix, NewPlan(r).takeDefault(finding)
}

// takeDefaults goes round until nothing is left to take, so that a second run changes nothing.
func (p *Plan) takeDefaults(intended []string) (skipped []Skip) {
	// A few rounds settle any stack: a repair, then the keys that it shows, then their rules.
	const mostRounds = 20
	for range mostRounds {
		findings, _ := SetAside(findInOrder(p.After(), Checks()), p.stack.Project, intended)
		before := p.stack
		skipped = nil
		for _, finding := range findings {
			if skip := p.takeDefault(finding); skip != nil {
				skipped = append(skipped, *skip)
			}
		}
		if p.stack == before {
			break
		}
	}
	return skipped
}

// takeDefault returns nil if it took the finding's default fix.
func (p *Plan) takeDefault(finding *Finding) *Skip {
	fix, hasEdit := finding.Fix("")
	skip := &Skip{Finding: finding, Fix: fix}
	switch {
	case !hasEdit:
		skip.Why = noEdit
	case finding.Naming == ByFix:
		skip.Why = onlyByName
	case finding.Naming == ByCheck:
		skip.Why = "it needs your choice"
	default:
		further := p.Clone().Take(finding, fix)
		if skip.Err = further.Err; skip.Err != nil {
			skip.Why = skip.Err.Error()
		} else if skip.Why = objection(p.After(), further.After()); skip.Why == "" {
			*p = *further
			return nil
		}
	}
	return skip
}

// objection says why a change is not safe to accept unread, or is empty.
func objection(before, after *resolve.Resolution) string {
	for difference := range resolve.Compare(before, after) {
		switch {
		case difference.Loosens:
			return "it loosens (" + describe(&difference) + ")"
		case !putsGuardInEffect(&difference):
			return "it changes more than a guard (" + describe(&difference) + ")"
		}
	}
	for i, f := range before.Stack.Files {
		if f.State == layers.Loaded && !keepsGuards(f, after.Stack.Files[i]) {
			return "it removes a deny or ask"
		}
	}
	return ""
}

// putsGuardInEffect judges a difference that does not loosen.
func putsGuardInEffect(d *resolve.Difference) bool {
	switch d.Kind {
	case resolve.OfRule, resolve.Untested:
		return d.Gained && d.Rule.List != layers.Allow
	case resolve.OfSwitch:
		return d.Gained
	}
	return false
}

func keepsGuards(before, after *layers.File) bool {
	if before == after {
		return true
	}
	for _, list := range []layers.List{layers.Deny, layers.Ask} {
		kept := map[string]bool{}
		for _, entry := range after.Rules[list] {
			kept[entry.Text] = true
		}
		if slices.ContainsFunc(before.Rules[list], func(entry layers.Entry) bool { return !kept[entry.Text] }) {
			return false
		}
	}
	return true
}
