package fixes_test

import (
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

// Removing a rule that another covers changes no decision, so nothing but this one demand of the policy stops it.
func TestNoRecommendedFixRemovesEvenASpareDenyOrAsk(t *testing.T) {
	t.Parallel()
	both := []string{"Bash(rm -rf *)", "Bash(rm *)"}
	for list, local := range map[settings.List]string{
		settings.Allow: Allowing(both...),
		settings.Ask:   Rules(nil, both, nil),
		settings.Deny:  Denying(both...),
	} {
		r := Resolved(With(t, Files{Local: local}))
		spare := r.Rules[list][:1]
		finding := &fixes.Finding{
			Check: &fixes.Check{ID: "careless", Find: func(*fixes.Audit) {}},
			File:  spare[0].File,
			Fixes: []fixes.Fix{{ID: "remove", Edit: func(p *plan.Plan) { p.RemoveRules(spare) }}},
		}
		_, skip := fixes.Recommended(r, finding)
		isRefused := skip != nil && strings.Contains(string(skip.Why), "would remove a deny or ask rule")
		if list == settings.Allow && skip != nil || list != settings.Allow && !isRefused {
			t.Errorf("a spare %s rule: skip is %+v", list, skip)
		}
	}
}
