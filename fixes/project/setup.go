package project

import (
	"permtui/fixes/plan"
	"permtui/fixes/setup"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
)

// SetupPlanner plans setups that go on from a plan for this source. past may be nil.
func (s Source) SetupPlanner(base *plan.Plan, past *session.History) *setup.Planner {
	return setup.NewPlanner(base, past, s.Machine.StateDir())
}

// ProposeSetup is [Source.Propose] for a setup, whose own score says what it opens.
func (s Source) ProposeSetup(chosen *setup.Setup, lead []redact.Text) *Proposal {
	proposal := s.Propose(chosen.Plan.Clone())
	if chosen.Plan.Err == nil {
		proposal.Plan.Lead, proposal.Plan.Costs = lead, chosen.Costs
	}
	proposal.opened = &Opening{}
	return proposal
}

// LatestHistory reads the past calls that a setup or a protection is planned on. Each plan replays them several times,
// and recent work says most about the work to come.
func (s Source) LatestHistory(r *resolve.Resolution) *session.History {
	const enoughCalls = 2000
	return session.ReadLatestHistory(enoughCalls, s.Machine, r.Stack.Project, r.Stack.Consent)
}
