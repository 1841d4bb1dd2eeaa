package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/typed"
	"permtui/ui/report"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// maxCall is the longest line that why - reads.
const maxCall = 16 << 20

func (r *run) whyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "why CALL",
		Short: "Say whether a command or edit asks, and which rule decides",
		Long: `Say whether Claude Code would run something, ask you first or refuse it, and
which rule or mode decides that. The command itself is not run.

CALL is a shell command in quotes, a tool with its argument, a URL, or the name
of an MCP tool. If it is -, calls are read from standard input, one a line, as
{"tool_name": …, "tool_input": {…}}.`,
		Example: `  permtui why 'npm test' --host     Use your own settings too
  permtui why 'npm test' --fix      Let it run without asking from now on
  permtui why 'Edit(src/a.ts)' --mode acceptEdits
  permtui why https://example.com/docs
  permtui why 'git push' --agent codex`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("why takes one command or other call, in quotes, as in permtui why 'npm test'")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var q question
	flags := command.Flags()
	q.addModeFlag(command)
	flags.StringVar(&q.agent, "agent", claude, "answer for this `AGENT`: "+strings.Join(agentNames(), ", "))
	complete(command, "agent", agentNames()...)
	flags.BoolVar(&q.unattended, "unattended", false, "answer for a run where nobody can approve a prompt")
	flags.StringVar(&q.skill, "skill", "", "answer for a call made while the skill or slash command `NAME` runs")
	flags.StringVar(&q.subagent, "subagent", "", "answer for a call made by the subagent `NAME`")
	flags.BoolVar(&q.runHooks, "run-hooks", false, "really run your hooks, and count their answers")
	flags.BoolVar(&q.fix, "fix", false, "offer the smallest change that lets it run without asking")
	q.agreed.addFlags(command)
	return r.printing(command, report.Shareable, func(style report.Style, args []string) error {
		return r.why(&q, style, args[0])
	})
}

func (r *run) why(q *question, style report.Style, text string) error {
	switch {
	case !slices.Contains(agentNames(), q.agent):
		return fmt.Errorf("--agent takes one of %s, not %q", strings.Join(agentNames(), ", "), q.agent)
	case q.agent != claude && (*q != question{agent: q.agent} || r.policy != "" || r.site != ""):
		return fmt.Errorf("with --agent %s, only --surface and --%[1]s-flags change the answer, "+
			"so leave out the other flags", q.agent)
	case !q.fix && q.agreed != confirmation{}:
		return errors.New("--dry-run, --yes and --allow-loosening are about a change, so they go with --fix")
	case q.fix && r.policy != "":
		return errors.New("--fix does not go with --managed-settings, since that file is only being tried out")
	case q.fix && r.site != "":
		return errors.New("--fix does not go with --launch, since permtui does not edit workflows or dev containers")
	case q.fix && (text == "-" || style.Format != report.Text || r.output != ""):
		return errors.New("--fix shows a preview for one call, so it does not go with -, --format or --output")
	}
	source, err := r.source(nil)
	if err != nil {
		return err
	}
	if q.fix {
		return r.letRun(source, q, text)
	}
	resolution, in, err := q.resolve(source)
	if err != nil {
		return err
	}
	answer := func(call resolve.Call) ([]byte, error) {
		answer, err := q.ask(source, resolution, call, in)
		if err != nil {
			return nil, err
		}
		return style.Answer(answer)
	}
	if at := slices.Index(agentNames(), q.agent); at > 0 {
		other := agent.ResolveOne(agent.All[at-1], resolution)
		answer = func(call resolve.Call) ([]byte, error) {
			return style.AgentAnswer(project.AskAgent(resolution.Stack, other, call))
		}
	}
	if text == "-" {
		return r.answerEach(style.Format, answer)
	}
	call, err := resolve.ParseCall(text)
	if err != nil {
		return err
	}
	return r.emit(answer(typed.AsMeant(resolution, call)))
}

const claude = "claude"

// agentNames starts with Claude Code's.
func agentNames() []string {
	names := []string{claude}
	for _, other := range agent.All {
		names = append(names, other.ID())
	}
	return names
}

// letRun previews the change that ends a call's prompt, and writes it once that is confirmed.
func (r *run) letRun(source project.Source, q *question, text string) error {
	call, err := resolve.ParseCall(text)
	if err != nil {
		return err
	}
	var answer *project.Answer
	proposal, err := r.propose(source, q.agreed, func(source project.Source) (*project.Proposal, error) {
		resolution, in, err := q.resolve(source)
		if err != nil {
			return nil, err
		}
		answer, err = q.ask(source, resolution, typed.AsMeant(resolution, call), in)
		if err != nil {
			return nil, err
		}
		change := plan.New(resolution)
		if answer.Fix.Edit != nil {
			change.Do(answer.Fix.Label, answer.Fix.Edit)
		}
		return source.Propose(change), nil
	})
	if err != nil {
		return err
	}
	r.show(append(view.Draw(report.Width, view.AnswerBlocks(answer)...), nil)...)
	switch {
	case answer.Verdict.Decision == resolve.Allow:
		r.say(styled.Plain, "It already runs without asking, so there is nothing to change.")
		return nil
	case answer.Fix.Edit == nil:
		return refusal(answer.NoFix)
	case proposal.Step() != project.NeedsConfirmation:
		return refused(cmp.Or(proposal.Plan.Err, errors.New("nothing was changed")))
	}
	return r.confirmUndoable(proposal, q.agreed)
}

// answerEach answers each line as it comes, so that another program can hold a conversation with it.
func (r *run) answerEach(format report.Format, answer func(resolve.Call) ([]byte, error)) error {
	if format == report.PNG || format == report.SVG || r.output != "" {
		return errors.New("why - prints only text, markdown or json, to standard output, so leave out -o")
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
			return fmt.Errorf(`line %d of the input is not of the form {"tool_name": …, "tool_input": {…}}`, number)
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
		return fmt.Errorf("line %d of the input is over permtui's limit of 16 MiB", number)
	}
	return lines.Err()
}
