package project

import (
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
)

// A NeedsPersonError says that permtui does not do something when Claude Code is its caller.
type NeedsPersonError struct{ Why redact.Text }

func (e *NeedsPersonError) Error() string {
	return string("refused, because Claude Code started permtui and " + e.Why)
}

// requirePerson returns a [NeedsPersonError] if Claude Code is the caller.
func (s Source) requirePerson(why redact.Text) error {
	if s.IsForClaude {
		return &NeedsPersonError{why}
	}
	return nil
}

// refusal keeps Claude Code from writing a plan that is not known to be safe.
func (p *Proposal) refusal() error {
	if !p.source.IsForClaude {
		return nil
	}
	if effects := p.Effects(); effects.Loosens() {
		return p.source.requirePerson(plan.Loosening(effects.List[0].Text))
	}
	// Flags can hide what a change does, by leaving a file out or by naming another release. So it is judged again
	// without them.
	before := p.Plan.Before.Stack
	plain := Source{Machine: p.source.Machine, Request: layers.Request{Project: before.Project, Consent: before.Consent}}
	r, err := plain.Resolve()
	if err != nil {
		return err
	}
	if why := p.Plan.WhyMayLoosen(r); why != "" {
		return p.source.requirePerson(why)
	}
	return nil
}
