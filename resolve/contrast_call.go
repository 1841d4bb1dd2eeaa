package resolve

import "permtui/layers/settings"

// modesByUse puts the modes in the order in which people would like a witness.
var modesByUse = [...]settings.Mode{
	settings.Manual, settings.AcceptEdits, settings.Auto, settings.Bypass, settings.Plan, settings.DontAsk,
}

// try decides a call on both sides in every mode, with a person and with an SDK host to answer.
func (c contrast) try(found *witnesses, call *Call) {
	first := Situation{Mode: modesByUse[0], Skill: c.skill}
	if c.before.MainAgent != nil || c.after.MainAgent != nil {
		first.Subagent = generalPurpose // it has the tools that the conversation itself may lack
	}
	was := c.before.newCachedJudge(call, first)
	is := c.after.newCachedJudge(call, first)
	causesHoldEverywhere := was.first.reliedOn == 0 && is.first.reliedOn == 0
	if causesHoldEverywhere && was.first.cause == is.first.cause {
		return
	}
	for _, surface := range []Surface{Terminal, Headless} {
		for _, mode := range modesByUse {
			in := first
			in.Surface = surface
			in.Mode = mode
			if witness := c.witnessIn(in, &was, &is); witness != nil {
				found.add(witness)
			}
			if found.suffice() {
				return
			}
		}
	}
}

// witnessIn is nil where both sides decide alike.
func (c contrast) witnessIn(in Situation, was, is *cachedJudge) *Witness {
	before, wasUnanswered := was.decideIn(in)
	after, isUnanswered := is.decideIn(in)
	// A prompt that nobody may answer is still that prompt.
	if before == after || wasUnanswered && after == Ask || before == Ask && isUnanswered {
		return nil
	}
	return &Witness{Call: *was.call, In: in, Before: before, After: after, Stack: c.after.Stack}
}
