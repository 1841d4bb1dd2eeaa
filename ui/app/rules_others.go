package app

import (
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/ui/styled"
	"permtui/ui/view"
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

func (r *otherRule) row(m *Model) view.RuleRow {
	row := view.RuleRow{Text: r.Shown(), Tag: view.StatusTag(r.Status), Mark: " "}
	if finding, _ := m.project.NoteAt(r.Place); finding != nil {
		row.Tag = view.ToneOf(finding.Severity).Of(finding.Tag)
	}
	return row
}

func (r *otherRule) detail(m *Model, width int) []styled.Line {
	state := "A rule of " + r.of.Agent.Name() + "'s: " + r.Status.String() + ". Risk: " + r.Risk().String() + "."
	if r.Status == resolve.Lost {
		state += " A mistake drops it; the Findings screen names that."
	}
	lines := styled.Plain.Wrap(state, width)
	if finding, item := m.project.NoteAt(r.Place); finding != nil {
		tag := view.ToneOf(finding.Severity).Of(finding.Tag + "  ")
		lines = append(lines, styled.Hang(tag, styled.Plain.Of(finding.Message+" Here: "+item.Why), width)...)
	}
	return append(lines, keyLine("e", "Open its file; permtui only reads it", width)...)
}
