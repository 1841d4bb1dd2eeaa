package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/ui/report"
	"permtui/ui/styled"
)

func (r *run) checkCommand() *cobra.Command {
	command := onFolder(&cobra.Command{
		Use:   "check [DIR]",
		Short: "Look for mistakes and risks in the settings",
		Long: `Look for mistakes and risks in Claude Code's settings, such as a file that it
ignores or a deny rule that matches nothing. It changes nothing: permtui fix
does that. It exits with 1 if it finds an error or a warning.`,
		Example: `  permtui check                   Check the repository's settings
  permtui check --host            Check your own settings too
  permtui check --format github   Annotate a pull request, in GitHub Actions`,
	})
	failOn := command.Flags().String("fail-on", "warning", "exit with 1 at this `LEVEL` or worse: error, warning or note")
	complete(command, "fail-on", "error", "warning", "note")
	formats := []report.Format{report.Text, report.JSON, report.SARIF, report.GitHub}
	return r.printing(command, formats, func(style report.Style, args []string) error {
		least, known := fixes.ParseSeverity(*failOn)
		if !known {
			return fmt.Errorf("--fail-on takes error, warning or note, not %q", *failOn)
		}
		p, err := r.load(args)
		if err != nil {
			return err
		}
		err = r.emit(style.Findings(p))
		if err == nil && len(p.Findings) > 0 && p.Findings[0].Severity.AtLeast(least) {
			return refusal("")
		}
		return err
	})
}

func checkIDs(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
	for _, check := range checks.All() {
		ids = append(ids, cobra.CompletionWithDesc(string(check.ID), string(check.Title)))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func (r *run) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CHECK]",
		Short: "Explain one of the checks, or list them all",
		Long: `Explain what a check looks for, why that matters and how to fix it. permtui
check prints the name of the check beside each problem.`,
		Example: `  permtui explain                List the checks
  permtui explain ignored-mode   Explain one`,
		Args:              atMost(1),
		ValidArgsFunction: checkIDs,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				for _, check := range checks.All() {
					r.show(styled.Hang(styled.Key.Of(check.ID.Shown()).Fit(22), styled.Plain.Of(check.Title), report.Width)...)
				}
				return nil
			}
			check, err := checks.Lookup(fixes.CheckID(args[0]))
			if err != nil {
				return err
			}
			r.show(styled.Hang(styled.Key.Of(check.ID.Shown()+": "), styled.Strong.Of(check.Title), report.Width)...)
			r.show(nil)
			r.show(styled.Plain.Paragraphs(check.Paragraphs(), report.Width)...)
			if check.Fixes != nil {
				r.show(nil, styled.Faint.Of("Fixes: ").Add(styled.Plain, fixes.JoinIDs(check.Fixes)))
			}
			return nil
		},
	}
}
