// Package cli is permtui's command line.
//
// Results go to standard output; questions, progress and errors to standard
// error. Exit 0 is success, 1 is a finding or a change that was not made, and 2
// is a wrong call or a failure of permtui's own.
package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"permtui/fixes/store"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/ui/ink"
	"permtui/ui/report"
	"permtui/ui/view"
)

// A Process is all that permtui takes from the operating system.
type Process struct {
	Args           []string
	Env            func(name string) string
	Dir            string
	OS             layers.OS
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

	host, noHost          bool
	root, release         string
	surface               string
	codexFlags, kimiFlags string

	format, output string
	keepNames      bool
	answers        *bufio.Reader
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
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(r.Stderr, "permtui:", redact.Printable(strings.TrimSuffix(line, "\n")))
	}
	if errors.As(err, new(refusal)) {
		return 1
	}
	return 2
}

func (r *run) version() string {
	if info, found := debug.ReadBuildInfo(); found && r.Version == "" {
		return info.Main.Version
	}
	return cmp.Or(r.Version, "(devel)")
}

func (r *run) commands() *cobra.Command {
	root := &cobra.Command{
		Use:   "permtui [DIR] [-- CLAUDE FLAGS]",
		Short: "See why Claude Code does or does not ask for permission, and mend the cause",
		Long: "See why Claude Code does or does not ask for permission, and mend the cause.\n\n" +
			"With no command it opens the app. Files outside the repository are read only\nonce you agree, and nothing is written until you have seen the diff.",
		Example: "  permtui                      the app, for this project\n" +
			"  permtui demo                 the app, on a built-in troubled project\n" +
			"  permtui why 'npm test'       which rule decides this?\n" +
			"  permtui check --host         findings, your own settings included\n" +
			"  permtui -- --permission-mode plan",
		Args: cobra.MaximumNArgs(1), Version: r.version(), SilenceErrors: true, SilenceUsage: true,
		ValidArgsFunction: completeFolders, RunE: r.openApp, SuggestionsMinimumDistance: 2,
	}
	flags := root.PersistentFlags()
	flags.BoolVar(&r.host, "host", false, "read your settings and conversations, this once")
	flags.BoolVar(&r.noHost, "no-host", false, "read nothing outside the repository")
	flags.StringVar(&r.release, "claude-version", "", "answer for this `release`, such as 2.1.358")
	flags.StringVar(&r.surface, "surface", "", "`terminal`, vscode or headless")
	flags.StringVar(&r.root, "root", "", "treat `DIR` as /")
	flags.StringVar(&r.codexFlags, "codex-flags", "", "the `flags` that you start Codex with")
	flags.StringVar(&r.kimiFlags, "kimi-flags", "", "the `flags` that you start Kimi Code with")
	complete(root, "surface", "terminal", "vscode", "headless")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(r.demoCommand(), r.reportCommand(), r.checkCommand(), r.explainCommand(), r.whyCommand(), r.fixCommand(), r.undoCommand(),
		r.historyCommand(), r.scanCommand(), r.agentsCommand(), r.hookCommand(), r.statusLineCommand(), r.consentCommand())
	return root
}

func complete(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func completeFolders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// source settles where to look. dirs holds the DIR argument, if there was one.
func (r *run) source(dirs []string) (source view.Source, err error) {
	if r.host && r.noHost {
		return source, errors.New("--host and --no-host contradict each other")
	}
	if source.Machine, err = layers.NewMachine(r.OS, r.root, r.Dir, r.Env); err != nil {
		return source, err
	}
	request := &source.Request
	request.Project = source.Machine.Path(cmp.Or(strings.Join(dirs, ""), r.Env("CLAUDE_PROJECT_DIR"), "."))
	request.CodexArgs, request.KimiArgs = strings.Fields(r.codexFlags), strings.Fields(r.kimiFlags)
	if request.Launch, err = layers.ParseLaunch(r.launch); err != nil {
		return source, err
	}
	if r.release != "" {
		if request.Release, err = layers.ParseRelease(r.release); err != nil {
			return source, fmt.Errorf("--claude-version: %w", err)
		}
	}
	if r.host {
		request.Consent = layers.FullConsent
	} else if !r.noHost {
		request.Consent = source.Machine.RememberedConsent(request.Project)
	}
	switch at := slices.IndexFunc(resolve.Surfaces[:], func(s resolve.Surface) bool { return s.ID() == r.surface }); {
	case at >= 0:
		source.Surface = resolve.Surfaces[at]
	case r.surface != "":
		return source, fmt.Errorf("--surface takes terminal, vscode or headless, not %q", r.surface)
	case request.Launch.Print:
		source.Surface = resolve.Headless
	}
	return source, nil
}

func (r *run) load(dirs []string) (*view.Project, error) {
	source, err := r.source(dirs)
	if err != nil {
		return nil, err
	}
	return source.Load()
}

func isTerminal[T any](stream T) bool {
	file, isFile := any(stream).(*os.File)
	return isFile && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

func (r *run) painter() *ink.Painter {
	if r.output == "" && isTerminal(r.Stdout) && r.Env("NO_COLOR") == "" && r.Env("TERM") != "dumb" {
		return ink.Colours()
	}
	return &ink.Painter{}
}

func (r *run) show(lines ...ink.Line) { fmt.Fprint(r.Stdout, r.painter().Paint(lines)) }

func (r *run) say(tone ink.Tone, text string) { r.show(tone.Wrap(text, report.Width)...) }

// printing gives a command the output flags, and runs render with the style that they choose.
func (r *run) printing(command *cobra.Command, formats []report.Format, render func(report.Style, []string) error) *cobra.Command {
	command.Flags().StringVar(&r.format, "format", "", "`"+report.Names(formats)+"`")
	command.Flags().StringVarP(&r.output, "output", "o", "", "write to `FILE`; its ending sets the format")
	command.Flags().BoolVar(&r.keepNames, "keep-names", false, "do not hide your user name")
	complete(command, "format", strings.Split(report.Names(formats), "|")...)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if at := slices.IndexFunc(formats, func(f report.Format) bool { return strings.HasSuffix(r.output, f.Extension()) }); at >= 0 {
			r.format = cmp.Or(r.format, string(formats[at]))
		}
		format, err := report.ParseFormat(cmp.Or(r.format, string(report.Text)), formats)
		if err != nil {
			return err
		}
		if format == report.PNG && r.output == "" && isTerminal(r.Stdout) {
			return errors.New("a PNG is not for the terminal; add -o report.png")
		}
		return render(report.Style{Format: format, Painter: r.painter(), KeepNames: r.keepNames}, args)
	}
	return command
}

// emit sends a printer's result where the flags say.
func (r *run) emit(data []byte, err error) error {
	if err != nil {
		return err
	}
	if r.output == "" || r.output == "-" {
		_, err = r.Stdout.Write(data)
		return err
	}
	if !filepath.IsAbs(r.output) {
		r.output = filepath.Join(r.Dir, r.output)
	}
	return store.Export(r.output, data)
}

// ask puts a question to the person at the terminal. With nobody there, the answer is empty.
func (r *run) ask(question string) string {
	if !isTerminal(r.Stdin) {
		return ""
	}
	if r.answers == nil {
		r.answers = bufio.NewReader(r.Stdin)
	}
	fmt.Fprint(r.Stderr, question+" ")
	answer, _ := r.answers.ReadString('\n') // the end of input is a no
	return strings.ToLower(strings.TrimSpace(answer))
}
