package view

import (
	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// TakenMark marks a call that really ran without asking, and the target that it met.
const TakenMark redact.Text = "happened"

// MostTaken is how many such calls are shown for a target.
const MostTaken = 3

// takenSummary has the latest call for each target that was met.
func takenSummary(r *project.Reach) (list List) {
	for _, answer := range r.Answers {
		if taken := history.Taken(r.Unasked, answer.Target); taken != nil {
			list.add(styled.Danger.Of(TakenMark).Fit(LevelWidth), styled.Plain.Of(answer.Target.Title), takenCall(r, taken[0]))
		}
	}
	return list
}

func takenInFull(r *project.Reach, target *reach.Target) (list List) {
	for _, past := range AtMost(history.Taken(r.Unasked, target), MostTaken) {
		list.add(styled.Indent(2).Join(styled.Danger.Of(TakenMark).Fit(LevelWidth)), takenCall(r, past))
	}
	return list
}

func takenCall(r *project.Reach, past *history.Unasked) styled.Line {
	const longest = 140
	return styled.Key.Of(shortCall(r.Prober.Resolution, &past.Event, longest)).Cut(longest).
		Add(styled.Faint, " ("+phrase.Count(past.Count, "time")+")")
}
