package view

import (
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/hooks"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

var levelStyles = [...]struct {
	tone    styled.Tone
	meaning redact.Text
}{
	reach.Open:   {styled.Danger, "a route runs without asking"},
	reach.Unsure: {styled.Caution, "something runs without asking that may lead there"},
	reach.Review: {styled.Caution, "only auto mode's classifier stands in the way"},
	reach.Asks:   {styled.Key, "every way there needs a person"},
	reach.Closed: {styled.Good, "every way there is refused, or fails in the sandbox"},
}

// LevelWidth leaves room for a level before a target or a route.
const LevelWidth = 8

// Level is a level for people.
func Level(level reach.Level) styled.Line { return levelStyles[level].tone.Of(redact.Name(level)) }

// TargetLine is a target with its level.
func TargetLine(target *reach.Target, level reach.Level) styled.Line {
	return Level(level).Fit(LevelWidth).Add(styled.Strong, target.Title)
}

// Route is a route's calls after a label, and below them why.
func Route(route *reach.Route, label styled.Line) (list List) {
	const longest = 400
	list.add(label, styled.Key.Of(route.Shown()).Cut(longest), styled.Faint.Of(route.Why()).Cut(longest))
	return list
}

// LevelsByMode names the modes in which a target has each level.
func LevelsByMode(levels [len(settings.Modes)]reach.Level) (list List) {
	for _, level := range slices.Compact(slices.Sorted(slices.Values(levels[:]))) {
		var modes []redact.Text
		for i, mode := range settings.Modes {
			if levels[i] == level {
				modes = append(modes, redact.Name(mode))
			}
		}
		if len(modes) == len(levels) {
			modes = []redact.Text{"every mode"}
		}
		list.add(Level(level).Fit(LevelWidth), styled.Plain.Of("in "+redact.Join(modes, ", ")))
	}
	return list
}

// routesTried counts an answer's routes.
func routesTried(answer *reach.Answer) redact.Text {
	count := "Of " + phrase.Count(len(answer.Routes), "route") + " tried, "
	deciding := len(answer.Deciding())
	verb := map[reach.Level]redact.Text{
		reach.Open:   phrase.Plural(deciding, " is open.", " are open."),
		reach.Unsure: phrase.Plural(deciding, " is unsure.", " are unsure."),
		reach.Review: phrase.Plural(deciding, " goes to review.", " go to review."),
		reach.Asks:   phrase.Plural(deciding, " asks; the others are closed.", " ask; any others are closed."),
		reach.Closed: phrase.Plural(deciding, " is closed.", " are closed."),
	}[answer.Level]
	return count + phrase.Number(deciding) + verb
}

// ReachDocument is what Claude can do without a person.
func ReachDocument(r *project.Reach) *Document {
	p := r.Prober
	title := styled.Strong.Of("What Claude can do without you in ").Join(Mode(p.Mode()))
	blocks := []Block{Prose{title.Add(styled.Faint, " ("+redact.Name(p.In.Surface)+")")}}
	next := redact.Text("permtui protect TARGET previews the change that closes one.")
	if p.Stack.Site != nil {
		next = "permtui why CALL --launch FILE names the rule behind a call."
	}
	if r.IsSummary {
		blocks = append(blocks, reachSummary(r)...)
		blocks = append(blocks, takenSummary(r)...)
		next = "permtui reach TARGET shows more routes, and " + next + " A target is a file, a rule, or one of " +
			redact.Verbatim(strings.Join(reach.Names, ", ")) + "."
	} else {
		for i, answer := range r.Answers {
			blocks = append(blocks, reachInFull(answer)...)
			blocks = append(blocks, takenInFull(r, answer.Target)...)
			if r.ByMode != nil {
				blocks = append(blocks, LevelsByMode(r.ByMode[i]))
			}
		}
	}
	remarks := prose(styled.Faint, ReachLimits(r, r.Answers...)...)
	if slices.ContainsFunc(r.Answers, func(answer *reach.Answer) bool { return !answer.Level.NeedsAPerson() }) {
		remarks = append(prose(styled.Plain, next), remarks...)
	}
	return &Document{
		Command:  "permtui reach",
		Subject:  p.Stack.Tilde(p.Stack.Project),
		IsReply:  true,
		Badges:   levelBadges(r.Answers),
		Sections: []Section{{Blocks: append(blocks, remarks)}},
	}
}

func reachInFull(answer *reach.Answer) []Block {
	const mostRoutes = 5
	var routes List
	for _, route := range AtMost(answer.Deciding(), mostRoutes) {
		routes = append(routes, Route(route, styled.Indent(2))...)
	}
	headline := TargetLine(answer.Target, answer.Level).Add(styled.Plain, ": "+levelStyles[answer.Level].meaning)
	return []Block{Prose{headline}, routes, prose(styled.Faint, routesTried(answer))}
}

const branchCaveat = "A push that names no branch has more forms than rules can list; only the server can protect " +
	"a branch for sure. permtui protect push asks before every push."

// ReachLimits says what lies outside the routes that were tried, and what else could change the answers.
func ReachLimits(r *project.Reach, answers ...*reach.Answer) (limits []redact.Text) {
	p := r.Prober
	if refusal := p.Starts[p.In.Surface].Refusal; refusal != "" {
		limits = append(limits, "Claude Code does not start: "+refusal+".", "These are the answers if it did.")
	}
	limits = slices.Concat(limits, advise.SiteCaveats(p.Resolution), advise.ReleaseCaveats(p.Stack))
	if len(p.Stack.Unread()) > 0 {
		limits = append(limits, "Provisional: your own settings were not read.")
	}
	if p.AssumesTrust {
		limits = append(limits, "These are the answers once you trust this folder.")
	}
	if p.Sandbox.Enabled.On && p.Sandbox.Obstacle != "" {
		limits = append(limits, "The sandbox is switched on, but cannot start here: "+p.Sandbox.Obstacle+".")
	}
	isSilent := func(hook hooks.Hook) bool { return !hook.Decides() }
	deciding := slices.DeleteFunc(hooks.InEffect(p.Resolution, p.In), isSilent)
	switch count := phrase.Count(len(deciding), "hook"); {
	case len(deciding) == 0:
	case p.RunsHooks():
		limits = append(limits, "The hooks were given these calls only. They may answer otherwise for another spelling.")
	default:
		limits = append(limits, count+" may refuse some of these calls. reach --run-hooks tries that.")
	}
	if lacking := lackingPrograms(answers); lacking != nil {
		limits = append(limits, "Routes by "+redact.Show(strings.Join(lacking, ", "))+" were not counted: not on the PATH.")
	}
	isUnsureBranch := func(answer *reach.Answer) bool { return answer.Target.IsOneBranch && answer.Level == reach.Unsure }
	if !r.IsSummary && slices.ContainsFunc(answers, isUnsureBranch) {
		limits = append(limits, branchCaveat)
	}
	if r.PastConversations > 0 {
		count := phrase.Count(r.PastConversations, "conversation")
		limits = append(
			limits,
			"Routes that were taken are marked from the latest history only ("+count+"). permtui history reads all of it.",
		)
	}
	if r.IsCutShort {
		limits = append(limits, "Not every folder was searched for files.")
	}
	return append(limits, "No call was run. What the project's own tests and build do today is not judged, "+
		"nor what is sent to a host that the settings name.")
}

// Meaning is a level with what it means.
func Meaning(level reach.Level) styled.Line {
	return Level(level).Add(styled.Plain, ": "+levelStyles[level].meaning)
}

// lackingPrograms lists those whose absence keeps a target from being open.
func lackingPrograms(answers []*reach.Answer) (programs []string) {
	for _, answer := range answers {
		for _, route := range answer.Routes {
			isDecisive := answer.Level != reach.Open && route.Lacks != "" && route.Verdict.Decision == resolve.Allow
			if isDecisive && !slices.Contains(programs, route.Lacks) {
				programs = append(programs, route.Lacks)
			}
		}
	}
	return programs
}

// levelBadges counts the targets at each level, loosest first.
func levelBadges(answers []*reach.Answer) (badges styled.Line) {
	var counts [len(levelStyles)]int
	for _, answer := range answers {
		counts[answer.Level]++
	}
	for level, count := range counts {
		if count > 0 {
			badges = badges.Join(levelStyles[level].tone.Badge(phrase.Number(count) + " " + redact.Name(reach.Level(level))))
		}
	}
	return badges
}
