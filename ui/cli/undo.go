package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/ui/report"
	"permtui/ui/styled"
)

func (r *run) undoCommand() *cobra.Command {
	var agreed confirmation
	var list bool
	command := &cobra.Command{
		Use:     "undo",
		Short:   "Take back this project's last fix, after showing the diff",
		Example: "  permtui undo\n  permtui undo --list",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			source, err := r.source(nil)
			switch {
			case err != nil:
				return err
			case list:
				return r.listRuns(source)
			}
			return r.undo(source, agreed)
		},
	}
	command.Flags().BoolVar(&agreed.yes, "yes", false, "write without asking")
	command.Flags().BoolVar(&list, "list", false, "list what can be undone, newest first")
	return command
}

func (r *run) listRuns(source project.Source) error {
	runs, err := source.Runs()
	if err == nil && len(runs) == 0 {
		r.say(styled.Plain, "There is nothing to undo in this project.")
	}
	for _, run := range runs {
		when := styled.Faint.Of(run.Time.Local().Format("2006-01-02 15:04  "))
		what := styled.Plain.Of(redact.Show(run.Title) + " (" + phrase.Count(len(run.Files), "file") + ")")
		r.show(styled.Hang(when, what, report.Width)...)
	}
	return err
}

func (r *run) undo(source project.Source, agreed confirmation) error {
	proposal, err := r.propose(source, agreed, project.Source.ProposeUndo)
	switch {
	case errors.Is(err, project.ErrNothingToUndo):
		return refused(err)
	case err != nil:
		return err
	case proposal.Step() == project.Impossible:
		return refused(proposal.Plan.Err)
	}
	agreed.loosening = agreed.yes // it only brings back what the user had
	return r.confirm(proposal, agreed)
}
