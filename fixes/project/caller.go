package project

import (
	"slices"
	"strings"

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
	if p.source.Machine.Root != "" && slices.ContainsFunc(p.Plan.Changes, isAtRoot) {
		return p.source.requirePerson("--root names the project itself, whose files could then pose as your own settings")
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

// isAtRoot finds a change to a file such as /.claude/settings.json. Claude can write a project's other files, so with
// the project as the root it could make up managed settings under which the change seems harmless.
func isAtRoot(change plan.Change) bool { return strings.HasPrefix(change.Old.Real, "/.") }
