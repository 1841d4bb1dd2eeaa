package checks

import (
	"permtui/fixes/guess"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/compare"
	"permtui/resolve/grants"
)

// FaultOfDraft says what is wrong with a rule that the user is typing, and what they may mean.
// It is empty for a sound rule.
func FaultOfDraft(r *resolve.Resolution, draft *resolve.Rule) (why redact.Text, meant []string) {
	why, meant = guess.Mistake(r, draft)
	if why == "" && redact.HoldsCredential(draft.Text) {
		why = "it holds a credential"
	}
	return why, meant
}

// CautionOnDraft says what a sound rule's author should know before adding it, or is empty.
func CautionOnDraft(r *resolve.Resolution, draft *resolve.Rule) redact.Text {
	if compare.From(r.WithoutSizeLimit()).First(compare.Change{Added: draft}) == nil {
		if restriction := restrictionOver(r, draft); restriction != nil {
			winner := redact.Name(restriction.List) + " rule " + advise.Cite(r, restriction)
			return "It will have no effect, because the " + winner + " always wins."
		}
		if cover := r.MatchingAll(draft, draft.List, countsBeside(draft)); cover != nil {
			return "It is already covered by " + advise.Cite(r, cover) + "."
		}
		return "It would change nothing."
	}
	if draft.List != settings.Allow {
		return ""
	}
	if call, isFound := grants.AnyCodeCall(r, draft); isFound {
		return "It lets Claude run any code, such as `" + call.Shown(r.Stack) + "`."
	}
	if admits := draft.Risk(); admits.Dangerous() {
		return "It is risky (" + redact.Name(admits) + ")."
	}
	return ""
}
