package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/plan"
	"permtui/fixes/store"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
)

// A Step is what a proposal waits for.
type Step uint8

// The steps. The first three end the proposal; after consent, plan and propose again.
const (
	NeedsConsent Step = iota
	Impossible        // Plan.Err says why
	NothingToChange
	NeedsConfirmation
	NeedsSecondConfirmation // it loosens
	Confirmed
)

// A Proposal takes a plan to disk, and lets no step be left out. It is the only way to write settings.
type Proposal struct {
	Plan *plan.Plan
	// Effects works out what the plan changes, the first time that it is called.
	Effects func() plan.Effects
	// Refusal says why this caller may not write the plan, or returns nil. No confirmation overrides it.
	Refusal func() error

	source Source
	step   Step
	opened *Opening // nil until it is worked out
}

// Propose starts a plan on its way.
func (s Source) Propose(p *plan.Plan) *Proposal {
	proposal := &Proposal{Plan: p, Effects: sync.OnceValue(p.Effects), source: s, step: NeedsConfirmation}
	proposal.Refusal = sync.OnceValue(proposal.refusal)
	switch {
	case p.NeedsConsent():
		proposal.step = NeedsConsent
	case p.Err != nil:
		proposal.step = Impossible
	case p.Writes() == nil && p.Undoes() == nil:
		proposal.step = NothingToChange
	}
	return proposal
}

// ProposeFixes proposes the requested fixes, or with no requests every recommended fix. It also returns what it skips.
func (s Source) ProposeFixes(r *resolve.Resolution, requests []fixes.Request) (*Proposal, []fixes.Skip) {
	p := plan.New(r)
	var skipped []fixes.Skip
	if requests == nil {
		skipped = fixes.TakeRecommended(p, checks.All(), s.Marks())
	} else {
		skipped = fixes.TakeRequested(p, requests)
	}
	proposal := s.Propose(p)
	if slices.ContainsFunc(skipped, func(skip fixes.Skip) bool { return errors.Is(skip.Err, plan.ErrNeedsConsent) }) {
		proposal.step = NeedsConsent
	}
	return proposal, skipped
}

// ErrNothingToUndo says that the journal has no run for the project.
var ErrNothingToUndo = errors.New("there is nothing to undo in this project")

// Runs lists what can be undone, newest first.
func (s Source) Runs() ([]*store.Run, error) {
	own, err := s.Store()
	if err != nil {
		return nil, err
	}
	return own.Runs()
}

func (s Source) lastRun() (*store.Store, *store.Run, error) {
	own, err := s.Store()
	if err != nil {
		return nil, nil, err
	}
	runs, err := own.Runs()
	if err != nil || len(runs) == 0 {
		return nil, nil, cmp.Or(err, ErrNothingToUndo)
	}
	return own, runs[0], nil
}

// ProposeUndo proposes taking back the last run, as seen from the folder where it was made.
func (s Source) ProposeUndo() (*Proposal, error) {
	own, run, err := s.lastRun()
	if err != nil {
		return nil, err
	}
	there := s
	if s.Machine.IsDir(run.Project) {
		there.Request.Project = run.Project
	}
	r, err := there.Resolve()
	if err != nil {
		return nil, err
	}
	return s.Propose(plan.Undo(r, own, run)), nil
}

// SkipUndo takes the last run off the list of what can be undone, and returns it. No settings change.
func (s Source) SkipUndo() (*store.Run, error) {
	if err := s.requirePerson("the change could no longer be undone"); err != nil {
		return nil, err
	}
	own, run, err := s.lastRun()
	if err != nil {
		return nil, err
	}
	return run, own.Skip(run)
}

// Step says what must happen next.
func (p *Proposal) Step() Step { return p.step }

// AsksTwice reports whether the plan takes a second confirmation.
func (p *Proposal) AsksTwice() bool { return p.Effects().Loosens() }

// Opens is what the plan newly lets Claude do without asking.
func (p *Proposal) Opens() Opening {
	if !p.Effects().Loosens() {
		return Opening{}
	}
	if p.opened == nil {
		p.opened = new(openedBy(p.Plan.Before, p.Plan.After()))
	}
	return *p.opened
}

// Confirm records one yes from the user, who has seen the diff and the effects.
func (p *Proposal) Confirm() {
	switch {
	case p.step == NeedsConfirmation && p.AsksTwice():
		p.step = NeedsSecondConfirmation
	case p.step == NeedsConfirmation, p.step == NeedsSecondConfirmation:
		p.step = Confirmed
	}
}

// An OutdatedError says that a file changed after the preview, so that nothing was written.
type OutdatedError struct{ File redact.Text }

func (e *OutdatedError) Error() string { return string(e.File + " changed after the preview") }

// ErrNotConfirmed says that Write came too early.
var ErrNotConfirmed = errors.New("the change was not confirmed")

// Write carries a confirmed plan out. Its error says whether anything was written, which only
// [store.ErrUnfinished] means.
func (p *Proposal) Write() error {
	if p.step != Confirmed {
		return ErrNotConfirmed
	}
	if err := p.Refusal(); err != nil {
		return err
	}
	if changed := p.changedSince(); changed != "" {
		return fmt.Errorf("nothing was written: %w", &OutdatedError{changed})
	}
	own, err := p.source.Store()
	switch {
	case err != nil:
	case p.Plan.Undoes() != nil:
		err = own.Undo(p.Plan.Undoes(), p.Plan.Writes(), slices.Sorted(maps.Keys(p.Plan.Conflicts)))
	default:
		err = own.Apply(p.Plan.Title(), p.Plan.Writes())
	}
	changed, isOutdated := errors.AsType[*store.ChangedError](err)
	switch {
	case err == nil || errors.Is(err, store.ErrUnfinished):
		return err
	case isOutdated:
		err = &OutdatedError{p.Plan.Before.Stack.Short(changed.Path)}
	}
	return fmt.Errorf("nothing was written: %w", err)
}

// changedSince names a settings file that is no longer as the preview saw it. The effects rest on those that the
// plan does not write, too: a deny rule is redundant only while another file has it.
func (p *Proposal) changedSince() redact.Text {
	before := p.Plan.Before.Stack
	request := p.source.Request
	request.Project, request.Consent = before.Project, before.Consent
	now, err := layers.Load(p.source.Machine, request)
	if err != nil {
		return before.Tilde(before.Project)
	}
	if f := cmp.Or(missingFrom(now, before), missingFrom(before, now)); f != nil {
		return before.NameOf(f)
	}
	return ""
}

// missingFrom returns one of Claude Code's files in other whose text the stack does not have, or nil.
func missingFrom(stack, other *layers.Stack) *layers.File {
	for _, f := range other.Files {
		isSame := func(own *layers.File) bool { return own.Path == f.Path && own.Source() == f.Source() }
		if f.Layer.IsClaudes() && f.Source() != "" && !slices.ContainsFunc(stack.Files, isSame) {
			return f
		}
	}
	return nil
}
