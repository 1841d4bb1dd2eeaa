// Package fixestest holds what the tests of fixes and its packages share.
package fixestest

import (
	"slices"
	"strings"
	"testing"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/plan"
	"permtui/layers/layerstest"
	"permtui/resolve"
)

// Resolved loads and resolves a world's project, with full consent.
func Resolved(w *layerstest.World) *resolve.Resolution { return resolve.New(w.Load()) }

// Findings runs every check.
func Findings(r *resolve.Resolution) []*fixes.Finding { return fixes.Find(r, checks.All()...) }

// TakeFixes takes the fixes that are named as on the command line, or with no names every recommended fix.
func TakeFixes(tb testing.TB, p *plan.Plan, names ...string) *plan.Plan {
	tb.Helper()
	if names == nil {
		fixes.TakeRecommended(p, checks.All(), nil)
	}
	for _, name := range names {
		request, err := checks.ParseRequest(name)
		layerstest.Must(tb, err)
		fixes.TakeRequested(p, []fixes.Request{request})
	}
	return p
}

// Fixed is TakeFixes on a new plan for a world.
func Fixed(tb testing.TB, w *layerstest.World, names ...string) *plan.Plan {
	tb.Helper()
	return TakeFixes(tb, plan.New(Resolved(w)), names...)
}

// Summary is what is in effect, in a line.
func Summary(r *resolve.Resolution) string {
	parts := []string{r.Starts[resolve.Terminal].Mode.String() + "/" + r.Starts[resolve.VSCode].Mode.String()}
	for _, rule := range slices.Concat(r.Rules[:]...) {
		parts = append(parts, rule.List.String()+" "+rule.Text)
	}
	for _, dir := range r.Directories {
		parts = append(parts, "dir "+dir.Path)
	}
	return strings.TrimPrefix(strings.Join(parts, "; "), "Auto/Auto; ")
}
