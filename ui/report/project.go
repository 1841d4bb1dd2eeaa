package report

import (
	"permtui/fixes/project"
	"permtui/resolve/advise"
	"permtui/resolve/reach"
	"permtui/ui/view"
)

// Project prints the whole report.
func (s Style) Project(p *view.Project) ([]byte, error) {
	exposure := p.Exposure(reach.Thorough)
	if s.Format == JSON {
		return indented(projectJSON(p, exposure))
	}
	return s.print(p.Stack, p.Report(exposure))
}

// Answer prints the answer about one call. As JSON it is one line.
func (s Style) Answer(a *project.Answer) ([]byte, error) {
	if s.Format == JSON {
		return oneLine(answerJSON(a))
	}
	return s.print(a.Stack, view.AnswerDocument(a))
}

// AgentAnswer prints what another agent does with a call.
func (s Style) AgentAnswer(a *project.AgentAnswer) ([]byte, error) {
	if s.Format == JSON {
		return oneLine(agentAnswerJSON(a))
	}
	return s.print(a.Project, view.AgentAnswerDocument(a))
}

// Reach prints the answers for some targets. As JSON each is one line.
func (s Style) Reach(r *project.Reach) ([]byte, error) {
	if s.Format == JSON {
		return reachLinesJSON(r)
	}
	return s.print(r.Prober.Stack, view.ReachDocument(r))
}

// Findings prints the findings alone.
func (s Style) Findings(p *view.Project) ([]byte, error) {
	switch s.Format {
	case JSON:
		return indented(checkJSON{
			Schema:      schema,
			Provisional: p.Provisional(),
			Findings:    findingsJSON(p, p.Findings),
			Accepted:    findingsJSON(p, p.Accepted),
			Caveats:     advise.ReleaseCaveats(p.Stack),
		})
	case SARIF:
		return oneLine(sarifOf(p, s.hider(p.Stack.UserNames), s.Version))
	case GitHub:
		return annotations(p, s.hider(p.Stack.UserNames)), nil
	}
	return s.lines(p.Stack, view.Draw(Width, p.Check(p.Exposure(reach.Quick))...)), nil
}
