package resolve

// An examination is the cause that was found for a call, and what it rests on.
type examination struct {
	reliedOn, holding facts
	cause             Cause
}

// holdsWith reports whether the cause stands where other facts hold: it relied on none that differs.
func (e examination) holdsWith(holding facts) bool {
	differing := e.holding ^ holding
	return e.reliedOn&(differing|factAnything) == 0
}

// A cachedJudge decides one call in several modes and on several surfaces.
// It examines the call again only where a fact differs that it relied on.
type cachedJudge struct {
	*judge
	first examination // apart from the others, so that most calls allocate no list
	later []examination
}

func (r *Resolution) newCachedJudge(call *Call, in Situation) cachedJudge {
	j := r.newJudge(call, in)
	j.matched = nil // no verdict will list the rules
	return cachedJudge{judge: j, first: j.examineForCause()}
}

func (j *judge) examineForCause() examination {
	j.reliedOn = 0
	reason, _ := j.examine()
	return examination{reliedOn: j.reliedOn, holding: j.holding, cause: reason.Cause}
}

func (c *cachedJudge) decideIn(in Situation) (decision Decision, unanswered bool) {
	c.enter(in)
	return c.settle(c.cause())
}

func (c *cachedJudge) cause() Cause {
	if c.first.holdsWith(c.holding) {
		return c.first.cause
	}
	for _, earlier := range c.later {
		if earlier.holdsWith(c.holding) {
			return earlier.cause
		}
	}
	next := c.examineForCause()
	c.later = append(c.later, next)
	return next.cause
}
