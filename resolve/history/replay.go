package history

import (
	"runtime"
	"sync"

	"permtui/layers/session"
	"permtui/resolve"
)

// A Replay is what a change would have done to past calls.
type Replay struct {
	Calls        int
	Asking       int // calls that ask before the change, and that the user did not refuse
	NoLongerAsk  int
	RunsRefused  int // calls that the user refused and that would now run unasked
	NewlyStopped int // calls that ran and would now ask or be denied
}

// Compare decides every past call before and after a change.
func Compare(before, after *resolve.Resolution, past *session.History) Replay {
	total := Replay{Calls: past.Total}
	for _, part := range inParallel(past.Calls, func(replay *Replay, past *session.PastCall) {
		call := resolve.CallOf(past)
		in := before.SituationOf(past)
		was, is := before.Decide(call, in), after.Decide(call, in).Decision
		if was.Decision == resolve.Ask && was.Cause != resolve.NeedsPerson && past.Outcome != session.Refused {
			replay.Asking += int(past.Count)
		}
		switch was := was.Decision; {
		case was == is:
		case is == resolve.Allow && past.Outcome == session.Refused:
			replay.RunsRefused += int(past.Count)
		case is == resolve.Allow && was == resolve.Ask:
			replay.NoLongerAsk += int(past.Count)
		case was == resolve.Allow:
			replay.NewlyStopped += int(past.Count)
		}
	}) {
		total.Asking += part.Asking
		total.NoLongerAsk += part.NoLongerAsk
		total.RunsRefused += part.RunsRefused
		total.NewlyStopped += part.NewlyStopped
	}
	return total
}

// inParallel splits calls among the processors, and returns each one's tally.
func inParallel[T any](calls []session.PastCall, work func(tally *T, call *session.PastCall)) []T {
	tallies := make([]T, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for worker := range tallies {
		workers.Go(func() {
			for i := worker; i < len(calls); i += len(tallies) {
				work(&tallies[worker], &calls[i])
			}
		})
	}
	workers.Wait()
	return tallies
}
