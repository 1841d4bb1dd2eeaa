package cli

import (
	"github.com/spf13/cobra"

	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/fixes/tidy"
	"permtui/layers/host"
	"permtui/resolve"
	"permtui/ui/report"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func (r *run) tidyCommand() *cobra.Command {
	var agreed confirmation
	command := &cobra.Command{
		Use:   "tidy [DIR]",
		Short: "Rebuild your allow rules from what you really use",
		Long: `Remove the one-off approvals that have piled up, and add narrow rules for the
commands that Claude runs again and again. Deny rules, ask rules and the team's
shared settings stay as they are.

You see the change before anything is written, and permtui undo takes it back.
To choose rule by rule, run permtui and press T.`,
		Example: `  permtui tidy --host          Tidy this project, using your past conversations
  permtui tidy ~/code --host   Move rules that projects share to your settings`,
		Args:              atMost(1),
		ValidArgsFunction: completeFolders,
	}
	agreed.addFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error { return r.tidy(args, agreed) }
	return r.acrossProjects(command)
}

func (r *run) tidy(args []string, agreed confirmation) error {
	source, err := r.sourceWith(args, host.Consent{Settings: true})
	if err != nil {
		return err
	}
	isOfMany := r.wantsMany(source)
	var tidying *project.Tidying
	proposal, err := r.propose(source, agreed, func(source project.Source) (*project.Proposal, error) {
		resolution, err := source.Resolve()
		if err != nil {
			return nil, err
		}
		list, err := r.draftList(source, resolution, isOfMany)
		if err != nil {
			return nil, err
		}
		tidying = project.PlanTidying(plan.New(resolution), list)
		return source.ProposeTidying(tidying, view.TidyLead(tidying)), nil
	})
	if err != nil {
		return err
	}
	if lines := view.TidyLines(tidying, report.Width); lines != nil {
		r.show(append(lines, nil)...)
	}
	if isOfMany {
		r.say(styled.Faint, view.SharedBasis)
	} else {
		r.say(styled.Faint, view.TidyBasis(tidying))
	}
	if proposal.Step() == project.NothingToChange {
		r.say(styled.Plain, "There is nothing to tidy.")
		return nil
	}
	r.show(nil)
	return r.confirmUndoable(proposal, agreed)
}

func (r *run) draftList(source project.Source, resolution *resolve.Resolution, isOfMany bool) (*tidy.List, error) {
	if !isOfMany {
		return tidy.Draft(resolution, r.pastCalls(source, resolution)), nil
	}
	scan, stop := r.scanning(source)
	defer stop()
	own, err := project.Each(scan, tidy.OwnRules)
	return tidy.DraftShared(resolution, own), err
}
