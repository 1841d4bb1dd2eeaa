package resolve

import "permtui/layers/settings"

// A facts is a set of the things that examining a call may ask about the mode and the surface.
type facts uint8

const (
	factReviewed facts = 1 << iota
	factInPlan
	factAcceptsEdits
	factHasHost
	// factAnything stands for any other question. Its answer is taken to differ in every situation.
	factAnything
)

// findFacts returns those that hold in the judge's situation.
func (j *judge) findFacts() (holding facts) {
	if j.reviewed {
		holding |= factReviewed
	}
	if j.Mode == settings.Plan {
		holding |= factInPlan
	}
	if j.Mode == settings.AcceptEdits || j.Mode == settings.Auto {
		holding |= factAcceptsEdits
	}
	if j.hasHost() {
		holding |= factHasHost
	}
	return holding
}

// ask reports whether a fact holds, and notes that the examination rests on it.
func (j *judge) ask(fact facts) bool {
	j.asked |= fact
	return j.holding&fact != 0
}

// An examination is the cause that was found for a call, and what it rests on.
type examination struct {
	asked, holding facts
	cause          Cause
}

// holdsWith reports whether each question that was asked would get the same answer.
func (e examination) holdsWith(holding facts) bool {
	return e.asked&factAnything == 0 && e.asked&e.holding == e.asked&holding
}

// A cachedJudge decides one call in several modes and on several surfaces.
// It examines the call again only where a fact differs that was asked about.
type cachedJudge struct {
	*judge
	first examination
	later []examination
}

func (r *Resolution) newCachedJudge(call *Call, in Situation) cachedJudge {
	j := r.newJudge(call, in)
	j.matched = nil // no verdict will list the rules
	return cachedJudge{judge: j, first: j.examineForCause()}
}

func (j *judge) examineForCause() examination {
	j.asked = 0
	reason, _ := j.examine()
	return examination{asked: j.asked, holding: j.holding, cause: reason.Cause}
}

func (h *cachedJudge) decideIn(in Situation) (decision Decision, unanswered bool) {
	h.enter(in)
	return h.settle(h.cause())
}

func (h *cachedJudge) cause() Cause {
	if h.first.holdsWith(h.holding) {
		return h.first.cause
	}
	for _, earlier := range h.later {
		if earlier.holdsWith(h.holding) {
			return earlier.cause
		}
	}
	next := h.examineForCause()
	h.later = append(h.later, next)
	return next.cause
}
