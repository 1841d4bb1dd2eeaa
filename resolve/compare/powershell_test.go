package compare_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/resolvetest"
	"permtui/resolve/rule"
)

var caseCount = flag.Int("cases", 12, "how many random cases TestSeesEachPowerShellRuleThatCounts makes")

func TestSeesEachPowerShellRuleThatCounts(t *testing.T) {
	t.Parallel()
	generator, counting := resolvetest.NewGenerator(3, ""), 0
	for i := range *caseCount {
		c := generator.CaseWith(resolvetest.PowerShell, fmt.Sprint(i), 24)
		r := resolve.New(c.LayOut(t).Load())
		baseline := compare.From(r)
		for _, each := range slices.Concat(r.Rules[:]...) {
			if each.Tool != rule.PowerShell {
				continue
			}
			without := r.Without(func(other *resolve.Rule) bool { return other == each })
			for _, recorded := range c.Calls {
				call, in := resolve.NewCall(recorded.Tool, recorded.Input), resolve.Situation{Mode: settings.Manual}
				if r.InEveryMode(call, in) == without.InEveryMode(call, in) {
					continue
				}
				counting++
				if baseline.First(compare.Change{Removed: each}) == nil {
					t.Errorf("case %d: the %s rule %s decides %q, but no example shows it", i, each.List, each.Text, call.Subject)
				}
				break
			}
		}
	}
	if counting < *caseCount {
		t.Errorf("only %d rules decide a call", counting)
	}
}
