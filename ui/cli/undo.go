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
	var list, skip bool
	command := &cobra.Command{
		Use:   "undo",
		Short: "Take back permtui's last change to this project",
		Long: `Take back the last change that permtui made in this project. You see the diff
before anything is written. Whatever has been added since then, such as a new
approval, is kept. Run it again to take back the change before that one.`,
		Example: `  permtui undo          Take back the last change
  permtui undo --list   See what can be taken back`,
		Args: atMost(0),
		RunE: func(*cobra.Command, []string) error {
			source, err := r.source(nil)
			switch {
			case err != nil:
				return err
			case list && skip:
				return errors.New("use either --list or --skip, not both")
			case list:
				return r.listRuns(source)
			case skip:
				return r.skipRun(source)
			}
			return r.undo(source, agreed)
		},
	}
	command.Flags().BoolVar(&agreed.yes, "yes", false, "undo the change without asking you first")
	command.Flags().BoolVar(&list, "list", false, "list what can be undone, newest first")
	command.Flags().BoolVar(&skip, "skip", false, "keep the last change, so that the one before it can be undone")
	return command
}

func (r *run) listRuns(source project.Source) error {
	runs, err := source.Runs()
	if err == nil && len(runs) == 0 {
		r.say(styled.Plain, "There is nothing to undo in this project.")
	}
	for _, run := range runs {
		when := styled.Faint.Of(redact.Show(run.Time.Local().Format("2006-01-02 15:04  ")))
		what := styled.Plain.Of(run.Shown() + " (" + phrase.Count(len(run.Files), "file") + ")")
		r.show(styled.Hang(when, what, report.Width)...)
	}
	return err
}

func (r *run) skipRun(source project.Source) error {
	run, err := source.SkipUndo()
	if err != nil {
		return refused(err)
	}
	r.say(styled.Plain, "This change stays, and can no longer be undone: "+run.Shown())
	return nil
}

func (r *run) undo(source project.Source, agreed confirmation) error {
	proposal, err := r.propose(source, agreed, project.Source.ProposeUndo)
	switch {
	case errors.Is(err, project.ErrNothingToUndo):
		return refused(err)
	case err != nil:
		return err
	}
	agreed.loosening = agreed.yes // it only brings back what the user had
	err = r.confirm(proposal, agreed)
	if err == nil && len(proposal.Plan.Conflicts) > 0 {
		return refusal("part of the change was not undone, as explained above")
	}
	return err
}
