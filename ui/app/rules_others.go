package app

import (
	"permtui/resolve/agent"
)

// An otherRule is a rule of another agent's. Those follow Claude Code's on the Rules screen, and are only read.
type otherRule struct {
	*agent.Rule
	of *agent.Resolved
}

func (s *rulesScreen) findOthers(m *Model) (others []otherRule) {
	for _, other := range m.project.OtherAgents() {
		for _, r := range other.Rules {
			if s.matches(r.Shown()) || s.matches(other.Agent.Name()) {
				others = append(others, otherRule{r, other})
			}
		}
	}
	return others
}

// otherAt is nil for a row of Claude Code's.
func (s *rulesScreen) otherAt(row int) *otherRule {
	if at := row - len(s.shown); at >= 0 && at < len(s.others) {
		return &s.others[at]
	}
	return nil
}
