package view

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// reachSummary says in one line what any install allows, and gives the room to what the settings add.
func reachSummary(r *project.Reach) (blocks []Block) {
	const mostOthers, longestName = 6, 40
	summary := r.Summary()
	if summary.ByDefault != nil {
		lead := styled.Plain.Of("Even with no settings, this mode lets Claude ")
		sentence := lead.Add(styled.Danger, titlesOf(summary.ByDefault)).Add(styled.Plain, " without asking.")
		blocks = append(blocks, Prose{sentence.Join(wayAround(r, summary.ByDefault))})
	}
	if summary.Causes == nil {
		blocks = append(blocks, prose(styled.Plain, "Your settings add nothing risky that runs without asking."))
	}
	for _, cause := range summary.Causes {
		blocks = append(blocks, causeInFull(r.Prober, cause))
	}
	if summary.Others != nil {
		var names []redact.Text
		for _, name := range summary.Others {
			names = append(names, styled.Plain.Of(name).Cut(longestName).Text())
		}
		others := "Some of this is also possible through " + phrase.Listed(names, mostOthers) + "."
		blocks = append(blocks, prose(styled.Plain, others))
	}
	var rest List
	for _, level := range []reach.Level{reach.Review, reach.Asks, reach.Closed} {
		if targets := r.TargetsAt(level); targets != nil {
			rest.add(Level(level).Fit(LevelWidth), styled.Plain.Of(titlesOf(targets)))
		}
	}
	return append(blocks, rest)
}

// wayAround shows how the first of some open targets whose usual calls are stopped can still be reached.
func wayAround(r *project.Reach, targets []*reach.Target) styled.Line {
	for _, answer := range r.Answers {
		if slices.Contains(targets, answer.Target) && r.Prober.UsualLevel(answer.Target).NeedsAPerson() {
			return styled.Plain.Of(" The usual way to "+answer.Target.Title+" is stopped, but not ").
				Add(styled.Key, "`"+answer.Routes[0].Shown()+"`").Add(styled.Plain, ".")
		}
	}
	return nil
}

// causeInFull names a rule, what it opens, and one route. Only an unsure route needs its reason to be understood.
func causeInFull(p *reach.Prober, cause *project.Cause) (list List) {
	const longestName, longestRoute = 44, 140
	name := styled.Strong.Of(cause.Name).Cut(longestName)
	if allow := cause.Route.Allow; allow != nil {
		name = styled.Plain.Of("the rule ").Join(name).Add(styled.Faint, " ("+p.Where(allow.Place())+")")
	}
	list.add(nil, styled.Plain.Of("Because of ").Join(name).Add(styled.Plain, ":"))
	lines := []styled.Line{styled.Plain.Of(titlesOf(cause.Targets))}
	if cause.Route.Calls != nil {
		lines = append(lines, styled.Faint.Of("for example with ").Join(styled.Key.Of(cause.Route.Shown()).Cut(longestRoute)))
	}
	if cause.Route.Level == reach.Unsure || cause.Route.Calls == nil {
		lines = append(lines, styled.Faint.Of("because "+cause.Route.Doubt()).Cut(longestRoute))
	}
	list.add(styled.Indent(2).Join(Level(cause.Route.Level).Fit(LevelWidth)), lines...)
	return list
}

// titlesOf lists targets. Many secret files go by their topic.
func titlesOf(targets []*reach.Target) redact.Text {
	const mostOfATopic = 2
	counts := map[redact.Text]int{}
	for _, target := range targets {
		counts[target.Topic]++
	}
	var titles []redact.Text
	for _, target := range targets {
		title := target.Title
		if count := counts[target.Topic]; count > mostOfATopic {
			title = target.Topic + " in " + phrase.Count(count, "place")
		}
		if !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	return phrase.Listed(titles, len(titles))
}
