package resolve

import (
	"slices"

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
const RetryParameter = "dangerouslyDisableSandbox"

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
	case s.Sandbox.AllowsRetry.On && s.call.input(RetryParameter).Type == gjson.True:
		return Retried
	}
	return Sandboxed
}

func (s *shellJudge) isExcluded() bool {
	exclusions := s.exclusions()
	if len(exclusions.lists[settings.Allow]) == 0 {
		return false
	}
	m := matcher{Resolution: exclusions, counts: func(*Rule) bool { return true }}
	commands := s.ExcludableForms()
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
	switch {
	case reason.Cause.Refuses() || reason.Cause == AskRule || reason.Cause == Critical:
		return reason
	case s.placement == Retried && !isAllowedByRules(reason, parts):
		return Reason{Cause: LeavesSandbox}
	case s.placement != Sandboxed:
		return reason
	case s.call.input("allowed_domains").Get("#").Num > 0 && s.isReviewed():
		return Reason{Cause: LeavesSandbox}
	case !s.sandboxApproves():
		return reason
	}
	if why := s.WhyNotContained(); why != "" {
		s.notContained = why
		return reason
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

func (j *judge) sandboxApproves() bool {
	return j.Sandbox.Approves() && !j.isReviewed() && !j.inPlan() && !j.Scrubs()
}

// isAllowedByRules reports whether a line runs by rules for its commands, and not because they only read.
func isAllowedByRules(reason Reason, parts []Part) bool {
	isReadOnlyOrEdit := func(part Part) bool { return part.Cause.Runs() && part.Cause != AllowRule }
	return reason.Cause == AllowRule && (reason.Rule.Form == rule.Exact && len(parts) > 1 && !slices.ContainsFunc(parts,
		func(part Part) bool { return part.Rule == reason.Rule }) || !slices.ContainsFunc(parts, isReadOnlyOrEdit))
}
