package tidy

import (
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/rule"
)

// A narrowing offers the uses seen in the place of each risky rule.
type narrowing struct {
	*drafter
	candidatesOf map[*resolve.Rule][]*candidate // what would ask without it, the most used first
	addedBy      map[string]*Row                // by the text of a new rule
}

func (d *drafter) newNarrowing() *narrowing {
	n := &narrowing{drafter: d, candidatesOf: map[*resolve.Rule][]*candidate{}, addedBy: map[string]*Row{}}
	for _, row := range d.Rows {
		if row.Kind == Add && row.New()[0].File == d.local {
			n.addedBy[row.New()[0].Text] = row
		}
	}
	used := slices.DeleteFunc(slices.Clone(d.deliberate), func(old *resolve.Rule) bool {
		return d.usage[old].Count == 0 || !isTooWide(old)
	})
	if len(used) == 0 {
		return n
	}
	risky := d.WithOnly(settings.Allow, used)
	for _, each := range d.candidates.byWeight() {
		if each.Count == 0 {
			continue
		}
		wide := risky.MatchingAll(d.draft(each.text, d.local), settings.Allow, func(*resolve.Rule) bool { return true })
		n.candidatesOf[wide] = append(n.candidatesOf[wide], each)
	}
	return n
}

// rowFor is nil for a rule that is not risky, or was not used. The row is ticked where it keeps most uses running.
func (n *narrowing) rowFor(old *resolve.Rule) *Row {
	if n.usage[old].Count == 0 || !isTooWide(old) {
		return nil
	}
	row := &Row{Kind: Narrow, Old: []*resolve.Rule{old}, Use: n.usage[old]}
	var seen []*resolve.Rule
	served, all := 0, 0
	variants := map[string]int{}
	for _, each := range n.candidatesOf[old] {
		all += each.Count
		draft := n.draft(each.text, old.File)
		switch added := n.addedBy[each.text]; {
		case added != nil && !added.IsTicked, each.isUnwritable:
			continue
		case added != nil && draft.File == n.local:
			row.Beside = append(row.Beside, draft)
		case old.Suspended() && !draft.Suspended() && draft.Risk().IsKnownDanger():
			continue // it would newly run unreviewed in Auto
		case n.isWorthKeeping(each, draft, variants):
			seen = append(seen, draft)
		default:
			continue
		}
		served += each.Count
	}
	row.Options = [][]*resolve.Rule{seen}
	harmless := slices.DeleteFunc(slices.Clone(seen), func(draft *resolve.Rule) bool { return draft.Risk().Dangerous() })
	if len(harmless) < len(seen) {
		row.Options = append(row.Options, harmless)
	}
	switch {
	case old.File.Layer == layers.User:
		row.Why = "other projects may use more of it"
	case 2*served < all:
		row.Why = "most of its uses would ask again"
	default:
		row.IsTicked = true
	}
	return row
}

func (n *narrowing) isWorthKeeping(seen *candidate, draft *resolve.Rule, variants map[string]int) bool {
	if seen.quotesCredential() {
		return false
	}
	isHarmless := (seen.Count >= routine || draft.Form == rule.Prefix) && mayPropose(n.Resolution, draft)
	if !isHarmless {
		variants[firstWords(draft)]++
		if draft.Form != rule.Exact || seen.Count < exactRoutine || variants[firstWords(draft)] > mostRiskyVariants {
			return false
		}
	}
	return history.ApprovingRefused(n.baseline, []string{draft.Text}, n.refused) == nil
}
