package project

import (
	"permtui/fixes/plan"
	"permtui/fixes/setup"
	"permtui/layers/session"
)

// SetupPlanner plans setups that go on from a plan for this source. past may be nil.
func (s Source) SetupPlanner(base *plan.Plan, past *session.History) *setup.Planner {
	return setup.NewPlanner(base, past, s.Machine.StateDir())
}

// ProposeSetup is [Source.Propose] for a setup, whose own score says what it opens.
func (s Source) ProposeSetup(chosen *setup.Setup) *Proposal {
	proposal := s.Propose(chosen.Plan.Clone())
	proposal.opened = &Opening{}
	return proposal
}
