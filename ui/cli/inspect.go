package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/ui/report"
	"permtui/ui/styled"
	"permtui/ui/view"
)

var textOrJSON = []report.Format{report.Text, report.JSON}

// onFolder gives a command a folder as its one optional argument.
func onFolder(command *cobra.Command) *cobra.Command {
	command.Args = atMost(1)
	command.ValidArgsFunction = completeFolders
	return command
}

// printProject is for a command that loads one project and prints it.
func (r *run) printProject(
	render func(report.Style, *view.Project) ([]byte, error),
) func(report.Style, []string) error {
	return func(style report.Style, args []string) error {
		p, err := r.load(args)
		if err != nil {
			return err
		}
		return r.emit(render(style, p))
	}
}

func (r *run) reportCommand() *cobra.Command {
	command := onFolder(&cobra.Command{
		Use:   "report [DIR]",
		Short: "Print your settings, starting modes, rules and problems",
		Long: `Print what the app's first screen shows: each settings file, the mode that
Claude Code starts in, the rules, and any problems. Secrets are masked, so that
you can share it.`,
		Example: `  permtui report --host
  permtui report --host --format markdown    For a bug report
  permtui report --host -o state.png         As a picture
  permtui report -- --permission-mode plan   As if claude had this flag`,
	})
	return r.printing(command, report.Shareable, r.printProject(report.Style.Project))
}

func (r *run) agentsCommand() *cobra.Command {
	command := onFolder(&cobra.Command{
		Use:   "agents [DIR]",
		Short: "Compare Claude Code with Codex and Kimi Code",
		Long: `Show how Claude Code, Codex and Kimi Code each start in this project, side by
side. To ask about one command, use permtui why with --agent.`,
		Example: `  permtui agents --host
  permtui agents --host --codex-flags '--profile work'`,
	})
	return r.printing(command, textOrJSON, r.printProject(report.Style.Agents))
}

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
	return r.printing(
		command,
		[]report.Format{report.Text, report.JSON, report.SARIF, report.GitHub},
		func(style report.Style, args []string) error {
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
		},
	)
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
			r.show(
				append(styled.Hang(styled.Key.Of(check.ID.Shown()+": "), styled.Strong.Of(check.Title), report.Width), nil)...)
			r.show(styled.Plain.Paragraphs(check.Paragraphs(), report.Width)...)
			if check.Fixes != nil {
				r.show(nil, styled.Faint.Of("Fixes: ").Add(styled.Plain, fixes.JoinIDs(check.Fixes)))
			}
			return nil
		},
	}
}
