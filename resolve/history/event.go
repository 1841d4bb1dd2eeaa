package history

import (
	"cmp"
	"strings"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
)

// An Event is a past call that is listed by itself. Where it was made several times, the facts are those of the latest.
type Event struct {
	Call resolve.Call
	// Excerpt is the one command of a longer line that matters, or is empty.
	Excerpt string
	Use
	Project      string
	Conversation string
	Mode         settings.Mode // the recorded one
	By           session.Decider
	// Reason is the engine's for what By did. It is nil where today's settings no longer account for that.
	Reason *resolve.Reason
	// IsInferred says that the transcript does not record what happened, so that it was worked out by a replay.
	IsInferred bool

	// Today is what would become of the call In today's situation, and IsSandboxed that it would run in the sandbox.
	Today       resolve.Decision
	IsSandboxed bool
	In          resolve.Situation
}

func newEvent(r *resolve.Resolution, past *session.History, call *Replayed) Event {
	today := call.Today(r)
	return Event{
		Call:         call.Call(),
		Use:          UseOf(call.PastCall),
		Project:      r.Stack.Project,
		Conversation: past.ConversationOf(call.PastCall),
		Mode:         call.Mode,
		By:           call.By,
		Today:        today.Decision,
		IsSandboxed:  today.IsSandboxed(),
		In:           SituationToday(r, call.PastCall),
	}
}

// eventKey is the same for events that are listed as one.
type eventKey struct {
	call resolve.Call
	dir  string
	by   session.Decider
}

func (e *Event) key() eventKey { return eventKey{e.Call, e.In.Dir, e.By} }

func (e *Event) event() *Event { return e }

// join adds up the counts of two equal events, and returns the later with all its facts. known may be nil.
func join[E interface {
	comparable
	event() *Event
}](known, found E) E {
	var none E
	if known == none {
		return found
	}
	if newestFirst(found.event(), known.event()) < 0 {
		known, found = found, known
	}
	known.event().Use = known.event().Plus(found.event().Use)
	return known
}

func newestFirst(a, b *Event) int {
	if a.Last != b.Last {
		return cmp.Compare(b.Last, a.Last)
	}
	return cmp.Or(
		strings.Compare(a.Call.Subject, b.Call.Subject),
		strings.Compare(a.Conversation, b.Conversation),
		strings.Compare(a.Call.Tool, b.Call.Tool),
		cmp.Compare(a.By, b.By),
	)
}
