package compare

import (
	"slices"

	"permtui/resolve/grants"
)

func (c sides) ofGrants() (differences []Difference) {
	had, has := grants.Compared(c.before), grants.Compared(c.after)
	lost := slices.DeleteFunc(beyond(had, has), sandboxCovers(c.before, c.after))
	gained := slices.DeleteFunc(beyond(has, had), sandboxCovers(c.after, c.before))
	// A value or a hook that is only changed is one difference.
	earlier := map[grants.Identity]*grants.Grant{}
	for _, each := range lost {
		earlier[each.Identity] = each
	}
	isReplaced := map[grants.Identity]bool{}
	for _, each := range gained {
		difference := differenceOf(each)
		difference.Gained = true
		difference.Loosens = !each.OnlyRestricts && !c.onlyKeepsWhatWasThere(each)
		if old := earlier[each.Identity]; old != nil && (difference.Loosens || !old.Restricts) {
			isReplaced[each.Identity] = true
			difference.Replaced = old
		}
		differences = append(differences, difference)
	}
	for _, each := range lost {
		if !isReplaced[each.Identity] {
			difference := differenceOf(each)
			difference.Loosens = each.Restricts
			differences = append(differences, difference)
		}
	}
	return differences
}

func differenceOf(grant *grants.Grant) Difference {
	return Difference{Kind: OfGrant, Subject: grant.Title(), Place: grant.Place, Grant: grant}
}

// beyond returns what a holds and b does not, each once.
func beyond(a, b []*grants.Grant) (more []*grants.Grant) {
	isKnown := map[grants.Effect]bool{}
	for _, each := range b {
		isKnown[each.Effect] = true
	}
	for _, each := range a {
		if !isKnown[each.Effect] {
			isKnown[each.Effect] = true
			more = append(more, each)
		}
	}
	return more
}
