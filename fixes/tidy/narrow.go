package tidy

import (
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// narrow offers the uses seen in the place of a risky rule, and reports whether there were any.
// The offer is ticked where it keeps most of them running.
func (d *drafter) narrow(old *resolve.Rule) bool {
	use := d.usage[old]
	if use.Count == 0 {
		return false
	}
	own := d.WithOnly(settings.Allow, []*resolve.Rule{old})
	var harmless, seen []*resolve.Rule
	served, variants := 0, map[string]int{}
	for _, each := range d.needs.byWeight() {
		draft := d.draft(each.text, old.File)
		if each.Count == 0 || own.MatchingAll(draft, settings.Allow, func(*resolve.Rule) bool { return true }) == nil {
			continue
		}
		switch {
		case mayPropose(draft) && !d.readsAnyFile(draft) && (each.Count >= routine || draft.Form == rule.Prefix):
			harmless = append(harmless, draft)
		case draft.Form == rule.Exact && each.Count >= riskyRoutine && variants[firstWords(draft)] < mostRiskyVariants:
			variants[firstWords(draft)]++
		default:
			continue
		}
		seen = append(seen, draft)
		served += each.Count
	}
	row := &Row{Kind: Narrow, Old: []*resolve.Rule{old}, Options: [][]*resolve.Rule{seen}, Use: use}
	if len(harmless) < len(seen) {
		row.Options = append(row.Options, harmless)
	}
	switch {
	case old.File.Layer == layers.User:
		row.Why = "other projects may use more of it"
	case 2*served < use.Count:
		row.Why = "most of its uses would ask again"
	default:
		row.IsTicked = true
	}
	d.Rows = append(d.Rows, row)
	return true
}
