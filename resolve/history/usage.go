package history

import (
	"slices"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A Use says how often a rule counted in past calls, and when it last did.
type Use struct {
	Count int
	Last  int64 // Unix milliseconds; 0 where that is not known
}

// Plus is both uses together.
func (u Use) Plus(other Use) Use { return Use{u.Count + other.Count, max(u.Last, other.Last)} }

// UseOf is one past call, as often as it was made.
func UseOf(past *session.PastCall) Use { return Use{int(past.Count), past.Time} }

// Usage holds the use of each rule that counted.
type Usage map[*resolve.Rule]Use

// note counts a call once for each rule of its verdict.
func (u Usage) note(verdict resolve.Verdict, past *session.PastCall) {
	for _, used := range verdict.Rules {
		u[used] = u[used].Plus(UseOf(past))
	}
}

func (u Usage) merge(other Usage) {
	for used, use := range other {
		u[used] = u[used].Plus(use)
	}
}

// A Decided is a past call with the engine's verdict on it.
type Decided struct {
	*session.PastCall
	resolve.Verdict
}

// DecideAll decides the calls that were not refused or blocked as Manual would, where every rule counts.
// It calls visit in order, and returns the use of each rule.
func DecideAll(r *resolve.Resolution, past *session.History, visit func(Decided)) Usage {
	const batchSize = 4096 // a verdict holds its parsed line, so they are not all kept
	usage := Usage{}
	for batch := range slices.Chunk(past.Calls, batchSize) {
		decided := slices.Concat(inParallel(batch, func(all *[]Decided, call *session.PastCall) {
			if call.Outcome != session.Refused && call.Outcome != session.Blocked {
				in := r.SituationOf(call)
				in.Mode = settings.Manual
				*all = append(*all, Decided{call, r.Decide(resolve.CallOf(call), in)})
			}
		})...)
		for _, each := range decided {
			usage.note(each.Verdict, each.PastCall)
			visit(each)
		}
	}
	return usage
}
