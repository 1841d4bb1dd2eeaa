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
		Use:   "permtui [DIR] [-- CLAUDE FLAGS]",
		Short: "See why Claude Code does or does not ask for permission, and mend the cause",
		Long: "See why Claude Code does or does not ask for permission, and mend the cause.\n\n" +
			"With no command it opens the app. Files outside the repository are read only\n" +
			"once you agree, and nothing is written until you have seen the diff.",
		Example: "  permtui                      the app, for this project\n" +
			"  permtui setup                ask rarely, and keep secrets: compare the setups\n" +
			"  permtui demo                 the app, on a built-in troubled project\n" +
			"  permtui why 'npm test'       which rule decides this?\n" +
			"  permtui reach --host         what can Claude do without me?\n" +
			"  permtui check --host         findings, your own settings included\n" +
			"  permtui -- --permission-mode plan",
		Args:                       cobra.ArbitraryArgs,
		Version:                    r.version(),
		SilenceErrors:              true,
		SilenceUsage:               true,
		ValidArgsFunction:          completeFolders,
		RunE:                       r.openApp,
		SuggestionsMinimumDistance: 2,
	}
	flags := root.PersistentFlags()
	flags.BoolVar(&r.host, "host", false, "read your settings and conversations, this once")
	flags.BoolVar(&r.noHost, "no-host", false, "read nothing outside the repository")
	flags.StringVar(&r.release, "claude-version", "", "answer for this `release`, such as 2.1.358")
	flags.StringVar(&r.surface, "surface", "", "`terminal`, vscode or headless")
	flags.StringVar(&r.root, "root", "", "treat `DIR` as /")
	r.agentFlags = map[string]*string{}
	for _, other := range agent.All {
		r.agentFlags[other.ID()] = flags.String(
			other.ID()+"-flags",
			"",
			string("the `flags` that you start "+other.Name()+" with"),
		)
	}
	complete(root, "surface", "terminal", "vscode", "headless")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if command.Name() == "why" && len(command.Flags().Args()) > 0 {
			return fmt.Errorf("%w; put a command with its options in quotes: permtui why 'ls -la'", err)
		}
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(
		r.demoCommand(),
		r.setupCommand(),
		r.tryingPolicy(r.reportCommand()),
		r.tryingPolicy(r.checkCommand()),
		r.explainCommand(),
		r.forLaunch(r.tryingPolicy(r.whyCommand())),
		r.forLaunch(r.tryingPolicy(r.reachCommand())),
		r.protectCommand(),
		r.diffCommand(),
		r.fixCommand(),
		r.acceptCommand(),
		r.tidyCommand(),
		r.undoCommand(),
		r.forLaunch(r.historyCommand()),
		r.scanCommand(),
		r.agentsCommand(),
		r.hookCommand(),
		r.statusLineCommand(),
		r.consentCommand(),
	)
	return root
}

// tryingPolicy lets a command that only looks answer for a policy that is not installed.
func (r *run) tryingPolicy(command *cobra.Command) *cobra.Command {
	command.Flags().StringVar(&r.policy, "managed-settings", "", "answer as if `FILE` were the managed settings")
	return command
}

// atMost limits a command's arguments, and shows how to call it.
func atMost(most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) <= most {
			return nil
		}
		usage := strings.TrimSuffix(command.UseLine(), " [flags]")
		return fmt.Errorf("%q is one argument too many; the form is: %s", redact.Show(args[most]), usage)
	}
}

func complete(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func completeFolders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
