package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"permtui/ui/app"
	"permtui/ui/report"
	"permtui/ui/styled"
)

func (r *run) interactive() bool {
	return isTerminal(r.Stdin) && isTerminal(r.Stdout) && r.Env("TERM") != "dumb"
}

func (r *run) openApp(command *cobra.Command, args []string) error {
	source, err := r.source(args[:min(len(args), 1)])
	if err != nil {
		return err
	}
	if len(args) > 0 && !source.Machine.IsDir(source.Request.Project) {
		return fmt.Errorf("%q is neither a command nor a folder\n%s", args[0], adviceFor(command, args[0]))
	}
	err = atMost(1)(command, args)
	if err != nil {
		return err
	}
	if r.interactive() {
		painter := styled.Colours()
		if r.Env("NO_COLOR") != "" {
			painter = styled.Monochrome()
		}
		return app.Run(source, app.Terminal{
			In:      r.Stdin,
			Out:     r.Stdout,
			Painter: painter,
			Version: r.version(),
			Dir:     r.Dir,
			Editor:  cmp.Or(r.Env("VISUAL"), r.Env("EDITOR")),
			NoHost:  r.noHost,
			IsDemo:  command.Name() == "demo",
		})
	}
	return r.printProject(report.Style.Project)(report.Style{Format: report.Text, Painter: r.painter()}, args)
}

// adviceFor says what to type instead of a word that is no command.
func adviceFor(root *cobra.Command, word string) string {
	switch word {
	case "init", "configure", "config", "wizard":
		return "permtui setup sets up Claude Code's permissions"
	case "audit", "security", "secrets":
		return "permtui reach shows what Claude can do without asking"
	case "doctor", "lint", "validate", "diagnose":
		return "permtui check lists what is wrong with the settings"
	case "status", "show", "list":
		return "permtui report prints your settings, starting modes and rules"
	case "allow", "add":
		return "to let a command run without asking, try permtui why 'npm test' --fix"
	case "deny", "block":
		return "to block a file or a command, try permtui protect .env"
	case "version":
		return "permtui --version prints the version"
	}
	if near := root.SuggestionsFor(word); len(near) > 0 && word != "" {
		return "did you mean " + near[0] + "?"
	}
	return "run permtui --help to see the commands"
}
