package project

import (
	"errors"
	"fmt"
	"slices"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/host"
)

// ProposeAccepting proposes to list a check's present findings as intended by the team. With paths, it takes only those
// in these files and folders.
func (s Source) ProposeAccepting(check *fixes.Check, paths []string, reason string) (*Proposal, error) {
	r, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	stack := r.Stack
	if stack.Trust == layers.Untrusted {
		return nil, errors.New("accepted findings count only in a folder that you have trusted in Claude Code")
	}
	var subjects []expectation.Subject
	for _, finding := range fixes.Find(r, check) {
		subjects = append(subjects, finding.Subjects(stack)...)
	}
	subjects = slices.DeleteFunc(subjects, func(subject expectation.Subject) bool {
		return len(paths) > 0 && !slices.ContainsFunc(paths, func(p string) bool {
			return host.Within(stack.Absolute(stack.Project, subject.File), stack.Absolute(stack.Project, p))
		})
	})
	if len(subjects) == 0 {
		return nil, fmt.Errorf("%s has no finding left to accept in the team's files\n"+
			"run permtui check to see the findings", check.ID)
	}
	accept := func(p *plan.Plan) { p.Accept(subjects, reason) }
	return s.Propose(plan.New(r).Do("Accept the findings of "+check.ID.Shown(), accept)), nil
}
