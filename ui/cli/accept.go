package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/project"
)

func (r *run) acceptCommand() *cobra.Command {
	var agreed confirmation
	var reason string
	command := &cobra.Command{
		Use:   "accept CHECK [PATH…]",
		Short: "Record that your team intends a finding, so that CI passes",
		Long: `Record in .claude/permtui.json that your team intends what a check has found,
so that permtui check no longer fails on it. Name files or folders to accept
only the findings in them. Anything that the check finds later still shows.

This hides a warning from everyone, so permtui asks you twice before it writes.`,
		Example: `  permtui accept repo-grant --reason 'our skills run the build'
  permtui accept repo-grant .claude/skills/release`,
		ValidArgsFunction: checkIDs,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a check, as in permtui accept repo-grant")
			}
			check, err := checks.Lookup(fixes.CheckID(args[0]))
			if err != nil {
				return err
			}
			source, err := r.source(nil)
			if err != nil {
				return err
			}
			proposal, err := r.propose(source, agreed, func(source project.Source) (*project.Proposal, error) {
				return source.ProposeAccepting(check, args[1:], reason)
			})
			if err != nil {
				return err
			}
			return r.confirmUndoable(proposal, agreed)
		},
	}
	command.Flags().StringVar(&reason, "reason", "", "save this `TEXT` to tell reviewers why")
	agreed.addFlags(command)
	return command
}
