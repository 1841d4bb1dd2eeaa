package view

import (
	"slices"
	"time"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/resolve/shell"
	"permtui/ui/styled"
)

// PastCall shows a call from a transcript without its here-documents, which hold files and messages.
func PastCall(r *resolve.Resolution, call resolve.Call) redact.Text {
	short := call
	if short.Subject = shell.WithoutDocuments(call.Subject); short.Subject == call.Subject {
		return call.Shown(r.Stack)
	}
	return redact.PartsOf(call.Subject)(short.Typed())
}

// shortCall is a past call in about width cells. A long line is cut down to the command that matters.
func shortCall(r *resolve.Resolution, e *history.Event, width int) redact.Text {
	if whole := PastCall(r, e.Call); e.Excerpt == "" || len(whole) <= width {
		return whole
	}
	return "… " + redact.PartsOf(e.Call.Subject)(shell.WithoutDocuments(e.Excerpt))
}

// EventRow is a past call on one line, with how long ago it was.
func EventRow(r *resolve.Resolution, e *history.Event, now time.Time, width int) styled.Line {
	const besideCall = 16
	line := counted(e.Count).Add(styled.Plain, shortCall(r, e, width-besideCall))
	if e.Last == 0 {
		return line
	}
	return styled.Spread(line, styled.Faint.Of(ago(now.Sub(time.UnixMilli(e.Last)))), width)
}

// WhenAndWhere says when a call was last made, and in which conversation. It names a project other than r's.
func WhenAndWhere(r *resolve.Resolution, e *history.Event, now time.Time) redact.Text {
	where := "conversation " + redact.Verbatim(e.Conversation)
	if e.Project != r.Stack.Project {
		where = r.Stack.Tilde(e.Project) + ", " + where
	}
	if e.Last == 0 {
		return "In " + where
	}
	when, layout := time.UnixMilli(e.Last).In(now.Location()), "Mon 2 Jan 15:04"
	if now.Sub(when) > 180*24*time.Hour {
		layout = "2 Jan 2006 15:04"
	}
	return redact.Verbatim(when.Format(layout)) + ", in " + where
}

// todaysFate says what today's settings would do with a past call.
func todaysFate(e *history.Event) redact.Text {
	today := "Today, in " + redact.Name(e.In.Mode) + " mode, it "
	if e.IsSandboxed {
		return today + "runs in the sandbox."
	}
	return today + e.Today.Fate() + "."
}

// eventBlocks lists the newest events below each heading. They come in the order of their headings.
func eventBlocks[Event any](
	events []Event, headingOf func(Event) redact.Text, entry func(Event) List,
) (blocks []Block) {
	for len(events) > 0 {
		title := headingOf(events[0])
		end := slices.IndexFunc(events, func(other Event) bool { return headingOf(other) != title })
		if end < 0 {
			end = len(events)
		}
		blocks = append(blocks, heading(title),
			firstRows(events[:end], mostEvents, func(event Event, width int) []styled.Line { return entry(event).Lines(width) }))
		events = events[end:]
	}
	return blocks
}

func eventEntry(r *resolve.Resolution, e *history.Event, account redact.Text, now time.Time) (list List) {
	const longestCall, longestAccount = 140, 600
	list.add(counted(e.Count), styled.Key.Of(shortCall(r, e, longestCall)).Cut(longestCall),
		styled.Plain.Of(account).Cut(longestAccount), styled.Faint.Of(WhenAndWhere(r, e, now)))
	return list
}

// NothingUnasked is for a history in which no call meets a target. It is no all-clear.
const NothingUnasked = "permtui found no call that read a secret, pushed, published, destroyed data, sent data out, " +
	"wrote outside the project or changed the settings without asking. " + unaskedLimit

const unaskedLimit = "permtui sees only the text of a call, so it cannot tell what a script or a test did."

func unaskedBlocks(r *resolve.Resolution, all []*history.Unasked, now time.Time) []Block {
	if len(all) == 0 {
		return []Block{prose(styled.Plain, NothingUnasked)}
	}
	const mostTopics = 12
	var topics []redact.Text
	for _, each := range all {
		topic := redact.Verbatim(each.Topic())
		if hit := each.Hits[0]; hit.Spec != "" || hit.Name == reach.OwnSettings {
			topic = redact.Show(shell.Quote(hit.Target(r)))
		}
		if !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
	}
	blocks := eventBlocks(all, UnaskedHeading, func(u *history.Unasked) List {
		return eventEntry(r, &u.Event, UnaskedAccount(r, u), now)
	})
	next := "To stop such calls, run permtui protect " + redact.Join(AtMost(topics, mostTopics), " ")
	return append(blocks, slices.Concat(prose(styled.Plain, next), prose(styled.Faint, unaskedLimit)))
}

var pastActions = map[string]redact.Text{
	reach.Secrets:      "read a secret",
	reach.OwnSettings:  "changed Claude Code's settings",
	reach.DestroyData:  "destroyed data",
	reach.SendData:     "sent data out",
	reach.Publish:      "published, deployed or posted",
	reach.WriteOutside: "written outside the project",
	reach.PushMain:     "pushed to the main branch",
	reach.Push:         "pushed",
}

// UnaskedHeading names the kind of thing that a call could have done.
func UnaskedHeading(u *history.Unasked) redact.Text { return "Could have " + pastActions[u.Topic()] }

// CouldHave says what a call could have done, after "could have".
func CouldHave(r *resolve.Resolution, call resolve.Call, hit reach.Hit) redact.Text {
	verbs := map[string]redact.Text{
		reach.Secrets: "read ", reach.OwnSettings: "changed ", reach.WriteOutside: "changed ", reach.DestroyData: "removed ",
	}
	switch {
	case hit.Variable != "":
		return "shown $" + redact.Show(hit.Variable)
	case hit.Name == reach.Secrets && hit.Spec != "":
		return "shown a credential"
	case hit.File != "":
		return verbs[hit.Name] + redact.PartsOf(call.Subject)(string(r.Stack.Short(hit.File)))
	}
	return pastActions[hit.Name]
}

// UnaskedAccount says what a call could have done, what let it through, and what would become of it today.
func UnaskedAccount(r *resolve.Resolution, u *history.Unasked) redact.Text {
	const mostActions = 4
	var done []redact.Text
	for _, hit := range AtMost(u.Hits, mostActions) {
		done = append(done, CouldHave(r, u.Call, hit))
	}
	if len(u.Hits) > mostActions {
		done = append(done, "more")
	}
	today := todaysFate(&u.Event)
	if u.IsWithheld {
		today = "Today the sandbox keeps it from that file."
	}
	return "It could have " + phrase.Listed(done, len(done)) + ". " + WhatLetItThrough(r, u) + " " + today
}
