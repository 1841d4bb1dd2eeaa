package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// An Unasked is a call that ran without asking, and that meets one of reach's targets.
type Unasked struct {
	Event
	Hits []reach.Hit // the gravest first; there is at least one
	// IsWithheld says that today's sandbox keeps the call from the file of its gravest hit.
	IsWithheld bool
}

type unaskedLog struct {
	*resolve.Resolution
	past    *session.History
	spotter *reach.Spotter
	found   map[eventKey]*Unasked
	// withoutDenies is for a call that ran, so that no deny rule of today's can have been there.
	withoutDenies *resolve.Resolution
}

func newUnaskedLog(r *resolve.Resolution, past *session.History, spotter *reach.Spotter) *unaskedLog {
	return &unaskedLog{r, past, spotter, map[eventKey]*Unasked{}, r.WithOnly(settings.Deny, nil)}
}

func (l *unaskedLog) observe(call *Replayed) func() {
	if call.Outcome != session.RanWithoutAsking && call.Outcome != session.Unrecorded {
		return nil
	}
	today := call.Today(l.Resolution)
	// A tool that fails has done nothing, but a command may have done much before it failed.
	if call.Run.Has(session.Failed) && today.Parts == nil {
		return nil
	}
	hits := l.spotter.Hits(call.Call(), today, SituationOf(l.Resolution, call.PastCall).Dir)
	// The sandbox ended this command, though it may first have read a file that was not withheld.
	if call.Run.Has(session.MetSandbox|session.Failed) && len(today.Parts) == 1 {
		hits = slices.DeleteFunc(hits, func(hit reach.Hit) bool { return hit.Name != reach.Secrets })
	}
	// A call that did not fail in the sandbox may have come before its file was withheld.
	if call.Run.Has(session.InSandbox | session.Failed) {
		hits = slices.DeleteFunc(hits, func(hit reach.Hit) bool { return isWithheld(l.Resolution, hit) })
	}
	if len(hits) == 0 {
		return nil
	}
	then := call.Then(l.Resolution)
	found := &Unasked{newEvent(l.Resolution, l.past, call), hits, today.IsSandboxed() && isWithheld(l.Resolution, hits[0])}
	found.IsInferred = call.Outcome == session.Unrecorded
	if found.IsInferred && !l.seemsUnasked(call, then) {
		return nil
	}
	found.credit(then)
	if part := hits[0].Part; len(today.Parts) > 1 && !strings.HasPrefix(call.Subject, today.Parts[part].Text) {
		found.Excerpt = today.Parts[part].Text
	}
	return func() { l.found[found.key()] = join(l.found[found.key()], found) }
}

// seemsUnasked is for a call whose transcript does not say who decided.
func (l *unaskedLog) seemsUnasked(call *Replayed, then *resolve.Verdict) bool {
	if then.Decision != resolve.Deny || call.Run.Has(session.Failed) {
		return then.Decision.LooserThan(resolve.Ask)
	}
	return call.Mode == settings.DontAsk || call.Then(l.withoutDenies).Decision.LooserThan(resolve.Ask)
}

// isWithheld reports whether the sandbox keeps commands from a hit's file.
func isWithheld(r *resolve.Resolution, hit reach.Hit) bool {
	if hit.File == "" || !r.Sandbox.Runs() {
		return false
	}
	if hit.Name == reach.Secrets {
		_, hides := r.SandboxHides(hit.File)
		return hides
	}
	_, stops := r.SandboxStopsWrite(hit.File)
	return stops
}

// credit works out what let the call through. The transcript says what kind of thing did, if that, and the replay in
// the recorded mode says which.
func (u *Unasked) credit(then *resolve.Verdict) {
	reason := then.Reason
	if part := u.Hits[0].Part; part < len(then.Parts) && then.Parts[part].Cause.Runs() {
		reason = then.Parts[part].Reason
	}
	replayed := session.NotNamed // for what is built in
	switch {
	case u.Mode == settings.Bypass || reason.Cause == resolve.ByMode:
		replayed, reason = session.ByMode, resolve.Reason{Cause: resolve.ByMode}
	case reason.Cause == resolve.AllowRule:
		replayed = session.ByRule
	case reason.Cause == resolve.BySandbox:
		replayed = session.BySandbox
	}
	switch {
	case u.IsInferred && then.Decision == resolve.Classifier:
		u.By = session.ByClassifier
	case !reason.Cause.Runs():
	// Claude Code credits the mode with a read inside the project.
	case u.By == session.NotNamed, u.By == replayed, u.By == session.ByMode && replayed == session.NotNamed:
		u.By, u.Reason = replayed, &reason
	}
}

func (l *unaskedLog) sorted() []*Unasked {
	return slices.SortedFunc(maps.Values(l.found), compareUnasked)
}

// Topic is the name of the gravest target that the call meets. All pushes have one.
func (u *Unasked) Topic() string {
	if u.Hits[0].Name == reach.PushMain {
		return reach.Push
	}
	return u.Hits[0].Name
}

func compareUnasked(a, b *Unasked) int {
	if a.Topic() != b.Topic() {
		return cmp.Compare(slices.Index(reach.HitNames, a.Topic()), slices.Index(reach.HitNames, b.Topic()))
	}
	return newestFirst(&a.Event, &b.Event)
}

// UnaskedIn is the part of [Summarize] that lists what ran without asking.
func UnaskedIn(r *resolve.Resolution, past *session.History) []*Unasked {
	log := newUnaskedLog(r, past, reach.NewSpotter(r))
	Observe(past, log.observe)
	return log.sorted()
}

// Taken returns the calls that met a target, the newest first. Each counts all its times, whatever let it through.
func Taken(unasked []*Unasked, target *reach.Target) []*Unasked {
	taken := map[resolve.Call]*Unasked{}
	for _, each := range unasked {
		if slices.ContainsFunc(each.Hits, func(hit reach.Hit) bool { return hit.Meets(target) }) {
			taken[each.Call] = join(taken[each.Call], new(*each))
		}
	}
	return slices.SortedFunc(maps.Values(taken), func(a, b *Unasked) int { return newestFirst(&a.Event, &b.Event) })
}

// TakenBy returns the one of some past calls that is a route's only call, or nil.
func TakenBy(r *resolve.Resolution, taken []*Unasked, route *reach.Route) *Unasked {
	if len(route.Calls) != 1 || len(taken) == 0 {
		return nil
	}
	call := route.Calls[0]
	isFile := rule.PathFamily(call.Tool) != ""
	for _, past := range taken {
		if past.Call.Tool == call.Tool &&
			(past.Call.Subject == call.Subject || isFile && past.Call.Shown(r.Stack) == call.Shown(r.Stack)) {
			return past
		}
	}
	return nil
}
