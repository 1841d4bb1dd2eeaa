package report

import (
	"strings"
	"time"

	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/needs"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/ui/view"
)

type eventJSON struct {
	Tool         redact.Text      `json:"tool"`
	Call         redact.Text      `json:"call"`
	Count        int              `json:"count"`
	Time         time.Time        `json:"time,omitzero"`
	Project      string           `json:"project"`
	Conversation redact.Text      `json:"conversation"`
	Mode         settings.Mode    `json:"mode,omitzero"`
	By           string           `json:"by"`
	Rule         *ruleJSON        `json:"rule,omitzero"`
	Reason       redact.Text      `json:"reason"`
	Inferred     bool             `json:"inferred"`
	Today        resolve.Decision `json:"today"`
}

var deciderIDs = map[session.Decider]string{
	session.NotNamed:      "unknown",
	session.ByRule:        "rule",
	session.ByMode:        "mode",
	session.ByHook:        "hook",
	session.BySandbox:     "sandbox",
	session.ByClassifier:  "classifier",
	session.ByNoVerdict:   "classifier-unavailable",
	session.BySafetyCheck: "safety-check",
	session.ByNobody:      "unattended",
}

func eventOf(r *resolve.Resolution, e *history.Event, reason redact.Text) eventJSON {
	event := eventJSON{
		Tool:         redact.Show(e.Call.Tool),
		Call:         view.PastCall(r, e.Call),
		Count:        e.Count,
		Project:      r.Stack.OS.Spell(e.Project),
		Conversation: redact.Verbatim(e.Conversation),
		Mode:         e.Mode,
		By:           deciderIDs[e.By],
		Reason:       reason,
		Inferred:     e.IsInferred,
		Today:        e.Today,
	}
	if e.Last != 0 {
		event.Time = time.UnixMilli(e.Last).UTC()
	}
	if e.Reason != nil && e.Reason.Rule != nil {
		event.Rule = ruleOf(r.Stack, e.Reason.Rule)
		event.Rule.Rule = redact.PartsOf(e.Call.Subject)(string(event.Rule.Rule))
	}
	if e.Reason != nil && e.By == session.NotNamed {
		event.By = "built-in"
	}
	return event
}

type unaskedJSON struct {
	eventJSON
	Targets []hitJSON `json:"targets"`
}

type hitJSON struct {
	Target    string      `json:"target"`
	CouldHave redact.Text `json:"couldHave"`
}

func unaskedOf(r *resolve.Resolution, u *history.Unasked) unaskedJSON {
	hits := mapped(u.Hits, func(hit reach.Hit) hitJSON { return hitJSON{hit.Name, view.CouldHave(r, u.Call, hit)} })
	return unaskedJSON{eventOf(r, &u.Event, view.WhatLetItThrough(r, u)), hits}
}

type refusedJSON struct {
	eventJSON
	Hooks  []placeJSON `json:"hooks,omitempty"`
	Remedy remedyJSON  `json:"remedy"`
}

type remedyJSON struct {
	Allow   []redact.Text      `json:"allow,omitempty"`
	Risk    programs.Risk      `json:"risk,omitzero"`
	Ask     redact.Text        `json:"ask,omitempty"`
	Sandbox []sandboxEntryJSON `json:"sandbox,omitempty"`
}

type sandboxEntryJSON struct {
	Key   string      `json:"key"`
	Value redact.Text `json:"value"`
}

func refusedOf(r *resolve.Resolution, f *history.Refusal) refusedJSON {
	show := redact.PartsOf(f.Call.Subject)
	return refusedJSON{
		eventJSON: eventOf(r, &f.Event, view.RefusalAccount(r, f)),
		Hooks: mapped(
			f.Hooks,
			func(place *resolve.Place) placeJSON { return placeOf(r.Stack, place.File, place.Offset) },
		),
		Remedy: remedyJSON{
			Allow: mapped(f.Allow, show),
			Risk:  f.Risk,
			Ask:   show(f.Ask),
			Sandbox: mapped(f.SandboxEntries(), func(need needs.Need) sandboxEntryJSON {
				return sandboxEntryJSON{strings.Join(need.List.Key(), "."), show(need.Value)}
			}),
		},
	}
}
