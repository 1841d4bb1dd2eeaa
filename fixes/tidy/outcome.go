package tidy

import (
	"permtui/fixes/plan"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/programs"
)

// An Outcome is what a list would have done to the past calls.
type Outcome struct {
	history.Replay
	// Added is all that the new rules admit, where no old rule did.
	Added programs.Risk
}

// Outcome replays the past calls under a plan that holds the list's edit.
func (l *List) Outcome(before *resolve.Resolution, p *plan.Plan) Outcome {
	var outcome Outcome
	if l.changeable == nil || l.changeable.of.Stack != before.Stack {
		outcome.Replay = history.Compare(before, p.After(), l.Past)
	} else {
		outcome.Replay = history.Compare(before, p.After(), l.changeable.mayChangeIn(p.After()))
		outcome.Calls, outcome.Asking = l.Past.Total, l.changeable.asking
	}
	for _, row := range l.Rows {
		if row.IsTicked && (row.Kind == Add || row.Kind == Share) {
			outcome.Added |= row.Risk()
		}
	}
	return outcome
}
