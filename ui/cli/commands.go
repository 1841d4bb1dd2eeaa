package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"permtui/layers/redact"
	"permtui/resolve/agent"
)

func (r *run) commands() *cobra.Command {
	root := &cobra.Command{
		Use:   "permtui [COMMAND | DIR] [flags] [-- CLAUDE CODE'S FLAGS]",
		Short: "See why Claude Code asks for permission, and fix the cause",
		Long: `permtui shows why Claude Code does or does not ask for permission, and fixes the
cause. With no command, it opens the app for the project that you are in.

It reads files outside the repository only if you agree, and it shows you every
change before it writes anything.`,
		Example: `  permtui                  Open the app
  permtui setup            Get fewer prompts, and keep your secrets safe
  permtui why 'npm test'   See whether this command asks, and why
  permtui check --host     Look for mistakes, in your own settings too`,
		Args:                       cobra.ArbitraryArgs,
		Version:                    r.version(),
		SilenceErrors:              true,
		SilenceUsage:               true,
		ValidArgsFunction:          completeFolders,
		RunE:                       r.openApp,
		SuggestionsMinimumDistance: 2,
	}
	r.addGlobalFlags(root)
	root.Flags().BoolP("version", "v", false, "print permtui's version")
	root.SetUsageFunc(printUsage)
	root.SetFlagErrorFunc(explainFlagError)
	addGroup(root, "Get started", r.setupCommand(), r.demoCommand())
	addGroup(root, "See what Claude can do, and why",
		r.forLaunch(r.tryingPolicy(r.whyCommand())),
		r.forLaunch(r.historyCommand()),
		r.forLaunch(r.tryingPolicy(r.reachCommand())),
		r.tryingPolicy(r.reportCommand()),
		r.scanCommand(),
		r.agentsCommand(),
	)
	addGroup(root, "Find and fix problems",
		r.tryingPolicy(r.checkCommand()),
		r.explainCommand(),
		r.fixCommand(),
		r.tidyCommand(),
		r.protectCommand(),
		r.undoCommand(),
	)
	addGroup(root, "Review changes with your team", r.diffCommand(), r.acceptCommand())
	addGroup(root, "For Claude Code to call", r.statusLineCommand(), r.hookCommand())
	const other = "Other commands"
	addGroup(root, other, r.consentCommand())
	root.SetHelpCommandGroupID(other)
	root.SetCompletionCommandGroupID(other)
	return root
}

func (r *run) addGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&r.host, "host", false, "also read your settings and conversations outside this repository, this once")
	flags.BoolVar(&r.noHost, "no-host", false, "read nothing outside this repository")
	flags.StringVar(&r.release, "claude-version", "", "answer for this `VERSION` of Claude Code, such as 2.1.358")
	flags.StringVar(&r.surface, "surface", "", "answer for Claude Code in this `PLACE`: terminal, vscode or headless")
	flags.StringVar(&r.root, "root", "", "treat `DIR` as /, to look at a copy of another machine's files")
	complete(root, "surface", "terminal", "vscode", "headless")
	hideFor(root, "host", "demo", "explain", "diff", "hook", "consent", "help", "completion")
	showOnlyFor(root, "no-host", "permtui", "report", "check", "why", "reach", "agents", "scan")
	showOnlyFor(root, "claude-version", "permtui", "report", "check", "diff")
	showOnlyFor(root, "surface", "permtui", "report", "why", "reach")
	showOnlyFor(root, "root", "permtui")
	r.agentFlags = map[string]*string{}
	for _, other := range agent.All {
		name := other.ID() + "-flags"
		r.agentFlags[other.ID()] = flags.String(name, "", "answer for "+string(other.Name())+" started with these `FLAGS`")
		showOnlyFor(root, name, "agents")
	}
}

// tryingPolicy lets a command that only looks answer for a policy that is not installed.
func (r *run) tryingPolicy(command *cobra.Command) *cobra.Command {
	command.Flags().StringVar(&r.policy, "managed-settings", "", "try out `FILE` as the managed settings")
	return command
}

// atMost limits a command's arguments, and shows how to call it.
func atMost(most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) <= most {
			return nil
		}
		usage := strings.Replace(command.UseLine(), " [flags]", "", 1)
		return fmt.Errorf("%q is one argument too many\nthe usage is %s", redact.Show(args[most]), usage)
	}
}

func complete(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func completeFolders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
