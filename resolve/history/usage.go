package history

import (
	"iter"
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

// Note counts a call once for each rule of its verdict.
func (u Usage) Note(used []*resolve.Rule, past *session.PastCall) {
	for _, each := range used {
		u[each] = u[each].Plus(UseOf(past))
	}
}

// InManual yields the calls that were not refused or blocked, decided as Manual would, where every rule counts.
func InManual(r *resolve.Resolution, past *session.History) iter.Seq2[*session.PastCall, resolve.Verdict] {
	made := slices.DeleteFunc(slices.Clone(past.Calls), func(call session.PastCall) bool {
		return call.Outcome == session.Refused || call.Outcome == session.Blocked
	})
	return replay(made, func(call *session.PastCall) resolve.Verdict {
		in := SituationOf(r, call)
		in.Mode = settings.Manual
		return r.Decide(resolve.CallOf(call), in)
	})
}

// UsageOf is the use of each rule by [InManual].
func UsageOf(r *resolve.Resolution, past *session.History) Usage {
	usage := Usage{}
	for call, verdict := range InManual(r, past) {
		usage.Note(verdict.Rules, call)
	}
	return usage
}
