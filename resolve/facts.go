package resolve

import "permtui/layers/settings"

// A facts is a set of the things about the mode and the surface that examining a call may depend on.
//
// Whatever [judge.examine] calls must learn of those two through [judge.relyOn] alone.
// Otherwise a [cachedJudge] would keep a cause in a situation where it does not hold.
type facts uint8

const (
	factReviewed facts = 1 << iota
	factInPlan
	factAcceptsEdits
	factHasHost
	// factAnything stands for any other fact. It is taken to differ in every situation.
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

// relyOn reports whether a fact holds, and notes that the examination rests on the answer.
func (j *judge) relyOn(fact facts) bool {
	j.reliedOn |= fact
	return j.holding&fact != 0
}

func (j *judge) isReviewed() bool { return j.relyOn(factReviewed) }

func (j *judge) inPlan() bool { return j.relyOn(factInPlan) }

func (j *judge) acceptsEdits() bool { return j.relyOn(factAcceptsEdits) }
