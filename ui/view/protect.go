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

// Change draws a level before and after.
func Change(before, after reach.Level) styled.Line {
	if before == after {
		return styled.Faint.Of("stays ").Join(Level(after))
	}
	return Level(before).Add(styled.Faint, " → ").Join(Level(after))
}

// changeWidth leaves room for the longest [Change].
const changeWidth = 22

// ProtectionLead is the effect in a sentence, and on further lines what it costs and leaves open.
func ProtectionLead(o *protect.Outcome) redact.Text {
	const mostNamed = 3
	var changes []redact.Text
	for i, answer := range o.After {
		changes = append(changes, answer.Target.Title+": "+Change(o.Before[i], answer.Level).Text())
	}
	headline := phrase.Capitalised(phrase.Listed(changes, mostNamed)) + "."
	sentences := slices.Concat([]redact.Text{headline}, ForecastSentences(o), protectionCaveats(o), costLines(o))
	return redact.Join(sentences, "\n")
}

// ProtectedTargets has each target before and after.
func ProtectedTargets(o *protect.Outcome) (list List) {
	for i, answer := range o.After {
		list.add(Change(o.Before[i], answer.Level).Fit(changeWidth), styled.Strong.Of(answer.Target.Title))
	}
	return list
}

// ProtectionRemarks says what stays open and why, and what the change costs.
func ProtectionRemarks(o *protect.Outcome) (list List) {
	const mostShown = 2
	open := slices.DeleteFunc(slices.Clone(o.After), func(answer *reach.Answer) bool { return answer.Level != reach.Open })
	for _, answer := range AtMost(open, mostShown) {
		list = append(list, Route(answer.Hardest(), styled.Danger.Of("Still open  "))...)
	}
	for _, route := range AtMost(unsureRoutes(o), mostShown) {
		list = append(list, Route(route, styled.Caution.Of("Unsure      "))...)
	}
	if at := slices.IndexFunc(o.After, func(answer *reach.Answer) bool { return answer.Level == reach.Review }); at >= 0 {
		list = append(list, Route(o.After[at].Hardest(), styled.Caution.Of("To review   "))...)
	}
	list.addSentences(slices.Concat(whyOpen(o, open), protectionCaveats(o), ForecastSentences(o), costLines(o))...)
	return list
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
		caveats = append(caveats, phrase.Listed(rules, 3)+" may admit a route that permtui does not know. To be sure, "+
			"narrow "+phrase.Plural(len(rules), "that rule, or move it", "those rules, or move them")+" to ask.")
	}
	return caveats
}

func protectionCaveats(o *protect.Outcome) []redact.Text {
	caveats := unsureCaveat(o)
	if o.IsOpenInBypass {
		caveats = append(caveats, "In bypass a route would still be open.")
	}
	if slices.ContainsFunc(o.After, func(answer *reach.Answer) bool { return answer.Target.IsOneBranch }) {
		caveats = append(caveats, branchCaveat)
	}
	return caveats
}

func whyOpen(o *protect.Outcome, open []*reach.Answer) []redact.Text {
	switch unavailable := o.Is.Sandbox.WhyUnavailable(); {
	case len(open) == 0:
		return nil
	case unavailable != "":
		return []redact.Text{"Rules alone cannot close that, and the sandbox cannot run here: " + unavailable + "."}
	case whySandboxStaysOff(o) != "":
		return []redact.Text{"Rules alone cannot close that, and " + whySandboxStaysOff(o) + "."}
	case open[0].Hardest().FromGit && o.Is.Stack.InGit(open[0].Target.Files.Paths...) != nil:
		return nil // the costs say what to do
	case open[0].Hardest().FromGit:
		return []redact.Text{"No setting closes that. Change the secret, and take the file out of git's history."}
	case o.Is.Mode() == settings.Bypass:
		return []redact.Text{"In bypass any command runs, so no rule can close that. Start in another mode."}
	}
	for _, answer := range open {
		if slices.ContainsFunc(answer.Deciding(), func(route *reach.Route) bool { return route.IsPlain }) {
			return []redact.Text{"Even a direct way stays open: no rule in your files can stop it."}
		}
	}
	if len(open[0].Hardest().Calls) > 1 {
		return []redact.Text{
			"The direct ways are guarded. But whoever may edit the project and run its code can do anything " +
				"that the sandbox, if any, leaves open.",
		}
	}
	return []redact.Text{
		"The direct ways are guarded, but no rule of yours closes this one without stopping ordinary work.",
	}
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
		return "with the auto-allow of " + file + ", the sandbox would run commands that ask today"
	}
	return ""
}

const costsTitle = "What will work differently:"

// Costs lists what will work differently.
func Costs(o *protect.Outcome) (list List) {
	list.addSentences(costLines(o)...)
	return list
}

func costLines(o *protect.Outcome) (lines []redact.Text) {
	if o.Costs != nil {
		lines = append(lines, costsTitle)
	}
	for _, cost := range o.Costs {
		lines = append(lines, bullet+cost)
	}
	return lines
}

// bullet starts an item of a list among sentences.
const bullet = "• "

// addSentences gives each a line of its own. The item of a list wraps beside its bullet.
func (l *List) addSentences(sentences ...redact.Text) {
	for _, sentence := range sentences {
		if item := redact.TrimPrefix(sentence, bullet); item != sentence {
			l.add(styled.Faint.Of(bullet), styled.Plain.Of(item))
		} else {
			l.add(nil, styled.Plain.Of(sentence))
		}
	}
}

// ForecastSentences say what the past calls would bring after a change.
func ForecastSentences(o *protect.Outcome) []redact.Text {
	const mostCauses = 3
	was, is := o.Today, o.Forecast
	calls := "Your last " + phrase.Count(o.Past.Total, "call")
	switch {
	case o.Past.Total == 0:
		return nil
	case is.Prompts() == was.Prompts() && is.Stopped <= was.Stopped:
		return []redact.Text{calls + " would bring as many prompts as now: " + phrase.Number(is.Prompts()) + "."}
	}
	sentence := calls + " would bring " + phrase.Count(is.Prompts(), "prompt") +
		" instead of " + phrase.Number(was.Prompts())
	if is.Hosts+is.Retries > 0 {
		sentence += redact.Sprintf(
			", with %s for hosts and %s to leave the sandbox",
			phrase.Number(is.Hosts),
			phrase.Number(is.Retries),
		)
	}
	if more := is.Stopped - was.Stopped; more > 0 {
		sentence += ", and " + phrase.Number(more) + " more would be refused"
	}
	sentence += "."
	if causes := is.Commonest(was); len(causes) > 0 {
		sentence += " The new ones are mostly for " + phrase.Listed(AtMost(causes, mostCauses), mostCauses) + "."
	}
	return []redact.Text{sentence}
}

// Offer says what an offer lets commands do, and what speaks for and against it.
func Offer(offer protect.Offer) (label, remark redact.Text) {
	label = offer.Shown()
	if offer.Calls > 0 {
		label += " (" + phrase.Count(offer.Calls, "past call") + ")"
	}
	return label, offer.Conflict
}
