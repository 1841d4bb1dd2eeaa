package history

import (
	"slices"

	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/parallel"
)

// A Replay is what a change would have done to past calls.
type Replay struct {
	Calls        int
	Asking       int // calls that ask before the change, and that the user did not refuse
	NoLongerAsk  int
	RunsRefused  int // calls that the user refused and that would now run without asking
	NewlyStopped int // calls that ran and would now ask or be denied
}

// Compare decides every past call before and after a change.
func Compare(before, after *resolve.Resolution, past *session.History) Replay {
	before, after = before.ForReplay(), after.ForReplay()
	total := Replay{Calls: past.Total}
	Observe(past, func(call *Replayed) func() {
		was := call.Today(before)
		asks, wasDecision, is := call.Asks(was), was.Decision, call.Today(after).Decision
		return func() { total.count(call.PastCall, asks, wasDecision, is) }
	})
	return total
}

func (total *Replay) count(call *session.PastCall, asks bool, was, is resolve.Decision) {
	if asks {
		total.Asking += int(call.Count)
	}
	switch {
	case was == is:
	case is == resolve.Allow && call.Outcome == session.Refused:
		total.RunsRefused += int(call.Count)
	case is == resolve.Allow && was == resolve.Ask:
		total.NoLongerAsk += int(call.Count)
	case was == resolve.Allow:
		total.NewlyStopped += int(call.Count)
	}
}

// A Replayed is a past call on its way through a replay. It is parsed once, and decided once for each question.
type Replayed struct {
	*session.PastCall
	parsed  resolve.ParsedCall
	answers []*answer
}

type answer struct {
	by      *resolve.Resolution
	in      resolve.Situation
	verdict resolve.Verdict
}

// NewReplayed is for a call that is to be decided under several resolutions of one machine.
func NewReplayed(past *session.PastCall) *Replayed {
	return &Replayed{PastCall: past, parsed: resolve.ParsedCall{Call: resolve.CallOf(past)}}
}

// Call is the call as the engine takes it.
func (c *Replayed) Call() resolve.Call { return c.parsed.Call }

// Decide returns a verdict that other observers may share, so do not change it.
func (c *Replayed) Decide(r *resolve.Resolution, in resolve.Situation) *resolve.Verdict {
	for _, known := range c.answers {
		if known.by == r && known.in == in {
			return &known.verdict
		}
	}
	found := &answer{r, in, c.parsed.Decide(r, in)}
	c.answers = append(c.answers, found)
	return &found.verdict
}

// Today decides the call in [SituationToday].
func (c *Replayed) Today(r *resolve.Resolution) *resolve.Verdict {
	return c.Decide(r, SituationToday(r, c.PastCall))
}

// Then decides the call in the mode that its transcript recorded, though by today's rules.
func (c *Replayed) Then(r *resolve.Resolution) *resolve.Verdict {
	in := SituationOf(r, c.PastCall)
	in.Surface = r.Surface
	return c.Decide(r, in)
}

// Asks reports whether a verdict is a prompt that the user would rather not get.
func (c *Replayed) Asks(verdict *resolve.Verdict) bool {
	return verdict.Decision == resolve.Ask && verdict.Cause != resolve.NeedsPerson && c.Outcome != session.Refused
}

// An Observer looks at one call, while others are looked at on other processors. What it returns, unless that is nil,
// runs for one call at a time and in their order, so that it can add to shared results. Nothing else in an observer may
// read those.
type Observer func(*Replayed) (gather func())

// Observe shows each call to all the observers in one pass, so that they share the work on it.
func Observe(past *session.History, observers ...Observer) {
	look := func(past *session.PastCall) (gatherers []func()) {
		call := NewReplayed(past)
		for _, observe := range observers {
			if gather := observe(call); gather != nil {
				gatherers = append(gatherers, gather)
			}
		}
		return gatherers
	}
	replay(past.Calls, look, func(_ *session.PastCall, gatherers []func()) {
		for _, gather := range gatherers {
			gather()
		}
	})
}

// replay runs judge on all processors, and meanwhile gives gather each call in order with its result.
func replay[T any](calls []session.PastCall, judge func(*session.PastCall) T, gather func(*session.PastCall, T)) {
	const mostKept = 256 // a verdict holds its parsed line, so they are not all kept
	judged := make(chan []T)
	go func() {
		defer close(judged)
		for chunk := range slices.Chunk(calls, mostKept) {
			places := make([]*session.PastCall, len(chunk))
			for i := range chunk {
				places[i] = &chunk[i]
			}
			judged <- parallel.Map(places, judge)
		}
	}()
	next := 0
	for results := range judged {
		for _, result := range results {
			gather(&calls[next], result)
			next++
		}
	}
}
