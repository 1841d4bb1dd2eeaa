package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/report"
)

// The help lists the commands in the order that a newcomer needs them.
func init() { cobra.EnableCommandSorting = false }

// addGroup adds the commands for one of the user's jobs, which the help lists under a title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// showOnlyFor keeps a flag out of the help of all but some commands. It still works with the others.
func showOnlyFor(root *cobra.Command, flag string, commands ...string) {
	root.PersistentFlags().Lookup(flag).Annotations = map[string][]string{shownFor: commands}
}

// hideFor keeps a flag out of the help of some commands.
func hideFor(root *cobra.Command, flag string, commands ...string) {
	root.PersistentFlags().Lookup(flag).Annotations = map[string][]string{hiddenFor: commands}
}

const shownFor, hiddenFor = "shown for", "hidden for"

// printUsage prints the part of the help that follows a command's description.
func printUsage(command *cobra.Command) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage:\n  %s\n", command.UseLine())
	if command.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", command.Example)
	}
	title := ""
	for i, each := range command.Commands() {
		if i == 0 || each.GroupID != title {
			title = each.GroupID
			fmt.Fprintf(&text, "\n%s:\n", cmp.Or(title, "Commands"))
		}
		fmt.Fprintf(&text, "  %-12s %s\n", each.Name(), each.Short)
	}
	fmt.Fprintf(&text, "\nFlags:\n%s", flagsToShow(command).FlagUsagesWrapped(report.Width))
	if !command.HasParent() {
		text.WriteString("\nRun permtui COMMAND --help to read more about a command and its flags.\n")
	}
	_, err := fmt.Fprint(command.OutOrStderr(), text.String())
	return err
}

func flagsToShow(command *cobra.Command) *pflag.FlagSet {
	shown := pflag.NewFlagSet("", pflag.ContinueOnError)
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		commands, isLimited := flag.Annotations[shownFor]
		isHidden := flag.Name == "help" || slices.Contains(flag.Annotations[hiddenFor], command.Name())
		if !isHidden && (!isLimited || slices.Contains(commands, command.Name())) {
			shown.AddFlag(flag)
		}
	})
	return shown
}

// explainFlagError puts the library's complaint about a flag into plain words, and says what to do.
func explainFlagError(command *cobra.Command, err error) error {
	if unknown, isUnknown := errors.AsType[*pflag.NotExistError](err); isUnknown {
		name := "--" + unknown.GetSpecifiedName()
		if unknown.GetSpecifiedShortnames() != "" {
			name = name[1:]
		}
		if layers.IsLaunchFlag(name) && strings.HasPrefix(name, "--") {
			return fmt.Errorf("%s is one of Claude Code's flags, which go at the end, after --\n"+
				"for example, permtui report -- --permission-mode plan", name)
		}
		err = fmt.Errorf("there is no flag %s here", redact.Show(name))
	}
	if empty, isEmpty := errors.AsType[*pflag.ValueRequiredError](err); isEmpty {
		err = fmt.Errorf("--%s needs a value after it", empty.GetFlag().Name)
	}
	if wrong, isWrong := errors.AsType[*pflag.InvalidValueError](err); isWrong {
		err = fmt.Errorf("--%s cannot be set to %q", wrong.GetFlag().Name, redact.Show(wrong.GetValue()))
	}
	if command.Name() == "why" && len(command.Flags().Args()) > 0 {
		return fmt.Errorf("%w\nput a command that has options in quotes, as in permtui why 'ls -la'", err)
	}
	return fmt.Errorf("%w\nrun %s --help to see the flags", err, command.CommandPath())
}
