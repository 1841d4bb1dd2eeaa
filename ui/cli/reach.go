package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/ui/report"
)

const aboutTargets = "A target is written like a rule; a bare path means reading it. These have names:\n"

func completeTargets(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return reach.Names, cobra.ShellCompDirectiveDefault
}

func targetNames() string {
	half := len(reach.Names)/2 + 1
	return "  " + strings.Join(reach.Names[:half], ", ") + ",\n  " + strings.Join(reach.Names[half:], ", ")
}

func (r *run) reachCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reach [TARGET…]",
		Short: "Show what Claude can do without you, and by which route",
		Long:  "Show what Claude can do without you, and by which route.\n\n" + aboutTargets + targetNames(),
		Example: "  permtui reach --host                    the usual targets\n" +
			"  permtui reach .env 'Bash(git push *)'\n" +
			"  permtui reach 'Edit(infra/**)' --mode acceptEdits",
		ValidArgsFunction: completeTargets,
	}
	var q question
	q.addModeFlag(command)
	return r.printing(command, report.Shareable, func(style report.Style, args []string) error {
		source, err := r.source(nil)
		if err != nil {
			return err
		}
		resolution, err := source.Resolve()
		if err != nil {
			return err
		}
		in, err := q.situation(source, resolution)
		if err != nil {
			return err
		}
		found, err := reachOf(resolution, in, args)
		if err != nil {
			return err
		}
		return r.emit(style.Reach(found))
	})
}

// reachOf answers for the typed targets, or with none for the usual ones.
func reachOf(resolution *resolve.Resolution, in resolve.Situation, typed []string) (report.Reach, error) {
	found := report.Reach{Prober: reach.NewProber(resolution, in), IsSummary: len(typed) == 0}
	targets, err := parseTargets(resolution, typed)
	if found.IsSummary {
		secrets := reach.FindSecrets(resolution, reach.Thorough)
		targets, found.IsCutShort = reach.Usual(resolution, secrets), secrets.IsCutShort
	}
	found.IsCutShort = found.IsCutShort || slices.ContainsFunc(targets, func(target *reach.Target) bool {
		return target.Files != nil && target.Files.IsCutShort
	})
	found.Answers = found.Prober.AskAll(targets)
	return found, err
}

func parseTargets(resolution *resolve.Resolution, typed []string) (targets []*reach.Target, err error) {
	for _, text := range typed {
		parsed, err := reach.Parse(resolution, text)
		if err != nil {
			return nil, err
		}
		targets = append(targets, parsed...)
	}
	return targets, nil
}
