package history

import (
	"cmp"
	"maps"
	"slices"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A Proposal is an allow rule, and how many past prompts it would have saved.
type Proposal struct {
	Rule  string
	Saves int
}

// maxProposals keeps the advice short enough to read.
const maxProposals = 8

// propose takes the most wanted rules, drops any that would have approved part
// of a refused call, and counts by deciding again what the rest would have saved.
func (t *tally) propose(r *resolve.Resolution, past *session.History) []Proposal {
	texts := slices.SortedFunc(maps.Keys(t.wanted),
		func(a, b string) int { return cmp.Or(t.wanted[b]-t.wanted[a], cmp.Compare(a, b)) })
	texts = texts[:min(len(texts), 8*maxProposals)]
	unwanted := ApprovingRefused(r, texts, past)
	texts = slices.DeleteFunc(texts, func(text string) bool { return slices.Contains(unwanted, text) })
	texts = texts[:min(len(texts), maxProposals)]
	trial := r.Allowing(texts...)
	savings := inParallel(t.prompts, func(saved *[]Proposal, prompt *session.PastCall) {
		if verdict := trial.Decide(resolve.CallOf(prompt), r.SituationOf(prompt)); verdict.Decision == resolve.Allow {
			for _, text := range rulesUsed(verdict) {
				*saved = append(*saved, Proposal{text, int(prompt.Count)})
			}
		}
	})
	saves := map[string]int{}
	for _, saved := range slices.Concat(savings...) {
		saves[saved.Rule] += saved.Saves
	}
	return ranked(texts, saves)
}

// ranked lists the rules that save any prompt, the most first. Among equals it keeps the order of texts.
func ranked(texts []string, saves map[string]int) (proposals []Proposal) {
	for _, text := range texts {
		if saves[text] > 0 {
			proposals = append(proposals, Proposal{text, saves[text]})
		}
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return b.Saves - a.Saves })
	return proposals[:min(len(proposals), maxProposals)]
}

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
			for _, text := range rulesUsed(trial.Decide(resolve.CallOf(call), r.SituationOf(call))) {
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
