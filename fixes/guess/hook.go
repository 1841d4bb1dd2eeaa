package guess

import (
	"slices"
	"strings"

	"permtui/fixes/edit"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/shell"
)

// A HookFault is why a hook cannot do what its author meant.
type HookFault struct {
	// Why follows "This hook". It is empty for a hook with no known fault.
	Why redact.Text
	// IsOfGroup says that the fault is in the event or matcher, which the hooks beside it share.
	IsOfGroup bool
	// MeantToBlock says that the hook was meant to stop calls.
	MeantToBlock bool
	// IsUnsure says that it may work all the same, in a later release or with another PATH.
	IsUnsure bool
	// Repair is nil unless one reading is clear. Label names it.
	Repair func(*edit.Doc) error
	Label  redact.Text
}

// WhyHookFails returns a hook's first fault.
func WhyHookFails(r *resolve.Resolution, hook hooks.Hook) HookFault {
	hook = inItsShell(r, hook)
	code := hooks.CodeOf(r, hook)
	for _, fault := range []HookFault{
		switchedOff(r, hook),
		unknownEvent(r, hook),
		wrongMatcher(r, hook),
		wrongCondition(r, hook),
		misspeltPath(r, hook),
		missingScript(r, hook),
		unsetVariable(r, hook, code),
		wrongField(hook, code),
		readsInputTwice(r, hook),
		wrongShell(r, hook),
		wrongAnswer(hook, code),
		cannotBlock(hook, code),
		missingProgram(r, hook),
	} {
		if fault.Why != "" {
			fault.MeantToBlock = fault.MeantToBlock || isMeantToBlock(hook, code)
			return fault
		}
	}
	return approvesTheRest(r, hook, code)
}

// isMeantToBlock reports whether a hook with this code was meant to stop calls.
func isMeantToBlock(hook hooks.Hook, code string) bool { return hook.Decides() && triesToBlock(code) }

func triesToBlock(code string) bool {
	return containsAny(strings.ToLower(code), "exit 2", "exit(2)", "deny", "block") ||
		stopsTheTurn().MatchString(unquoted(code))
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// switchedOff leaves alone a file that switches its own hooks off, and hooks that stop nothing.
func switchedOff(r *resolve.Resolution, hook hooks.Hook) HookFault {
	by := r.SwitchedOn(settings.HooksOff)
	if hooks.Admits(r, hook) || by == hook.File || !hook.Decides() {
		return HookFault{}
	}
	if by == nil {
		return HookFault{Why: "never runs, because only the hooks in managed settings count"}
	}
	return HookFault{Why: "never runs, because " + r.Stack.NameOf(by) + " sets disableAllHooks"}
}

// inventedEvents are the names that guides and other tools use, by their [settings.Spelling].
var inventedEvents = map[string]string{
	"pretoolcall": "PreToolUse", "beforetooluse": "PreToolUse", "beforetool": "PreToolUse", "pretool": "PreToolUse",
	"posttoolcall": "PostToolUse", "aftertooluse": "PostToolUse", "aftertool": "PostToolUse", "posttool": "PostToolUse",
	"pretoolexecution": "PreToolUse", "beforetoolcall": "PreToolUse", "posttoolexecution": "PostToolUse",
	"onstart": "SessionStart", "onsessionstart": "SessionStart", "onstop": "Stop", "promptsubmit": "UserPromptSubmit",
}

func unknownEvent(r *resolve.Resolution, hook hooks.Hook) HookFault {
	name := string(hook.Event)
	if slices.Contains(settings.Events, name) {
		return HookFault{}
	}
	meant, isInvented := inventedEvents[settings.Spelling(name)]
	if !isInvented {
		meant = settings.Nearest(name, settings.Events)
	}
	fault := HookFault{Why: "never runs, because there is no such event", IsOfGroup: true}
	fault.IsUnsure = meant == "" && r.Stack.Release > release.NewestRecorded
	if meant != "" {
		fault.Why += ". The right name is " + redact.Show(meant)
		fault.MeantToBlock = settings.IsDecidingEvent(meant)
		fault.Label = "Rename the event to " + redact.Show(meant)
		fault.Repair = func(doc *edit.Doc) error {
			return doc.Move([]string{settings.KeyHooks, name}, []string{settings.KeyHooks, meant})
		}
	}
	return fault
}

// withCommand is the fault with the repair that gives the hook another command.
func (f HookFault) withCommand(hook hooks.Hook, label redact.Text, command string) HookFault {
	f.Label = label
	f.Repair = func(doc *edit.Doc) error { return doc.SetIn(hook.Offset, "command", jsondoc.Quote(command)) }
	return f
}

// isShellLine reports whether a hook's command is read by sh or bash, and is short enough to judge.
func isShellLine(hook hooks.Hook) bool {
	return hook.IsCommand() && hook.Args == nil && hook.Shell != settings.PowerShell &&
		len(hook.Command) <= shell.LongestAnalysed
}

// inItsShell returns the hook as Windows runs it where there is no Git Bash: in PowerShell.
func inItsShell(r *resolve.Resolution, hook hooks.Hook) hooks.Hook {
	if r.Stack.OS == host.Windows && r.GitBash() == "" {
		inPowerShell := *hook.Hook
		inPowerShell.Shell = settings.PowerShell
		hook.Hook = &inPowerShell
	}
	return hook
}
