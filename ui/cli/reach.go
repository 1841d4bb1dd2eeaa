package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"permtui/fixes/project"
	"permtui/resolve/reach"
	"permtui/ui/report"
)

const aboutTargets = `FILE is one that Claude could read, such as .env. ACTION is written like a rule,
such as 'Edit(infra/**)', or is one of these names:

  secrets         Read your secret files
  any-code        Run any code
  write-outside   Write to files outside the project
  own-settings    Change its own permission settings
  send-data       Send data over the network
  push            Push to a git remote
  push-main       Push to the main branch
  destroy-data    Delete files or discard your work
  publish         Publish a package, or deploy`

func completeTargets(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return reach.Names, cobra.ShellCompDirectiveDefault
}

func (r *run) reachCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reach [FILE|ACTION…]",
		Short: "Show the risky things that Claude can do without asking",
		Long: `Show whether Claude can read your secrets, push or do other risky things without
asking, and which rule or mode lets it. With no argument, it covers all the
names below. Use permtui protect to stop any of them.

` + aboutTargets,
		Example: `  permtui reach --host
  permtui reach .env push-main
  permtui reach 'Edit(infra/**)' --mode acceptEdits`,
		ValidArgsFunction: completeTargets,
	}
	var q question
	q.addModeFlag(command)
	command.Flags().BoolVar(&q.runHooks, "run-hooks", false, "really run your hooks, and count their answers")
	return r.printing(command, report.Shareable, func(style report.Style, args []string) error {
		source, err := r.source(nil)
		if err != nil {
			return err
		}
		resolution, in, err := q.resolve(source)
		if err != nil {
			return err
		}
		targets, err := project.ParseTargets(resolution, args)
		if err != nil {
			return err
		}
		found, err := q.reach(source, reach.NewProber(resolution, in), targets)
		if err != nil {
			return err
		}
		source.AddLatestHistory(found)
		return r.emit(style.Reach(found))
	})
}

// hooksTimeLimit is for all the calls of one reach together.
const hooksTimeLimit = 2 * time.Minute

// reach answers for some targets, or for the usual ones. An interrupt ends the hooks too.
func (q *question) reach(source project.Source, prober *reach.Prober, targets []*reach.Target) (*project.Reach, error) {
	answer := func(prober *reach.Prober) *project.Reach {
		if targets == nil {
			return project.UsualReach(prober)
		}
		return project.ReachOf(prober, targets)
	}
	if !q.runHooks {
		return answer(prober), nil
	}
	ctx, stopListening := untilInterrupted()
	defer stopListening()
	limited, cancel := context.WithTimeout(ctx, hooksTimeLimit)
	defer cancel()
	found := answer(prober.RunningHooks(source.HookRunner(limited)))
	switch {
	case ctx.Err() != nil:
		return nil, errInterruptedHooks
	case limited.Err() != nil:
		return nil, errors.New("the hooks took more than two minutes\n" +
			"name just one file or action, or try one command with permtui why --run-hooks")
	}
	return found, nil
}
