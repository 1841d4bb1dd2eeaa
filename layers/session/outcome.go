package session

import (
	"slices"
	"strings"
)

// An Outcome is how a past call was settled.
type Outcome uint8

// The outcomes of calls.
const (
	Unrecorded Outcome = iota // an old transcript, which does not say
	RanWithoutAsking
	Blocked  // with no prompt
	Approved // at a prompt
	Refused  // at a prompt
	Invalid  // Claude Code found fault with its input, before any question of permission
)

// Prompted reports whether a person was asked.
func (o Outcome) Prompted() bool { return o == Approved || o == Refused }

// A Decider is what let a call run, or blocked it, in the place of a person.
type Decider uint8

// The deciders.
const (
	NotNamed Decider = iota // for a shell call that ran, this is a rule, the mode or the read-only list
	ByRule
	ByMode
	ByHook
	BySandbox
	ByClassifier
	ByNoVerdict // the classifier was not available, or gave no answer
	BySafetyCheck
	ByNobody // it needed a prompt, and nobody was there
)

// A Run is what the transcript says of how a call went.
type Run uint8

// The facts of a run.
const (
	Failed Run = 1 << iota
	InSandbox
	// MetSandbox says that the sandbox reported a violation, or that the call failed there as one does.
	MetSandbox
)

// Has reports whether all the given facts hold.
func (r Run) Has(facts Run) bool { return r&facts == facts }

// settle notes what a result's record says of its call. testdata/outcomes.jsonl holds the recordings.
func (call *PastCall) settle(r *record, result *block) {
	call.Outcome, call.By = outcomeOf(r, result)
	if result.failed {
		call.Run |= Failed
	}
	if r.isSandboxed {
		call.Run |= InSandbox
	}
	if r.hasViolations || call.Run.Has(InSandbox|Failed) && showsSandbox(result) {
		call.Run |= MetSandbox
	}
}

func outcomeOf(r *record, result *block) (Outcome, Decider) {
	// A rule in the user's own file can be credited to the user. Only a person's answer has no reasonType.
	isPersons := r.reasonType == ""
	switch {
	case r.denial == "user-rejected", isPersons && r.source == "user_reject":
		return Refused, NotNamed
	case isPersons && (r.source == "user_temporary" || r.source == "user_permanent"):
		return Approved, NotNamed
	case r.denial != "" || r.decision == "reject":
		return Blocked, blockerOf(r, result)
	case r.source != "":
		return RanWithoutAsking, deciderOf(r)
	case !result.failed:
		return Unrecorded, NotNamed
	case startsWith(result, "The user doesn't want to proceed"):
		return Refused, NotNamed
	case blockerByWords(result) != NotNamed:
		return Blocked, blockerByWords(result)
	case startsWith(result, "<tool_use_error>"):
		return Invalid, NotNamed
	}
	return Unrecorded, NotNamed
}

func deciderOf(r *record) Decider {
	switch {
	case r.source == "hook" || r.reasonType == "hook":
		return ByHook
	case r.reasonType == "rule":
		return ByRule
	case r.reasonType == "mode":
		return ByMode
	case r.reasonType == "classifier":
		return ByClassifier
	case r.reasonType == "safetyCheck":
		return BySafetyCheck
	case r.reasonType == "asyncAgent":
		return ByNobody
	case r.reasonType == "other" && r.isSandboxed:
		return BySandbox
	}
	return NotNamed
}

func blockerOf(r *record, result *block) Decider {
	switch {
	case r.denial == "automode-blocked":
		return ByClassifier
	case strings.HasPrefix(r.denial, "automode-"):
		return ByNoVerdict
	case deciderOf(r) != NotNamed:
		return deciderOf(r)
	case r.reasonType == "subcommandResults":
		return ByRule
	}
	return blockerByWords(result)
}

// blockerByWords is for a transcript that names nobody. It goes by how Claude Code's own refusals begin.
func blockerByWords(result *block) Decider {
	switch {
	case startsWith(result, "Permission for this action was denied by the Claude Code auto mode classifier"):
		return ByClassifier
	case startsWith(result, "PreToolUse:"):
		return ByHook
	case startsWith(result, "<tool_use_error>File is in a directory that is denied"):
		return ByRule
	case startsWith(result, "<tool_use_error>Error: No such tool") && strings.Contains(result.content, " is disabled "):
		return ByRule
	case !startsWith(result, "Permission to use "):
		return NotNamed
	case strings.Contains(result.content, "has been denied because Claude Code is running in don't ask mode"):
		return ByMode
	}
	return ByRule
}

// startsWith looks at a result that is one string, or a list that starts with one block of text.
func startsWith(result *block, words string) bool {
	return strings.HasPrefix(strings.TrimPrefix(result.content, `[{"type":"text","text":`), `"`+words)
}

// showsSandbox looks for the errors that a write gets in the sandbox of Linux and of macOS. On Linux, Claude Code
// records no violation for it.
func showsSandbox(result *block) bool {
	errors := []string{"ead-only file system", "peration not permitted", "<sandbox_violations>"}
	return slices.ContainsFunc(errors, func(words string) bool { return strings.Contains(result.content, words) })
}
