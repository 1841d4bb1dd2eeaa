package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/ui/report"
	"permtui/ui/view"
)

// maxCall is the longest line that why - reads.
const maxCall = 16 << 20

func (r *run) whyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "why CALL",
		Short: "Say which rule decides a call, before it is run",
		Example: "  permtui why 'cd web && npm test'\n" +
			"  permtui why 'Edit(src/a.ts)' --mode acceptEdits\n" +
			"  permtui why https://example.com/docs\n" +
			"  permtui why - --format json    reads one {\"tool_name\",\"tool_input\"} a line",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("why takes one call, in quotes: permtui why 'npm test'")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	mode := command.Flags().String("mode", "", "decide in this `mode`, not the starting one")
	unattended := command.Flags().Bool("unattended", false, "nobody is there to answer a prompt")
	complete(command, "mode", "default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
	return r.printing(command, report.Shareable, func(style report.Style, args []string) error {
		source, err := r.source(nil)
		if err != nil {
			return err
		}
		in := resolve.Situation{Surface: source.Surface, Mode: settings.GuessMode(*mode), Unattended: *unattended}
		if *mode != "" && in.Mode == settings.NoMode {
			return fmt.Errorf("--mode takes %s, not %q", settings.ModeValues(), *mode)
		}
		resolution, err := source.Resolve()
		if err != nil {
			return err
		}
		answer := func(call resolve.Call) ([]byte, error) { return style.Answer(view.Ask(resolution, call, in)) }
		if args[0] == "-" {
			return r.answerEach(style.Format, answer)
		}
		call, err := resolve.ParseCall(args[0])
		if err != nil {
			return err
		}
		return r.emit(answer(call))
	})
}

// answerEach answers each line as it comes, so that another program can hold a conversation with it.
func (r *run) answerEach(format report.Format, answer func(resolve.Call) ([]byte, error)) error {
	if format == report.PNG || format == report.SVG || r.output != "" {
		return errors.New("why - prints text, markdown or json, to standard output")
	}
	lines := bufio.NewScanner(r.Stdin)
	number := 1
	for lines.Buffer(nil, maxCall); lines.Scan(); number++ {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if line == "" {
			continue
		}
		var call struct {
			Tool  string          `json:"tool_name"`
			Input json.RawMessage `json:"tool_input"`
		}
		if json.Unmarshal([]byte(line), &call) != nil || call.Tool == "" {
			return fmt.Errorf(`line %d is not of the form {"tool_name": …, "tool_input": {…}}`, number)
		}
		if format != report.JSON && number > 1 {
			r.show(nil)
		}
		err := r.emit(answer(resolve.NewCall(call.Tool, call.Input)))
		if err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over the limit of 16 MiB", number)
	}
	return lines.Err()
}
