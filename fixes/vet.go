package fixes

import (
	"permtui/layers"
	"permtui/resolve"
)

// Vet says what is wrong with a rule that the user is typing, and what they may mean. It is empty for a sound rule.
func Vet(r *resolve.Resolution, draft *resolve.Rule) (why string, meant []string) {
	if why, meant = slip(r, draft); why == "" && layers.HoldsSecret(draft.Text) {
		why = "it holds a credential"
	}
	return why, meant
}

// slip says why a rule misses what its author meant, and the rules that would not.
func slip(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	if why, meant = inertness(r, of); why == "" {
		return misanchoring(r, of)
	}
	return why, meant
}

// Caution says what a sound rule's author should know before adding it, or is empty.
func Caution(r *resolve.Resolution, draft *resolve.Rule) string {
	if by := shadowOf(r, draft); by != nil {
		return "It will have no effect: " + by.List.String() + " rule " + r.Cite(by) + " always wins."
	}
	if by := r.Covering(draft, draft.List, func(wide *resolve.Rule) bool { return works(wide, draft) }); by != nil {
		return "Already covered by " + r.Cite(by) + "."
	}
	if why := isBroad(draft); why != "" {
		return "Broad: " + why + "."
	}
	return ""
}
