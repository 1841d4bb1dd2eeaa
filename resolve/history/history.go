// Package history replays past calls under today's settings: what asked, what ran without asking that the user would
// want to know of, what was refused, and what a change would have done. It proposes no rules: package tidy does.
package history

import (
	"slices"
	"time"

	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/reach"
)

// A Summary is a project's history, judged by its present settings.
type Summary struct {
	Calls         int
	Conversations int
	Days          int // how long the history is
	Unread        int // as in [session.History]

	Prompts  int      // calls that asked
	Inferred int      // of those, the ones that only a replay shows to have asked
	Asking   int      // calls that would ask today, as in [Replay]
	Groups   []*Group // of the prompts: the commonest first, but those that no longer ask last

	Unasked  []*Unasked // by their gravest hit, and then the newest first
	Refusals []*Refusal // by who refused, and then the newest first

	Usage  Usage
	Unused []*resolve.Rule // in effect, but decided no call
	// Unattended is nil unless launch flags were given.
	Unattended *Unattended
}

// Summarize replays every call once. Other observers may look on, and share the work.
func Summarize(r *resolve.Resolution, past *session.History, others ...Observer) *Summary {
	s := &Summary{Calls: past.Total, Conversations: past.Conversations, Usage: Usage{}, Days: DaysOf(past)}
	s.Unread = past.Unread
	spotter := reach.NewSpotter(r)
	prompts, unasked, refusals := newPromptLog(r), newUnaskedLog(r, past, spotter), newRefusalLog(r, past, spotter)
	count := func(call *Replayed) func() {
		verdict := call.Today(r)
		used, asks := verdict.Rules, call.Asks(verdict)
		return func() {
			s.Usage.Note(used, call.PastCall)
			if asks {
				s.Asking += int(call.Count)
			}
		}
	}
	observers := append([]Observer{count, prompts.observe, unasked.observe, refusals.observe}, others...)
	run := newUnattendedLog(r)
	if r.Stack.Launch.Given() {
		observers = append(observers, run.observe)
	}
	Observe(past, observers...)

	s.setGroups(prompts.groups())
	s.Unasked, s.Refusals = unasked.sorted(), refusals.sorted()
	isWhole := past.Total > 0 && !past.IsPeriod // a rule may have fired before a period
	for _, own := range slices.Concat(r.Rules[:]...) {
		if isWhole && own.Status == resolve.InEffect && s.Usage[own].Count == 0 && !own.Negated() {
			s.Unused = append(s.Unused, own)
		}
	}
	if r.Stack.Launch.Given() {
		s.Unattended = run.result()
	}
	return s
}

// DaysOf is the length of a history, in days that are begun.
func DaysOf(past *session.History) int {
	return int((past.Last-past.First)/(24*time.Hour).Milliseconds()) + 1
}

// Combine sums up the histories of several projects.
func Combine(summaries []*Summary) *Summary {
	all := &Summary{Unattended: combineUnattended(summaries)}
	joined := groups{}
	for _, s := range summaries {
		all.Calls += s.Calls
		all.Conversations += s.Conversations
		all.Unread += s.Unread
		all.Asking += s.Asking
		all.Days = max(all.Days, s.Days)
		all.Unasked = append(all.Unasked, s.Unasked...)
		all.Refusals = append(all.Refusals, s.Refusals...)
		for _, group := range s.Groups {
			joined.add(*group)
		}
	}
	all.setGroups(joined)
	slices.SortFunc(all.Unasked, compareUnasked)
	slices.SortFunc(all.Refusals, compareRefusals)
	return all
}
