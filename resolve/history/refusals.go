package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/hooks"
	"permtui/resolve/needs"
	"permtui/resolve/parallel"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// A Refusal is a call that something other than the user stopped.
type Refusal struct {
	Event
	Hooks []*resolve.Place // of those that see the call today, if a hook refused it
	// Lack is what today's sandbox withholds from it, if the sandbox stopped it.
	Lack needs.Lack

	// Each of these would get the call past the classifier, or past a mode that asks nobody. The engine has proved it.
	Allow []string      // allow rules for this very call
	Risk  programs.Risk // of those
	Ask   string        // an ask rule, with which the user decides in the classifier's place
	// Obstacle is why it does not run today, for a call that no allow rule helps.
	Obstacle resolve.Reason
	// IsSensitive says that the call meets a secret or Claude Code's settings, for which no allow rule is offered.
	IsSensitive bool

	isCut bool
}

// refusers is the order in which refusals are listed: first those that the user is least likely to have wanted.
var refusers = []session.Decider{
	session.ByClassifier, session.ByNoVerdict, session.BySandbox, session.ByMode, session.ByNobody,
	session.ByHook, session.ByRule, session.BySafetyCheck, session.NotNamed,
}

type refusalLog struct {
	*resolve.Resolution
	past    *session.History
	spotter *reach.Spotter
	retried map[string]bool // the commands that were tried outside the sandbox
	project func() *needs.Project
	found   map[eventKey]*Refusal
}

func newRefusalLog(r *resolve.Resolution, past *session.History, spotter *reach.Spotter) *refusalLog {
	l := &refusalLog{
		Resolution: r,
		past:       past,
		spotter:    spotter,
		retried:    map[string]bool{},
		found:      map[eventKey]*Refusal{},
	}
	l.project = sync.OnceValue(func() *needs.Project { return needs.Read(r) })
	for i := range past.Calls {
		if past.Calls[i].IsRetry {
			l.retried[past.Calls[i].Subject] = true
		}
	}
	return l
}

func (l *refusalLog) observe(call *Replayed) func() {
	var found *Refusal
	switch {
	case call.Outcome == session.Blocked:
		found = l.blocked(call)
	case call.Run.Has(session.InSandbox|session.Failed) || call.Run.Has(session.MetSandbox):
		found = l.stoppedBySandbox(call)
	}
	if found == nil {
		return nil
	}
	return func() { l.found[found.key()] = join(l.found[found.key()], found) }
}

func (l *refusalLog) blocked(call *Replayed) *Refusal {
	found := &Refusal{Event: newEvent(l.Resolution, l.past, call)}
	today := call.Today(l.Resolution)
	found.isCut = call.IsCut()
	found.IsSensitive = slices.ContainsFunc(l.spotter.Hits(found.Call, today, found.In.Dir), func(hit reach.Hit) bool {
		return hit.Name == reach.Secrets || hit.Name == reach.OwnSettings
	})
	switch {
	case call.By == session.ByHook:
		for _, hook := range hooks.Selecting(l.Resolution, found.Call, found.In) {
			found.Hooks = append(found.Hooks, hook.Place())
		}
	case today.Cause.Refuses() && (call.By == session.ByRule || call.By == session.NotNamed):
		found.By, found.Reason = session.ByRule, new(today.Reason)
	case today.Cause == resolve.Critical && call.By == session.BySafetyCheck:
		found.Reason = new(today.Reason)
	}
	return found
}

// stoppedBySandbox is nil for a command that seems to have failed for reasons of its own.
func (l *refusalLog) stoppedBySandbox(call *Replayed) *Refusal {
	found := &Refusal{Event: newEvent(l.Resolution, l.past, call)}
	found.By, found.IsInferred = session.BySandbox, !call.Run.Has(session.MetSandbox)
	today := call.Today(l.Resolution)
	found.Lack = l.project().Lacking(l.Resolution, today, found.In.Dir)
	for _, hit := range l.spotter.Hits(found.Call, today, found.In.Dir) {
		if hit.Name == reach.Secrets && isWithheld(l.Resolution, hit) { // it may be named by a wildcard
			found.Lack.Obstacle = cmp.Or(found.Lack.Obstacle, "reading "+l.Stack.Short(hit.File))
		}
	}
	if found.IsInferred && found.Lack.WhyItFails() == "" && !l.retried[call.Subject] {
		return nil
	}
	return found
}

func (l *refusalLog) sorted() []*Refusal {
	all := slices.SortedFunc(maps.Values(l.found), compareRefusals)
	return parallel.Map(all, func(each *Refusal) *Refusal {
		if slices.Index(refusers, each.By) < slices.Index(refusers, session.ByHook) && each.By != session.BySandbox {
			each.findRules(l.AsTrusted())
		}
		return each
	})
}

func compareRefusals(a, b *Refusal) int {
	if a.By != b.By {
		return cmp.Compare(slices.Index(refusers, a.By), slices.Index(refusers, b.By))
	}
	return newestFirst(&a.Event, &b.Event)
}

// findRules keeps only what works when the call is decided again, since auto mode sets broad allow rules aside and
// reviews a protected path whatever they say.
func (f *Refusal) findRules(r *resolve.Resolution) {
	verdict := r.Decide(f.Call, f.In)
	if verdict.Decision == resolve.Allow || redact.HoldsCredential(f.Call.Subject) {
		return
	}
	f.Obstacle = verdict.Reason
	if f.isCut {
		return
	}
	var drafts []string
	for _, width := range []advise.Width{advise.JustThis, advise.WholeLine} {
		remedy := advise.DraftRemedy(r, f.Call, verdict, width)
		// A rule that spells out a here-document would save its text, and would hardly match again.
		if slices.ContainsFunc(remedy.Rules, func(text string) bool { return strings.Contains(text, "<<") }) {
			continue
		}
		drafts = append(drafts, remedy.Rules...)
		if remedy.Rules != nil && !f.IsSensitive &&
			r.Allowing(remedy.Rules...).Decide(f.Call, f.In).Decision == resolve.Allow {
			f.Allow, f.Risk = remedy.Rules, remedy.Risk
			if rule.IsShell(f.Call.Tool) { // a rule for a folder can be all that rm -rf lacks
				f.Risk |= programs.OfLine(f.Call.Tool, f.Call.Subject)
			}
			break
		}
	}
	if verdict.Decision != resolve.Classifier {
		return
	}
	local := r.Stack.File(layers.Local).Gone()
	for _, text := range append(drafts, advise.Block(r, f.Call)) {
		draft := r.Draft(text, settings.Ask, local)
		draft.Status = r.StatusOnceAdded(local, settings.Ask)
		if text != "" && r.Adding(settings.Ask, []*resolve.Rule{draft}).Decide(f.Call, f.In).Decision == resolve.Ask {
			f.Ask = text
			return
		}
	}
}

// SandboxEntries would let the call work in the sandbox. There are none if it lacks what it should not get.
func (f *Refusal) SandboxEntries() []needs.Need {
	if f.Lack.Obstacle != "" {
		return nil
	}
	return f.Lack.Needs
}

// HasRemedy reports whether a change to the settings is known that gets the call through.
func (f *Refusal) HasRemedy() bool {
	return f.Allow != nil || f.Ask != "" || f.SandboxEntries() != nil || f.Reason != nil && f.Reason.Rule != nil
}
