package cli

import (
	"github.com/spf13/cobra"

	"permtui/ui/report"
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
side. To ask about one command, use permtui why with --agent. That also takes
--codex-flags and --kimi-flags.`,
		Example: `  permtui agents --host
  permtui agents --host --codex-flags '--profile work'`,
	})
	return r.printing(command, textOrJSON, r.printProject(report.Style.Agents))
}
