package tidy

import (
	"maps"
	"slices"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/parallel"
)

// changeableCalls holds the past calls that a list could change, so that the others are not parsed and decided
// again for each tick. A list only removes allow rules, and adds such rules for single commands, files and tools.
type changeableCalls struct {
	of     *resolve.Resolution
	asking int // of all the calls
	// calls has each under a command of its line that no rule approves, or else under the empty call.
	calls map[resolve.Call][]*session.PastCall
}

func (p *changeableCalls) observe(call *history.Replayed) func() {
	verdict := call.Today(p.of)
	asks := call.Asks(verdict)
	lacking, mayChange := whatItLacks(call, verdict)
	return func() {
		if asks {
			p.asking += int(call.Count)
		}
		if mayChange {
			p.calls[lacking] = append(p.calls[lacking], call.PastCall)
		}
	}
}

func whatItLacks(call *history.Replayed, verdict *resolve.Verdict) (lacking resolve.Call, mayChange bool) {
	if verdict.Decision == resolve.Allow {
		return resolve.Call{}, verdict.Rules != nil
	}
	isOneCommand := len(verdict.Parts) == 0 || verdict.Parts[0].Text == call.Subject
	if (verdict.Cause == resolve.Unchecked || verdict.Cause == resolve.Compound) && !isOneCommand {
		return resolve.Call{}, false // only a rule for the whole line would approve it
	}
	for _, part := range slices.Backward(verdict.Parts) {
		if part.Cause == resolve.NoRule && !isOneCommand {
			return part.Shell.Call(part.Text), true
		}
	}
	return resolve.Call{}, true
}

// mayChangeIn leaves out the lines with a command that still has no rule after the change.
func (p *changeableCalls) mayChangeIn(after *resolve.Resolution) *session.History {
	after = after.ForReplay()
	manual := resolve.Situation{Mode: settings.Manual} // where every rule counts
	unlessStillLacking := func(lacking resolve.Call) []*session.PastCall {
		if lacking.Tool != "" && after.Decide(lacking, manual).Cause == resolve.NoRule {
			return nil
		}
		return p.calls[lacking]
	}
	found := &session.History{}
	for _, calls := range parallel.Map(slices.Collect(maps.Keys(p.calls)), unlessStillLacking) {
		for _, call := range calls {
			found.Calls = append(found.Calls, *call)
		}
	}
	return found
}
