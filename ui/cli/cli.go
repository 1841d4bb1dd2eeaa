// Package cli is permtui's command line.
//
// Results go to standard output; questions, progress and errors to standard
// error. Exit 0 is success, 1 is a finding or a change that was not made, and 2
// is a wrong call or a failure of permtui's own.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/fixes/project"
	"permtui/fixes/store"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve/agent"
)

// A Process is all that permtui takes from the operating system.
type Process struct {
	Args           []string
	Env            func(name string) string
	Environ        func() []string
	IsRoot         bool
	Dir            string
	OS             host.OS
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A refusal ends a command with exit 1. An empty one has been explained already.
type refusal string

func (r refusal) Error() string { return string(r) }

// refused makes a refusal of an error, unless permtui's own folder is at fault.
func refused(err error) error {
	if errors.As(err, new(*store.OwnFolderError)) {
		return err
	}
	return refusal(err.Error())
}

// A run is one call of permtui.
type run struct {
	Process
	launch []string // what follows --

	host, noHost  bool
	root, release string
	surface       string
	policy        string
	site          string // the value of --launch
	allProjects   bool
	agentFlags    map[string]*string // by the agent's ID

	format, output string
	keepNames      bool
	typed          <-chan string // the lines from the terminal
}

// Run carries out the command line and returns the exit code.
func Run(process Process) int {
	r := &run{Process: process}
	own := process.Args
	if at := slices.Index(own, "--"); at >= 0 {
		own, r.launch = own[:at], own[at+1:]
	}
	root := r.commands()
	root.SetArgs(append([]string{}, own...)) // nil would make cobra read os.Args
	root.SetIn(r.Stdin)
	root.SetOut(r.Stdout)
	root.SetErr(r.Stderr)
	err := root.Execute()
	if err == nil {
		return 0
	}
	if needsPerson, isRefused := errors.AsType[*project.NeedsPersonError](err); isRefused {
		r.handOver(needsPerson)
		return 1
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(r.Stderr, "permtui:", redact.Printable(strings.TrimSuffix(line, "\n")))
	}
	if errors.As(err, new(refusal)) {
		return 1
	}
	return 2
}

// version is that of a release, or else the commit that the program was built from.
func (r *run) version() string {
	const shortID = 7
	if r.Version != "" {
		return r.Version
	}
	r.Version = "(devel)"
	if info, found := debug.ReadBuildInfo(); found {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" && len(setting.Value) >= shortID {
				r.Version = "devel-" + setting.Value[:shortID]
			}
		}
	}
	return r.Version
}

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
	showOnlyFor(root, "no-host", "permtui", "report", "check", "why", "reach", "agents", "scan")
	showOnlyFor(root, "claude-version", "permtui", "report", "check", "diff")
	showOnlyFor(root, "surface", "permtui", "report", "why", "reach")
	showOnlyFor(root, "root", "permtui")
	r.agentFlags = map[string]*string{}
	for _, other := range agent.All {
		name := other.ID() + "-flags"
		r.agentFlags[other.ID()] = flags.String(name, "", "answer for "+string(other.Name())+" started with these `FLAGS`")
		showOnlyFor(root, name, "agents", "why")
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
