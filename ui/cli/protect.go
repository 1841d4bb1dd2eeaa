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
	manner      manner
}

func (r *run) protectCommand() *cobra.Command {
	var wanted protection
	command := &cobra.Command{
		Use:   "protect FILE|ACTION…",
		Short: "Keep Claude from reading a file or doing something risky",
		Long: `Keep Claude from reading a file, or from doing something risky without asking.
permtui works out the smallest change that blocks every way it knows of. You see
the change before anything is written, and permtui undo takes it back.

` + aboutTargets,
		Example: `  permtui protect secrets
  permtui protect config/prod.yml
  permtui protect push-main 'Edit(infra/**)'`,
		ValidArgsFunction: completeTargets,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name what to protect, as in permtui protect secrets; permtui reach lists the targets")
			}
			wanted.targets = args
			return r.protect(&wanted)
		},
	}
	wanted.addModeFlag(command)
	wanted.agreed.addFlags(command)
	wanted.manner.addFlags(command)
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
			Team:             wanted.manner.team,
			Strict:           wanted.manner.strict,
			AllowsNeeded:     wanted.allowNeeded,
			Choices:          wanted.manner.choices(),
			InsistsOnChoices: true,
		}
		change := plan.New(resolution)
		outcome = request.Apply(change, source.LatestHistory(resolution))
		return source.Propose(change), nil
	})
	switch {
	case err != nil:
		return err
	case proposal.Step() == project.Impossible:
		return refused(proposal.Plan.Err)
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
		return refusal("a target is still open")
	case outcome.Leaves(reach.Unsure):
		return refusal("a target may still be open, as said above")
	}
	return nil
}

func protectionLines(outcome *protect.Outcome) []styled.Line {
	lines := view.Draw(
		report.Width,
		view.ProtectedTargets(outcome),
		view.ProtectionRemarks(outcome),
		offerList(outcome.Offers),
	)
	if outcome.Was.Stack.Consent.Conversations {
		return lines
	}
	return append(
		lines,
		styled.Faint.Wrap("Add --host to see what this would have done to your past calls.", report.Width)...)
}
