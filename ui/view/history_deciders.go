package view

import (
	"strings"
	"time"

	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
)

// WhatLetItThrough is a sentence on why a call ran without asking.
func WhatLetItThrough(r *resolve.Resolution, u *history.Unasked) redact.Text {
	if u.IsInferred {
		return "The transcript does not say whether it asked. Today, " + whatLetsItRun(r, u) + " lets it run."
	}
	return "It was let through by " + whatLetsItRun(r, u) + "."
}

func whatLetsItRun(r *resolve.Resolution, u *history.Unasked) redact.Text {
	switch {
	case u.By == session.ByRule && u.Reason != nil && u.Reason.Rule != nil:
		return "the allow rule " + advise.CiteFor(r, redact.PartsOf(u.Call.Subject), u.Reason.Rule)
	case u.By == session.ByRule:
		return "an allow rule that no longer applies"
	case u.By == session.ByMode && u.Mode != settings.NoMode:
		return redact.Name(u.Mode) + " mode"
	case u.By == session.ByMode:
		return "the mode"
	case u.By == session.ByHook:
		return "a hook"
	case u.By == session.BySandbox:
		return "the sandbox's auto-allow"
	case u.By == session.ByClassifier:
		return "auto mode's classifier"
	case u.Reason == nil:
		return "a rule or a setting that no longer applies"
	case u.Reason.Cause == resolve.ReadOnly:
		return "Claude Code's list of read-only commands"
	case u.Reason.Cause == resolve.InsideRead:
		return "Claude Code's default for reading in the project"
	}
	return "one of Claude Code's defaults"
}

var refusalHeadings = map[session.Decider]redact.Text{
	session.ByClassifier:  "Refused by auto mode's classifier",
	session.ByNoVerdict:   "Refused because auto mode's classifier gave no answer",
	session.BySandbox:     "Stopped by the sandbox",
	session.ByMode:        "Refused by a mode that never asks",
	session.ByNobody:      "Refused because nobody was there to ask",
	session.ByHook:        "Refused by a hook",
	session.ByRule:        "Refused by a deny rule",
	session.BySafetyCheck: "Refused by one of Claude Code's safety checks",
	session.NotNamed:      "Refused by something that the transcript does not name",
}

// RefusalHeading says who refused a call.
func RefusalHeading(f *history.Refusal) redact.Text { return refusalHeadings[f.By] }

func refusalBlocks(r *resolve.Resolution, all []*history.Refusal, now time.Time) []Block {
	return eventBlocks(all, RefusalHeading, func(f *history.Refusal) List {
		return eventEntry(r, &f.Event, RefusalAccount(r, f), now)
	})
}

// RefusalAccount says more of why a call was refused, and what would get it through.
func RefusalAccount(r *resolve.Resolution, f *history.Refusal) redact.Text {
	switch {
	case f.By == session.BySandbox:
		return sandboxAccount(r, f)
	case f.By == session.ByHook && f.Hooks == nil:
		return "No hook sees it today."
	case f.By == session.ByHook:
		var places []redact.Text
		for _, place := range f.Hooks {
			places = append(places, r.Where(place))
		}
		return "No rule can override a hook. Look at " + redact.Join(places, " and ") + "."
	case f.Reason != nil:
		return "It is still refused, because " + advise.Explain(r, f.Call, *f.Reason) + "."
	case f.Today == resolve.Allow || f.By == session.ByRule || f.By == session.NotNamed || f.By == session.BySafetyCheck:
		return todaysFate(&f.Event)
	}
	return todaysFate(&f.Event) + " " + rulesAccount(r, f)
}

func rulesAccount(r *resolve.Resolution, f *history.Refusal) redact.Text {
	show := redact.PartsOf(f.Call.Subject)
	allow := "To let it run, add the allow rule " + show(strings.Join(f.Allow, " and "))
	var account redact.Text
	switch {
	case f.Allow != nil && f.Risk.Dangerous():
		account = allow + ". That is risky, since " + advise.Danger(f.Risk) + "."
	case f.Allow != nil:
		account = allow + "."
	case redact.HoldsCredential(f.Call.Subject):
		account = "A rule for it would put a credential in your settings."
	case f.IsSensitive:
		account = "It reads a secret or changes Claude Code's settings, so permtui offers no allow rule."
	case f.Obstacle.Cause == resolve.NoRule:
		account = "An allow rule for just this call would not help."
	default:
		account = "An allow rule for just this call would not help, because " + advise.Explain(r, f.Call, f.Obstacle) + "."
	}
	switch {
	case f.Ask == "":
		return account
	case len(f.Allow) == 1 && f.Allow[0] == f.Ask:
		return account + " To decide yourself each time, make that an ask rule."
	}
	return account + " To decide yourself each time, add the ask rule " + show(f.Ask) + "."
}

func sandboxAccount(r *resolve.Resolution, f *history.Refusal) redact.Text {
	const needsUnknown = "permtui cannot tell from the command what it needed."
	account := redact.Text("The sandbox stopped it. ")
	if f.IsInferred {
		account = "It failed in the sandbox, which is the likely cause. "
	}
	show := redact.PartsOf(f.Call.Subject)
	var entries []redact.Text
	for _, need := range f.Lack.Needs {
		entries = append(entries, show(need.Value)+" to "+redact.Verbatim(strings.Join(need.List.Key(), ".")))
	}
	switch {
	case !r.Sandbox.Runs():
		return account + "The sandbox is off now. " + todaysFate(&f.Event)
	case f.Lack.Obstacle != "":
		return account + "The sandbox is meant to stop " + show(string(f.Lack.Obstacle)) + "."
	case entries != nil:
		return account + "To let it work there, add " + redact.Join(entries, " and ") + "."
	case !f.IsSandboxed:
		return account + todaysFate(&f.Event)
	case r.Sandbox.AllowsRetry.On:
		return account + needsUnknown + " Ask Claude to try it again outside the sandbox."
	}
	return account + needsUnknown
}
