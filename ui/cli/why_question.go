package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/launch"
	"permtui/resolve/typed"
)

// A question is what the flags of why say.
type question struct {
	agent, mode, skill, subagent string
	unattended, runHooks, fix    bool
	agreed                       confirmation
}

// resolve reads the project, and says where the question's calls are made.
func (q *question) resolve(source project.Source) (*resolve.Resolution, resolve.Situation, error) {
	in := resolve.Situation{Surface: source.Surface, Mode: settings.GuessMode(q.mode), Unattended: q.unattended}
	if q.mode != "" && in.Mode == settings.NoMode {
		return nil, in, fmt.Errorf("--mode takes %s, not %q", settings.ModeValues(), q.mode)
	}
	if err := source.WhyNoHooks(); err != nil && q.runHooks {
		return nil, in, err
	}
	resolution, err := source.Resolve()
	if err != nil {
		return nil, in, err
	}
	started := launch.SituationOf(resolution)
	in, err = typed.Within(resolution, in, q.skill, q.subagent)
	in.Surface, in.Skill = started.Surface, cmp.Or(in.Skill, started.Skill)
	if unknown, isUnknown := errors.AsType[*typed.UnknownNameError](err); isUnknown && unknown.Known != nil {
		err = fmt.Errorf("%w\nchoose from %s", err, phrase.Listed(unknown.Known, 8))
	}
	if err == nil && q.runHooks {
		err = hooks.WhyOff(resolution)
	}
	if err != nil && !source.Request.Consent.Settings && source.Launch == "" {
		err = fmt.Errorf("%w\nadd --host to read your settings outside this repository too", err)
	}
	return resolution, in, err
}

// ask decides a call, after running its hooks if that was asked for. An interrupt ends the hooks too.
func (q *question) ask(
	source project.Source, resolution *resolve.Resolution, call resolve.Call, in resolve.Situation,
) (*project.Answer, error) {
	call = typed.InItsShell(resolution, call)
	if !q.runHooks {
		return project.Ask(resolution, call, in), nil
	}
	ctx, stopListening := untilInterrupted()
	defer stopListening()
	heard, err := source.RunHooks(ctx, resolution, call, in)
	if ctx.Err() != nil {
		return nil, errInterruptedHooks
	}
	return project.Ask(resolution, call, heard), err
}

var errInterruptedHooks = errors.New("you interrupted the hooks, so there is no answer")

func untilInterrupted() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (q *question) addModeFlag(command *cobra.Command) {
	usage := "use this `MODE` in place of the starting one: " + settings.ModeValues()
	command.Flags().StringVar(&q.mode, "mode", "", string(usage))
	complete(command, "mode", "default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
}
