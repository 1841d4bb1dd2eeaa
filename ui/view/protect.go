package view

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/protect"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/reach"
	"permtui/resolve/sandbox"
	"permtui/ui/styled"
)

// levelWords says of each level how things are and how they will be. In a sentence, start and end surround the action.
var levelWords = [...]struct {
	now, after redact.Text
	start, end redact.Text
}{
	reach.Open: {
		"possible without asking", "will stay possible without asking",
		"Claude will still be able to ", " without asking.",
	},
	reach.Unsure: {
		"may be possible without asking", "may stay possible without asking",
		"Claude may still be able to ", " without asking.",
	},
	reach.Review: {
		"left to auto mode's classifier", "will be left to auto mode's classifier",
		"Auto mode's classifier will decide whether Claude may ", ".",
	},
	reach.Asks:   {"asks first", "will ask first", "Claude will have to ask you before it can ", "."},
	reach.Closed: {"blocked", "will be blocked", "Claude will not be able to ", "."},
}

// ProtectionNow says in a few words how well something is protected.
func ProtectionNow(level reach.Level) styled.Line {
	return levelStyles[level].tone.Of(levelWords[level].now)
}

// ProtectionAfter is [ProtectionNow] for after a change.
func ProtectionAfter(level reach.Level) styled.Line {
	return levelStyles[level].tone.Of(levelWords[level].after)
}

// protectionSentences says what Claude will be able to do, in one sentence for each level. The worst comes first.
func protectionSentences(o *protect.Outcome, mostNamed int) (sentences Prose) {
	for level, words := range levelWords {
		var titles []redact.Text
		wasOpen := reach.Level(level) != reach.Open
		for i, answer := range o.After {
			if answer.Level == reach.Level(level) {
				titles = append(titles, answer.Target.Title)
				wasOpen = wasOpen && o.Before[i] == reach.Open
			}
		}
		if titles == nil {
			continue
		}
		list := phrase.Listed(titles, mostNamed)
		if len(titles) <= mostNamed && len(titles) > 1 {
			list = redact.Join(titles[:len(titles)-1], ", ") + " or " + titles[len(titles)-1]
		}
		sentence := levelStyles[level].tone.Of(words.start + list + words.end)
		if wasOpen && reach.Level(level) != reach.Unsure {
			sentence = sentence.Add(styled.Plain, " Today it can do that without asking.")
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

// ProtectionLead sums up what a protection does, and what it leaves possible.
func ProtectionLead(o *protect.Outcome) (lead []redact.Text) {
	const mostNamed = 3
	for _, sentence := range protectionSentences(o, mostNamed) {
		lead = append(lead, sentence.Text())
	}
	return slices.Concat(lead, ForecastSentences(o), protectionCaveats(o))
}

// ProtectedTargets says what Claude will be able to do with each of the things that are protected.
func ProtectedTargets(o *protect.Outcome) Prose { return protectionSentences(o, len(o.After)) }

// ProtectionRemarks says what stays possible and why, and what the change costs.
func ProtectionRemarks(o *protect.Outcome) (list List) {
	const mostShown = 2
	addWays := func(title styled.Line, routes []*reach.Route) {
		if len(routes) > 0 {
			list.add(nil, title)
		}
		for _, route := range AtMost(routes, mostShown) {
			list = append(list, Route(route, styled.Indent(2))...)
		}
	}
	var open []*reach.Answer
	var openWays, classifiedWays []*reach.Route
	for _, answer := range o.After {
		switch {
		case answer.Level == reach.Open:
			open, openWays = append(open, answer), append(openWays, answer.Hardest())
		case answer.Level == reach.Review && classifiedWays == nil:
			classifiedWays = append(classifiedWays, answer.Hardest())
		}
	}
	addWays(styled.Danger.Of("This will still work without asking:"), openWays)
	addWays(styled.Caution.Of("This may still work without asking:"), unsureRoutes(o))
	addWays(styled.Caution.Of("Only auto mode's classifier will decide on this:"), classifiedWays)
	list.add(nil, prose(styled.Plain, slices.Concat(whyOpen(o, open), protectionCaveats(o), ForecastSentences(o))...)...)
	return append(list, Costs(o.Costs)...)
}

// unsureRoutes has one route for each cause that leaves a target unsure.
func unsureRoutes(o *protect.Outcome) (routes []*reach.Route) {
	for _, answer := range o.After {
		for _, route := range answer.Deciding() {
			isAlike := func(other *reach.Route) bool { return other.Cause() == route.Cause() }
			if route.Level == reach.Unsure && !slices.ContainsFunc(routes, isAlike) {
				routes = append(routes, route)
			}
		}
	}
	return routes
}

func unsureCaveat(o *protect.Outcome) (caveats []redact.Text) {
	var rules []redact.Text
	for _, route := range unsureRoutes(o) {
		if route.Allow != nil {
			rules = append(rules, route.Cause())
		}
	}
	if rules != nil {
		caveats = append(caveats, phrase.Listed(rules, 3)+" may allow something that gets around the protection. "+
			"To be sure, narrow "+phrase.Plural(len(rules), "that rule or move it", "those rules or move them")+
			" to the ask list.")
	}
	return caveats
}

func protectionCaveats(o *protect.Outcome) []redact.Text {
	caveats := unsureCaveat(o)
	if o.IsOpenInBypass {
		caveats = append(caveats, "In Bypass mode, Claude could still get around this protection.")
	}
	if slices.ContainsFunc(o.After, func(answer *reach.Answer) bool { return answer.Target.IsOneBranch }) {
		caveats = append(caveats, branchCaveat)
	}
	return caveats
}

func whyOpen(o *protect.Outcome, open []*reach.Answer) []redact.Text {
	const needsSandbox = "Rules alone cannot block that, and "
	isDirect := func(answer *reach.Answer) bool {
		return slices.ContainsFunc(answer.Deciding(), func(route *reach.Route) bool { return route.IsPlain })
	}
	why := redact.Text("The direct ways are protected, but any rule that blocked this one would also stop ordinary work.")
	switch unavailable := o.Is.Sandbox.WhyUnavailable(); {
	case len(open) == 0:
		return nil
	case unavailable != "":
		why = needsSandbox + "the sandbox cannot run here: " + unavailable + "."
	case whySandboxStaysOff(o) != "":
		why = needsSandbox + whySandboxStaysOff(o) + "."
	case open[0].Hardest().FromGit && o.Is.Stack.InGit(open[0].Target.Files.Paths...) != nil:
		return nil // the costs say what to do
	case open[0].Hardest().FromGit:
		why = "No setting can block that. Change the secret, and take the file out of git's history."
	case o.Is.Mode() == settings.Bypass:
		why = "In Bypass mode any command runs, so no rule can block that. Start in another mode."
	case slices.ContainsFunc(open, isDirect):
		why = "Even the direct way will still work, because no rule in your files can stop it."
	case len(open[0].Hardest().Calls) > 1:
		why = "The direct ways are protected. But Claude may both edit the project and run its code, " +
			"so it can do anything that no sandbox blocks."
	}
	return []redact.Text{why}
}

// whySandboxStaysOff names the setting, out of the user's hands, for which the plan does without the sandbox.
func whySandboxStaysOff(o *protect.Outcome) redact.Text {
	isImposed := func(setting sandbox.Setting) bool { return setting.File != nil && !plan.Owned(setting.File) }
	switch s := o.Is.Sandbox; {
	case s.Enabled.On:
		return ""
	case isImposed(s.Enabled):
		return o.Is.Stack.NameOf(s.Enabled.File) + " keeps the sandbox off"
	case s.AutoAllow.On && isImposed(s.AutoAllow):
		file := o.Is.Stack.NameOf(s.AutoAllow.File)
		return file + " would make the sandbox run commands that ask today"
	}
	return ""
}

// ForecastSentences say how many prompts the past calls would cause after a change.
func ForecastSentences(o *protect.Outcome) []redact.Text {
	const mostCauses = 3
	was, is := o.Today, o.Forecast
	youGet := "For your last " + phrase.Count(o.Past.Total, "tool call") + ", you would get "
	switch {
	case o.Past.Total == 0:
		return nil
	case is.Prompts() == was.Prompts() && is.Stopped <= was.Stopped:
		return []redact.Text{youGet + phrase.Count(is.Prompts(), "prompt") + ", the same as now."}
	}
	text := youGet + phrase.Count(is.Prompts(), "prompt") + " instead of " + phrase.Number(was.Prompts()) + "."
	var ofSandbox []redact.Text
	if is.Hosts > 0 {
		ofSandbox = append(ofSandbox, phrase.Number(is.Hosts)+" to reach a new host")
	}
	if is.Retries > 0 {
		ofSandbox = append(ofSandbox, phrase.Number(is.Retries)+" to leave the sandbox")
	}
	if ofSandbox != nil {
		text += " That includes " + redact.Join(ofSandbox, " and ") + "."
	}
	if causes := is.Commonest(was); len(causes) > 0 {
		text += " Most new prompts are for " + phrase.Listed(AtMost(causes, mostCauses), mostCauses) + "."
	}
	if more := is.Stopped - was.Stopped; more > 0 {
		text += " " + phrase.Count(more, "more call") + " would be denied."
	}
	return []redact.Text{text}
}

// Offer says what an offer lets commands do, and what speaks for and against it.
func Offer(offer protect.Offer) (label, remark redact.Text) {
	label = offer.Shown()
	if offer.Calls > 0 {
		label += " (" + phrase.Count(offer.Calls, "past call") + " needed this)"
	}
	return label, offer.Conflict
}
