package project

import (
	"permtui/fixes/plan"
	"permtui/fixes/tidy"
	"permtui/layers/redact"
)

// A Tidying is a list with the plan that its ticks stand for, and what comes of that.
type Tidying struct {
	*tidy.List
	tidy.Outcome
	Plan   *plan.Plan
	Opened Opening // by the whole plan
}

// PlanTidying adds a list's edit to a plan, and replays the past calls under it.
func PlanTidying(p *plan.Plan, list *tidy.List) *Tidying {
	before := p.After()
	outcome := list.Outcome(before, p.Do(tidy.Title, list.Edit))
	return &Tidying{list, outcome, p, openedBy(p.Before, p.After())}
}

// ProposeTidying is [Source.Propose] for a tidy, which knows already what it opens. lead is its [plan.Plan.Lead].
func (s Source) ProposeTidying(t *Tidying, lead []redact.Text) *Proposal {
	proposal := s.Propose(t.Plan.Clone())
	proposal.Plan.Lead = lead
	proposal.opened = &t.Opened
	return proposal
}
