package reach

import (
	"cmp"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
)

// Shown is the route's calls in order.
func (r *Route) Shown() redact.Text {
	switch {
	case len(r.Calls) == 0 && r.Level == Unsure:
		return "a way that permtui cannot name"
	case len(r.Calls) == 0:
		return "with no call at all"
	}
	calls := make([]redact.Text, len(r.Calls))
	for i, call := range r.Calls {
		calls[i] = call.Shown(r.by.Stack)
	}
	return redact.Join(calls, ", then ")
}

// Why says how the route works and what decides it, in a clause that can follow "because".
func (r *Route) Why() redact.Text {
	if r.Lacks != "" {
		return redact.Show(r.Lacks) + " is not on your PATH"
	}
	why := cmp.Or(r.lacksShell, r.Contained)
	if why == "" && r.Level == Unsure {
		why = r.hookDoubt
	}
	if why == "" && len(r.Calls) > 0 {
		why = advise.Explain(r.by, r.Decisive, r.Verdict.Reason) + placementWords[r.Verdict.Placement]
	}
	switch {
	case r.how == "" || why == "":
		return r.how + why
	case r.Level.LooserThan(Review):
		return r.how + ", and " + why
	}
	return r.how + ", but " + why
}

// Doubt says only why an unsure route is so.
func (r *Route) Doubt() redact.Text { return cmp.Or(r.Contained, r.hookDoubt, r.how, r.Why()) }

// Cause names what in the settings lets an open or unsure route through. It is empty if it runs in any install.
func (r *Route) Cause() redact.Text {
	switch {
	case r.Allow != nil:
		return r.Allow.Shown()
	case r.hookDoubt != "" || r.Verdict.Cause == resolve.HookAllows:
		return "a hook"
	case r.In.Skill != nil:
		return "the skill " + r.In.Skill.Shown()
	case r.In.Subagent != nil:
		return "the subagent " + r.In.Subagent.Shown()
	case r.Contained != "":
		return "the sandbox's settings"
	case r.Verdict.Cause == resolve.BySandbox:
		return "the sandbox's auto-allow"
	case r.Level == Unsure && len(r.Calls) > 0:
		return "the mode"
	case r.Level == Unsure || len(r.Calls) == 0:
		return "the project's files"
	case r.Verdict.Mode != settings.Bypass && r.inOtherDirectory:
		return "an additional directory"
	}
	return ""
}

var placementWords = map[resolve.Placement]redact.Text{
	resolve.Excluded: ", and excludedCommands takes it out of the sandbox",
	resolve.Retried:  " when Claude tries it again outside the sandbox",
}
