package compare

import (
	"permtui/layers/settings"
	"permtui/resolve"
)

// modesByUse puts the modes in the order in which people would like an example.
var modesByUse = [...]settings.Mode{
	settings.Manual, settings.AcceptEdits, settings.Auto, settings.Bypass, settings.Plan, settings.DontAsk,
}

// try decides a call on both sides in every mode, with a person and with an SDK host to answer.
func (c sides) try(found *examples, call *resolve.Call) {
	first := resolve.Situation{Mode: modesByUse[0], Skill: c.skill}
	if c.before.MainAgent != nil || c.after.MainAgent != nil {
		first.Subagent = resolve.GeneralPurpose // it has the tools that the conversation itself may lack
	}
	was, is := c.before.Decider(*call), c.after.Decider(*call)
	if c.only != nil {
		if example := c.exampleIn(*c.only, *call, was(*c.only), is(*c.only)); example != nil {
			found.add(example)
		}
		return
	}
	for _, surface := range []resolve.Surface{resolve.Terminal, resolve.Headless} {
		for _, mode := range modesByUse {
			in := first
			in.Surface = surface
			in.Mode = mode
			if example := c.exampleIn(in, *call, was(in), is(in)); example != nil {
				found.add(example)
			}
			if found.suffice() {
				return
			}
		}
	}
}

// exampleIn is nil where both sides decide alike.
func (c sides) exampleIn(in resolve.Situation, call resolve.Call, was, is resolve.Verdict) *Example {
	// A prompt that nobody may answer is still that prompt.
	if was.Decision == is.Decision || was.Unanswered && is.Decision == resolve.Ask ||
		was.Decision == resolve.Ask && is.Unanswered {
		return nil
	}
	return c.newExample(in, call, was, is)
}

func (c sides) newExample(in resolve.Situation, call resolve.Call, was, is resolve.Verdict) *Example {
	before, after := outcomeOf(was), outcomeOf(is)
	isAlike := func(other resolve.Call) bool {
		return outcomeOf(c.before.Decide(other, in)) == before && outcomeOf(c.after.Decide(other, in)) == after
	}
	return &Example{Call: call, In: in, Before: was.Decision, After: is.Decision, Stack: c.after.Stack, isAlike: isAlike}
}
