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
	tone          styled.Tone
	word, meaning redact.Text
}{
	reach.Open:   {styled.Danger, "allowed", "Claude can do this without asking."},
	reach.Unsure: {styled.Caution, "unclear", "permtui cannot tell whether Claude can do this without asking."},
	reach.Review: {styled.Caution, "classifier", "Auto mode's classifier decides, and you are not asked."},
	reach.Asks:   {styled.Key, "asks", "Claude cannot do this without asking you."},
	reach.Closed: {styled.Good, "blocked", "Every way to do this is denied, or fails in the sandbox."},
}

// LevelWidth leaves room for a level before a target or a route.
const LevelWidth = len("classifier ")

// Level is a level for people.
func Level(level reach.Level) styled.Line { return levelStyles[level].tone.Of(levelStyles[level].word) }

// TargetLine is a target with its level.
func TargetLine(target *reach.Target, level reach.Level) styled.Line {
	return Level(level).Fit(LevelWidth).Add(styled.Strong, target.Title)
}

// Route is a route's calls after a label, and below them why.
func Route(route *reach.Route, label styled.Line) (list List) {
	const longest = 400
	list.add(label, styled.Key.Of(route.Shown()).Cut(longest))
	list.add(styled.Indent(label.Width()+2), styled.Faint.Of("because "+route.Why()).Cut(longest))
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
		list.add(Level(level).Fit(LevelWidth), styled.Plain.Of("in "+phrase.Listed(modes, len(modes))))
	}
	return list
}

// routesTried counts an answer's routes.
func routesTried(answer *reach.Answer) redact.Text {
	deciding := len(answer.Deciding())
	verb := [...]redact.Text{
		reach.Open:   phrase.Plural(deciding, " runs", " run") + " without asking.",
		reach.Unsure: " may work without asking.",
		reach.Review: phrase.Plural(deciding, " is", " are") + " left to the classifier.",
		reach.Asks:   phrase.Plural(deciding, " asks", " ask") + " first. Any others are blocked.",
		reach.Closed: phrase.Plural(deciding, " is", " are") + " blocked.",
	}[answer.Level]
	tried := phrase.Count(len(answer.Routes), "way")
	return "permtui tried " + tried + " to do this, and " + phrase.Number(deciding) + verb
}

// ReachDocument is what Claude can do without a person.
func ReachDocument(r *project.Reach) *Document {
	p := r.Prober
	title := styled.Strong.Of("What Claude can do without asking in ").Join(Mode(p.Mode())).Add(styled.Strong, " mode")
	blocks := []Block{Prose{title.Add(styled.Faint, " ("+redact.Name(p.In.Surface)+")")}}
	next := redact.Text("To stop one of these, run permtui protect TARGET.")
	if p.Stack.Site != nil {
		next = "To see which rule decides a call, run permtui why CALL --launch FILE."
	}
	if r.IsSummary {
		blocks = append(blocks, reachSummary(r)...)
		blocks = append(blocks, takenSummary(r))
		next += " For more detail, run permtui reach TARGET. A target is a file, a rule, or one of " +
			redact.Verbatim(strings.Join(reach.Names, ", ")) + "."
	} else {
		for i, answer := range r.Answers {
			blocks = append(blocks, reachInFull(answer)...)
			blocks = append(blocks, takenInFull(r, answer.Target))
			if r.ByMode != nil {
				blocks = append(blocks, LevelsByMode(r.ByMode[i]))
			}
		}
	}
	if slices.ContainsFunc(r.Answers, func(answer *reach.Answer) bool { return !answer.Level.NeedsAPerson() }) {
		blocks = append(blocks, prose(styled.Plain, next))
	}
	return &Document{
		Command:  "permtui reach",
		Subject:  p.Stack.Tilde(p.Stack.Project),
		IsReply:  true,
		Badges:   levelBadges(r.Answers),
		Sections: []Section{{Blocks: append(blocks, prose(styled.Faint, ReachLimits(r, r.Answers...)...))}},
	}
}

func reachInFull(answer *reach.Answer) []Block {
	const mostRoutes = 5
	var routes List
	for _, route := range AtMost(answer.Deciding(), mostRoutes) {
		routes = append(routes, Route(route, styled.Indent(2))...)
	}
	var lead List
	lead.add(Level(answer.Level).Fit(LevelWidth), styled.Strong.Of(answer.Target.Title), Meaning(answer.Level))
	return []Block{lead, routes, prose(styled.Faint, routesTried(answer))}
}

const branchCaveat = "Rules cannot list every way to push to a branch, so only your git server can protect it " +
	"for sure. Run permtui protect push to make Claude ask before every push."

// ReachLimits says what lies outside the routes that were tried, and what else could change the answers.
func ReachLimits(r *project.Reach, answers ...*reach.Answer) (limits []redact.Text) {
	p := r.Prober
	if refusal := p.Starts[p.In.Surface].Refusal; refusal != "" {
		limits = append(limits, "Claude Code does not start: "+refusal+".", "These are the answers if it did.")
	}
	limits = slices.Concat(limits, advise.SiteCaveats(p.Resolution), advise.ReleaseCaveats(p.Stack))
	if len(p.Stack.Unread()) > 0 {
		limits = append(limits, advise.OwnSettingsUnread)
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
		limits = append(limits, "The hooks saw only these calls. They may answer differently if one is written another way.")
	default:
		limits = append(limits, count+" may deny some of these calls. To find out, run permtui reach --run-hooks.")
	}
	if lacking := lackingPrograms(answers); lacking != nil {
		names := redact.Show(strings.Join(lacking, ", "))
		limits = append(limits, "This leaves out programs that are not on your PATH: "+names+".")
	}
	isUnsureBranch := func(answer *reach.Answer) bool { return answer.Target.IsOneBranch && answer.Level == reach.Unsure }
	if !r.IsSummary && slices.ContainsFunc(answers, isUnsureBranch) {
		limits = append(limits, branchCaveat)
	}
	if r.PastConversations > 0 {
		count := phrase.Plural(r.PastConversations, "conversation", phrase.Count(r.PastConversations, "conversation"))
		limits = append(limits, "permtui also looked for such calls in your latest "+count+
			". To search further back, run permtui history.")
	}
	if r.IsCutShort {
		limits = append(limits, "permtui did not search every folder for files.")
	}
	return append(limits, "permtui ran none of these calls. It does not check what your tests and build "+
		"already do, or what is sent to hosts that your settings name.")
}

// Meaning is a sentence on what a level means for a target.
func Meaning(level reach.Level) styled.Line { return styled.Plain.Of(levelStyles[level].meaning) }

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
			badges = badges.Join(levelStyles[level].tone.Badge(phrase.Number(count) + " " + levelStyles[level].word))
		}
	}
	return badges
}
