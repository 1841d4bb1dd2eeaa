package history

import (
	"slices"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
)

// ApprovingRefused returns those of some drafted allow rules that would approve part of a call that the user refused.
func ApprovingRefused(r *resolve.Resolution, texts []string, past *session.History) (approving []string) {
	for isSettled := false; !isSettled; { // again, since one rule can hide another that also matches
		isSettled = true
		texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(approving, text) })
		trial := r.Allowing(texts...)
		for i := range past.Calls {
			call := &past.Calls[i]
			if call.Outcome != session.Refused {
				continue
			}
			for _, text := range rulesUsed(trial.Decide(resolve.CallOf(call), SituationOf(r, call))) {
				if slices.Contains(texts, text) && !slices.Contains(approving, text) {
					approving, isSettled = append(approving, text), false
				}
			}
		}
	}
	return approving
}

func rulesUsed(verdict resolve.Verdict) (texts []string) {
	for _, used := range verdict.Rules {
		if used.List == settings.Allow && !slices.Contains(texts, used.Text) {
			texts = append(texts, used.Text)
		}
	}
	return texts
}
