package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// TimeLimit is the longest that permtui waits for a hook.
const TimeLimit = 10 * time.Second

// errUntrusted says that no hook was run, since a stranger may have written it.
var errUntrusted = errors.New("permtui runs hooks only in a folder that you have trusted in Claude Code")

// errUnread says that no hook was run, since trust is recorded in a file that was not read.
var errUnread = errors.New("to run hooks, permtui must first read whether you trust this folder")

var errNoPowerShell = errors.New("it needs PowerShell, which is not on the PATH")

// WhyOff says why no hook may be run here, or returns nil.
func WhyOff(r *resolve.Resolution) error {
	switch r.Stack.Trust {
	case layers.Trusted:
		return nil
	case layers.Untrusted:
		return errUntrusted
	}
	return errUnread
}

// Events are those at which hooks decide a call, in their order.
var Events = [...]settings.Event{settings.BeforeCall, settings.AtPrompt}

// A Round is the hooks of one event for one call. Run its Jobs, and give their outcomes to [Round.Answered].
type Round struct {
	Jobs []host.Job

	r       *resolve.Resolution
	call    resolve.Call
	in      resolve.Situation
	answers []resolve.HookAnswer // of the hooks that are not run
	running []Hook               // one for each job
}

// Due returns the round of an event. in holds the answers to the events before it. In a folder that is not
// trusted, the round is empty.
func Due(r *resolve.Resolution, event settings.Event, call resolve.Call, in resolve.Situation) *Round {
	round := &Round{r: r, call: in.Hooked.Rewriting(call), in: in}
	for _, hook := range For(r, call, in) {
		if hook.Event != event || WhyOff(r) != nil {
			continue
		}
		seen, _ := hook.sees(round.call)
		job := jobFor(r, hook, seen, in)
		switch why := WhyNotRun(r, hook, call); {
		case why != "":
			round.answers = append(round.answers, resolve.HookAnswer{Hook: hook.Hook, File: hook.File, Remark: string(why)})
		case job.Words == nil:
			round.answers = append(round.answers, round.answerTo(hook, job, host.Outcome{Err: errNoPowerShell}))
		default:
			round.Jobs = append(round.Jobs, job)
			round.running = append(round.running, hook)
		}
	}
	return round
}

// Answered returns the situation with the round's answers.
func (round *Round) Answered(outcomes []host.Outcome) resolve.Situation {
	heard := &resolve.HookAnswers{}
	if round.in.Hooked != nil {
		heard.List = slices.Clone(round.in.Hooked.List)
	}
	for i, hook := range round.running {
		heard.List = append(heard.List, round.answerTo(hook, round.Jobs[i], outcomes[i]))
	}
	heard.List = append(heard.List, round.answers...)
	in := round.in
	in.Hooked = heard
	return in
}

func (round *Round) answerTo(hook Hook, job host.Job, outcome host.Outcome) resolve.HookAnswer {
	a := answerOf(round.r, hook, outcome, round.in.Surface)
	if seen, _ := hook.sees(round.call); seen.Tool != round.call.Tool {
		a.onlyRestrict(round.call.Tool)
	}
	a.checkRewrite(round.call)
	a.mask(job.Variables)
	return a.HookAnswer
}

// WhyNotRun says why permtui will not run a hook even when told to, or is empty.
func WhyNotRun(r *resolve.Resolution, hook Hook, call resolve.Call) redact.Text {
	isTrusted := host.Within(hook.File.Path, r.Stack.Project) || host.Within(hook.File.Path, r.Stack.Checkout.Root)
	_, match := hook.sees(call)
	switch {
	case hook.File.Layer == layers.Project && !isTrusted:
		return "it comes from a folder that you have not trusted"
	case !hook.IsCommand():
		return "it is not a command"
	case match == rule.MayMatch:
		return "permtui cannot tell whether its matcher selects this tool"
	}
	return ""
}

func jobFor(r *resolve.Resolution, hook Hook, call resolve.Call, in resolve.Situation) host.Job {
	job := host.Job{
		Words:   shellWords(r, hook),
		Dir:     cmp.Or(in.Dir, r.Stack.Project),
		Folders: foldersOf(r, hook),
		Limit:   min(cmp.Or(hook.Timeout, TimeLimit), TimeLimit),
	}
	job.IsShellLine = hook.Args == nil
	if !job.IsShellLine {
		job.Words = append([]string{hook.Command}, hook.Args...)
	}
	for _, f := range r.Stack.Files {
		for _, variable := range f.Env {
			if f.State == layers.Loaded {
				job.Variables = append(job.Variables, variable.Name+"="+variable.Value)
			}
		}
	}
	job.Input = fmt.Sprintf(`{"session_id":"permtui","transcript_path":"","cwd":%s,"permission_mode":%q,`+
		`"hook_event_name":%q,"tool_name":%s,"tool_input":%s,"tool_use_id":"toolu_permtui"}`+"\n",
		jsondoc.Quote(r.Stack.OS.Spell(job.Dir)), r.Decide(call, in).Mode.Value(),
		hook.Event, jsondoc.Quote(call.Tool), call.InputIn(r.Stack))
	return job
}

// shellWords starts a hook's line in its shell. It is nil if that is PowerShell, and there is none.
func shellWords(r *resolve.Resolution, hook Hook) []string {
	switch {
	case hook.Shell == settings.PowerShell, r.Stack.OS == host.Windows && r.GitBash() == "":
		for _, program := range []string{"pwsh", "powershell"} {
			if r.Stack.Disk.FindProgram(program) != "" {
				return []string{program, "-NoProfile", "-NonInteractive", "-Command", forPowerShell(r, hook)}
			}
		}
		return nil
	case r.Stack.OS == host.Windows:
		return []string{host.Windows.Spell(r.GitBash()), "-c", hook.Command} // the bash on the PATH may be WSL's
	}
	return []string{"/bin/sh", "-c", hook.Command}
}

// forPowerShell respells the variables that name folders as PowerShell reads them.
func forPowerShell(r *resolve.Resolution, hook Hook) string {
	line := hook.Command
	for name := range foldersOf(r, hook) {
		line = strings.ReplaceAll(line, "${"+name+"}", "${env:"+name+"}")
	}
	return line
}
