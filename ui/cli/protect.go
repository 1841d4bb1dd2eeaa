package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/fixes/protect"
	"permtui/resolve/reach"
	"permtui/ui/report"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A protection is what the flags and arguments of protect say.
type protection struct {
	question
	targets     []string
	allowNeeded bool
	shared      sharedFlags
}

func (r *run) protectCommand() *cobra.Command {
	var wanted protection
	command := &cobra.Command{
		Use:   "protect FILE|ACTION…",
		Short: "Keep Claude from reading a file or doing something risky",
		Long: `Keep Claude from reading a file, or from doing something risky without asking.
permtui works out the smallest change that blocks every way it can find. You see
the change before anything is written, and permtui undo takes it back.

` + aboutTargets,
		Example: `  permtui protect secrets
  permtui protect config/prod.yml
  permtui protect push-main 'Edit(infra/**)'`,
		ValidArgsFunction: completeTargets,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name what to protect, as in permtui protect secrets\n" +
					"run permtui reach to see what Claude can do")
			}
			wanted.targets = args
			return r.protect(&wanted)
		},
	}
	wanted.addModeFlag(command)
	wanted.agreed.addFlags(command)
	wanted.shared.addFlags(command)
	command.Flags().BoolVar(&wanted.allowNeeded, "allow-needed", false,
		"let the sandbox use the domains and folders that your past work needed")
	return command
}

func (r *run) protect(wanted *protection) error {
	source, err := r.source(nil)
	if err != nil {
		return err
	}
	var outcome *protect.Outcome
	proposal, err := r.propose(source, wanted.agreed, func(source project.Source) (*project.Proposal, error) {
		resolution, in, err := wanted.resolve(source)
		if err != nil {
			return nil, err
		}
		targets, err := project.ParseTargets(resolution, wanted.targets)
		if err != nil {
			return nil, err
		}
		request := protect.Request{
			Targets:          targets,
			In:               in,
			Team:             wanted.shared.team,
			Strict:           wanted.shared.strict,
			AllowsNeeded:     wanted.allowNeeded,
			Choices:          wanted.shared.choices(),
			InsistsOnChoices: true,
		}
		change := plan.New(resolution)
		outcome = request.Apply(change, source.LatestHistory(resolution))
		return source.Propose(change), nil
	})
	if err != nil {
		return err
	}
	r.show(append(protectionLines(outcome), nil)...)
	if proposal.Step() == project.NeedsConfirmation {
		err = r.confirmUndoable(proposal, wanted.agreed)
	} else {
		r.say(styled.Plain, "There is nothing to change.")
	}
	switch {
	case err != nil || wanted.agreed.dryRun:
		return err
	case outcome.Leaves(reach.Open):
		return refusal("Claude can still do some of this without asking, as shown above")
	case outcome.Leaves(reach.Unsure):
		return refusal("Claude may still be able to do some of this without asking, as shown above")
	}
	return nil
}

func protectionLines(outcome *protect.Outcome) []styled.Line {
	offers := offerList(outcome.Offers)
	blocks := []view.Block{view.ProtectedTargets(outcome), view.ProtectionRemarks(outcome), offersHeading(offers), offers}
	if !outcome.Was.Stack.Consent.Conversations {
		const hint = "Add --host to see what this would have done to your past calls."
		blocks = append(blocks, view.Prose{styled.Faint.Of(hint)})
	}
	return view.Draw(report.Width, blocks...)
}
