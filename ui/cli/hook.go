package cli

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"permtui/layers/session"
	"permtui/layers/settings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"
)

// fromClaude reads the record that Claude Code sends, but never waits long for it.
func (r *run) fromClaude() gjson.Result {
	const patience, most = time.Second, 64 << 20
	input := make(chan []byte, 1)
	go func() {
		data, _ := io.ReadAll(io.LimitReader(r.Stdin, most)) // what is missing simply is not recorded
		input <- data
	}()
	select {
	case data := <-input:
		return gjson.ParseBytes(data)
	case <-time.After(patience):
		return gjson.Result{}
	}
}

// forClaude makes a command one that cannot fail: exit 2 from a hook would block the user's call.
func forClaude(command *cobra.Command, work func()) *cobra.Command {
	command.Run = func(*cobra.Command, []string) { work() }
	command.SetFlagErrorFunc(func(*cobra.Command, error) error { return nil })
	return command
}

func (r *run) hookCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "hook",
		Short: "Record which mode a conversation is in",
		Long: `Claude Code runs this as a hook, so that permtui knows which mode a running
conversation is in. It never approves or blocks anything. You do not need to run
it yourself: the app can add it to your settings.`,
	}
	return forClaude(command, func() {
		event := r.fromClaude()
		mode := settings.ParseMode(event.Get("permission_mode").Str)
		// A subagent may have a mode of its own.
		if mode == settings.NoMode || event.Get("agent_id").Exists() {
			return
		}
		source, err := r.source(nil)
		if err != nil {
			return
		}
		own, err := source.Store()
		if err == nil {
			_ = own.RecordMode(event.Get("session_id").Str, mode, time.Now()) // the transcript still has it
		}
	})
}

func (r *run) statusLineCommand() *cobra.Command {
	var inline bool
	command := &cobra.Command{
		Use:   "statusline",
		Short: "Show the conversation's mode in Claude Code's status line",
		Long: `Claude Code runs this to show the conversation's mode, such as [AUTO], in its
status line. You do not need to run it yourself: the app can add it to your
settings.`,
	}
	forClaude(command, func() {
		status := r.fromClaude()
		source, err := r.source(nil)
		if err != nil {
			return
		}
		transcript := source.Machine.Path(cmp.Or(status.Get("transcript_path").Str, "/"))
		mode := session.LiveMode(source.Machine, source.Request.Consent, status.Get("session_id").Str, transcript).Mode
		if mode != settings.NoMode {
			ending := "\n"
			if inline {
				ending = " "
			}
			fmt.Fprint(r.Stdout, string(mode.Badge())+ending)
		}
	})
	command.Flags().BoolVar(&inline, "inline", false, "end with a space, so that another status line can follow")
	return command
}
