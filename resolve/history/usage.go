package history

import (
	"permtui/layers/session"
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
