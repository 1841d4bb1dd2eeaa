package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/ink"
	"permtui/ui/report"
)

func (r *run) undoCommand() *cobra.Command {
	agreed, list := confirmation{loosening: true}, false // going back to how things were needs no second confirmation
	command := &cobra.Command{
		Use: "undo", Short: "Take back this project's last fix, after showing the diff", Example: "  permtui undo\n  permtui undo --list", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return r.undo(agreed, list) },
	}
	command.Flags().BoolVar(&agreed.yes, "yes", false, "write without asking")
	command.Flags().BoolVar(&list, "list", false, "list what can be undone, newest first")
	return command
}

func (r *run) undo(agreed confirmation, list bool) error {
	source, resolution, err := r.forWriting(!list)
	if err != nil {
		return err
	}
	own, err := source.Store()
	if err != nil {
		return err
	}
	runs, err := own.Runs()
	switch {
	case err != nil:
		return err
	case len(runs) == 0 && list:
		r.say(ink.Plain, "There is nothing to undo in this project.")
		return nil
	case len(runs) == 0:
		return refusal("there is nothing to undo in this project")
	case list:
		for _, run := range runs {
			r.show(ink.Hang(ink.Faint.Of(run.Time.Local().Format("2006-01-02 15:04  ")),
				ink.Plain.Of(fmt.Sprintf("%s (%s)", redact.Show(run.Title), fixes.Count(len(run.Files), "file"))), report.Width)...)
		}
		return nil
	}
	plan, err := source.UndoPlan(own, runs[0])
	if err == nil && errors.Is(plan.Err, fixes.ErrNeedsConsent) {
		if _, err = r.askConsent(&source, resolution.Stack, layers.Consent{Settings: true}); err != nil {
			return err
		}
		plan, err = source.UndoPlan(own, runs[0])
	}
	switch {
	case err != nil:
		return err
	case plan.Err != nil:
		return refused(plan.Err)
	}
	return r.confirm(source, plan, agreed)
}
