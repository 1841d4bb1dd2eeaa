package fixes

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
)

// Vet says what is wrong with a rule that the user is typing, and what they may mean. It is empty for a sound rule.
func Vet(r *resolve.Resolution, draft *resolve.Rule) (why string, meant []string) {
	if why, meant = slip(r, draft); why == "" && redact.HoldsCredential(draft.Text) {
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
	if r.NewTrial().IfAdded(draft) == nil {
		if guard := guardOver(r, draft); guard != nil {
			return "It will have no effect: " + guard.List.String() + " rule " + r.Cite(guard) + " always wins."
		}
		if cover := r.MatchingAll(draft, draft.List, countsBeside(draft)); cover != nil {
			return "Already covered by " + r.Cite(cover) + "."
		}
		return "It would change no call."
	}
	if draft.List != layers.Allow {
		return ""
	}
	if call := anyCodeCall(r, draft); call != "" {
		return "Broad: it runs any code, such as `" + call + "`."
	}
	if admits := draft.Risk(); admits.Dangerous() {
		return "Risk: " + admits.String() + "."
	}
	return ""
}
