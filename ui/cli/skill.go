package cli

import (
	"cmp"
	"errors"

	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/fixes/setup"
	"permtui/ui/report"
	"permtui/ui/styled"
)

func (r *run) installSkill(source project.Source, wanted *setupCall) error {
	if flags := wanted.shared; flags.team || flags.strict || len(flags.choices()) > 0 {
		return errors.New("setup skill installs a personal skill, so it takes none of --team, --strict, --with and --without")
	}
	results := r.makeRoomForJSON(wanted)
	proposal, err := r.propose(source, wanted.agreed, func(source project.Source) (*project.Proposal, error) {
		resolution, err := source.Resolve()
		if err != nil {
			return nil, err
		}
		return source.Propose(plan.New(resolution).Do(setup.SkillTitle, setup.InstallSkill)), nil
	})
	switch {
	case err != nil:
		return err
	case proposal.Step() == project.NothingToChange:
		r.say(styled.Plain, "The skill is already installed and up to date.")
	default:
		err = r.confirmUndoable(proposal, wanted.agreed)
	}
	r.Stdout = results
	if outcome := r.outcomeOf(proposal, err); wanted.isJSON && outcome != nil {
		return cmp.Or(r.emit(report.SkillJSON(proposal.Plan, *outcome)), err)
	}
	return err
}
