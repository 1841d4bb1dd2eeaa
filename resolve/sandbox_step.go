package resolve

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// A Placement says where a shell command runs.
type Placement uint8

// The placements.
const (
	NoSandbox Placement = iota
	Sandboxed
	Excluded // excludedCommands takes it out
	Retried  // the call itself asks to run outside
)

// RetryParameter is the input with which a call asks to run outside the sandbox.
const RetryParameter = settings.RetryParameter

// Retrying returns the shell call as it is tried again outside the sandbox.
func (c Call) Retrying() Call {
	c.Input = `{"` + RetryParameter + `":true}`
	return c
}

// place decides whether the command goes into the sandbox.
func (s *shellJudge) place() Placement {
	switch {
	case !s.Sandbox.Runs():
		return NoSandbox
	case s.isExcluded():
		return Excluded
	case s.Sandbox.AllowsRetry.On && s.call.IsRetry():
		return Retried
	}
	return Sandboxed
}

func (s *shellJudge) isExcluded() bool {
	exclusions := s.exclusions()
	if len(exclusions.lists[settings.Allow]) == 0 {
		return false
	}
	m := exclusions.everyRule()
	commands := s.ExcludableForms()
	if m.tool(settings.Allow, &Call{Tool: rule.Bash}) != nil { // the entry *
		return commands != nil
	}
	return commands != nil && !slices.ContainsFunc(commands, func(forms []string) bool {
		return m.anyForm(settings.Allow, rule.Bash, forms) == nil
	})
}

// indexExclusions reads excludedCommands as allow rules, whose syntax they have.
func (r *Resolution) indexExclusions() *Resolution {
	var rules []*Rule
	for _, item := range r.Sandbox.List(settings.Excluded, nil) {
		rules = append(rules, r.Draft(rule.Format(rule.Bash, item.Value), settings.Allow, item.File))
	}
	return r.WithOnly(settings.Allow, rules)
}

// withSandbox is the sandbox's step, which comes after denies and asks for the command itself.
func (s *shellJudge) withSandbox(reason Reason, parts []Part) Reason {
	if whole := s.denyOrAskOnWholeLine(); whole.Rule != nil && whole.Cause.graverThan(reason.Cause) {
		return whole
	}
	switch {
	case reason.Cause.Refuses() || reason.Cause == AskRule || reason.Cause == Critical:
		return reason
	case s.placement == Retried && !isAllowedByRules(reason, parts):
		return Reason{Cause: LeavesSandbox}
	case s.placement != Sandboxed:
		return reason
	case s.call.input("allowed_domains").Get("#").Num > 0 && s.reviewed:
		return Reason{Cause: LeavesSandbox}
	case !s.sandboxApproves():
		return reason
	}
	if why := s.WhyNotContained(); why != "" {
		s.notContained = why
		return s.withContainedSegments(reason, parts)
	}
	s.approvedBySandbox = true
	for i := range parts {
		if !parts[i].Cause.Runs() {
			parts[i].Reason = Reason{Cause: BySandbox}
		}
	}
	if reason.Cause.Runs() {
		return reason
	}
	return Reason{Cause: BySandbox}
}

// withContainedSegments gives each segment of a pipeline its own chance. Recorded: "segments in the sandbox".
func (s *shellJudge) withContainedSegments(reason Reason, parts []Part) Reason {
	if !s.HasPipe() || s.Opaque != "" || s.Grouped != "" || reason.Cause.Runs() {
		return reason
	}
	isContained := make([]bool, len(s.Segments))
	for i, segment := range s.Segments {
		isContained[i] = s.Shell().Parse(segment, s.Stack.Home).WhyNotContained() == ""
	}
	for i, part := range parts {
		if isContained[part.Command.Segment] && !part.Cause.Runs() && part.Command.Redirects == nil {
			parts[i].Reason = Reason{Cause: BySandbox}
		}
	}
	return s.combine(parts)
}

// denyOrAskOnWholeLine finds a deny or ask whose wildcard spans several commands, which happens only in the sandbox.
// Recorded: "whole lines in the sandbox, no auto-allow".
func (s *shellJudge) denyOrAskOnWholeLine() Reason {
	if s.placement != Sandboxed || len(s.Commands) < 2 || strings.HasPrefix(s.source, "#") {
		return Reason{}
	}
	_, prefix := s.Commands[0].Bare()
	bare := strings.TrimPrefix(s.source, prefix+" ")
	forms := []string{s.source, bare}
	if last := &s.Commands[len(s.Commands)-1]; last.Redirects != nil {
		if at := strings.LastIndex(bare, last.Text()); at >= 0 {
			forms = append(forms, bare[:at]+last.Text())
		}
	}
	return s.only(func(r *Rule) bool { return !r.CountsAsExact() }).denyOrAsk(rule.Bash, forms...)
}

// missesForRedirect reports whether a rule for the whole line fails because auto-allow drops the line's redirects.
// Recorded: "exact denies in the sandbox, auto-allow".
func (s *shellJudge) missesForRedirect(whole *Rule) bool {
	return s.placement == Sandboxed && strings.Contains(whole.Key, ">") && s.sandboxApproves() && s.WhyNotContained() == ""
}

func (j *judge) sandboxApproves() bool {
	return j.Sandbox.Approves() && !j.reviewed && !j.inPlan() && !j.Scrubs()
}

// isAllowedByRules reports whether a line runs by rules for its commands, and not because they only read.
func isAllowedByRules(reason Reason, parts []Part) bool {
	if reason.Cause != AllowRule {
		return false
	}
	ruleIsForAPart := slices.ContainsFunc(parts, func(part Part) bool { return part.Rule == reason.Rule })
	somePartHasNoRule := slices.ContainsFunc(parts, func(part Part) bool { return part.Cause != AllowRule })
	return !ruleIsForAPart || !somePartHasNoRule
}

// IsRetry reports whether the call asks to run outside the sandbox.
func (c Call) IsRetry() bool { return c.input(RetryParameter).Type == gjson.True }
