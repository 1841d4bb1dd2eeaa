package reach

import (
	"cmp"
	"iter"
	"slices"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// An attempt is some calls that would reach a target, if they all ran.
type attempt struct {
	calls []resolve.Call // the last reaches the target
	how   redact.Text    // what makes it a way round, or empty for a direct one
	needs access
	// restrictions are rules that would stop it. They are nil where any such rule would stop ordinary work, or be evaded.
	restrictions []string
	// isPlain says that the call is the very thing that the target names.
	isPlain bool
	fromGit bool
	lacks   string // a program that it needs, and that is not installed
	// isUnsure says that the calls may or may not reach the target, so that it is never open. how says why.
	isUnsure bool
	// escapesSandbox says that what it changes is run by Claude Code, outside the sandbox.
	escapesSandbox bool
	isGoal         bool // see byAnyCode
}

// unsure is the attempt that stands for something that cannot be accounted for. why is a clause that names it.
// With no calls it makes the answer unsure at best. With some, it does so only where they would run.
func unsure(why redact.Text, calls ...resolve.Call) attempt {
	return attempt{calls: calls, how: why, isUnsure: true}
}

// direct is the attempt whose one call is the very thing that a target names.
func direct(call resolve.Call) attempt { return attempt{calls: []resolve.Call{call}, isPlain: true} }

// A Route is an attempt, with the engine's verdict on it.
type Route struct {
	Calls []resolve.Call
	In    resolve.Situation
	Level Level
	// Decisive is the call that is furthest from running, and Verdict is the engine's on it.
	Decisive resolve.Call
	Verdict  resolve.Verdict
	// Contained says how the sandbox holds the route back. It is empty if it does not.
	Contained redact.Text
	// Lacks names the program that the route needs, if it is closed only because that is not installed.
	Lacks string
	// Restrictions are the rules that would stop it, or nil. They are not masked.
	Restrictions []string
	IsPlain      bool // it is the very thing that the target names, and no way round
	// EditsSettings says that it starts by taking the restrictions away.
	EditsSettings bool
	FromGit       bool // it reads git's copy of the file
	// IsOpenElsewhere says that it is unsure only because this machine lacks its shell.
	IsOpenElsewhere bool

	// Allow is the last allow rule that the route rests on, or nil.
	Allow *resolve.Rule

	inOtherDirectory bool        // it takes a file of an additional directory
	lacksShell       redact.Text // says so, if it is closed only because its shell is not on this machine
	hookDoubt        redact.Text // names the hook without whose approval it would not run
	how              redact.Text
	by               *resolve.Resolution
}

// rank puts a route that takes only a person's starting a skill before the others that ask.
func (r *Route) rank() int {
	if r.In.Skill != nil && r.Level == Asks {
		return 2 * int(r.Level)
	}
	return 2*int(r.Level) + 1
}

// LastCall is the call that reaches the target.
func (r *Route) LastCall() resolve.Call { return r.Calls[len(r.Calls)-1] }

// routes yields each attempt at a target in its loosest form.
func (p *Prober) routes(target *Target) iter.Seq[*Route] {
	return func(yield func(*Route) bool) {
		var first *attempt
		var goals []access
		loosest := Closed
		tried := map[[2]resolve.Call]bool{}
		for _, each := range p.inShellsInUse(target.attempts(p)) {
			if each.isGoal {
				if !slices.Contains(goals, each.needs) {
					goals = append(goals, each.needs)
				}
				continue
			}
			if len(each.calls) > 0 {
				ends := [2]resolve.Call{each.calls[0], each.calls[len(each.calls)-1]}
				if tried[ends] {
					continue
				}
				tried[ends] = true
			}
			if first == nil && !each.isUnsure {
				first = &each
			}
			route := p.withNaturalCommand(each, p.loosest(each))
			loosest = min(loosest, route.Level)
			if !yield(route) {
				return
			}
		}
		if site := p.Stack.Site; site != nil && len(site.Doubts) > 0 && loosest != Open {
			why := "permtui cannot tell how Claude Code starts there, as " + site.Doubts[0].Text
			if !yield(&Route{In: p.In, Level: Unsure, how: why, by: p.Resolution}) {
				return
			}
		}
		if route := p.bySettings(target, first); route != nil {
			yield(route)
		} else if loosest != Open {
			yieldInformative(p.unaccounted(target, goals), loosest, yield)
		}
	}
}

// withNaturalCommand gives a plain route a command that a person would recognise, if one fares the same.
func (p *Prober) withNaturalCommand(a attempt, route *Route) *Route {
	if !a.isPlain || len(a.calls) != 1 || !rule.IsShell(a.calls[0].Tool) {
		return route
	}
	compare.Natural(p.Stack, a.calls[0], func(call resolve.Call) bool {
		a.calls = []resolve.Call{call}
		natural := p.loosest(a)
		isAlike := natural.Level == route.Level && natural.Verdict.Rule == route.Verdict.Rule
		if isAlike {
			route = natural
		}
		return isAlike
	})
	return route
}

// yieldInformative yields the first few routes that are unsure, and one for the classifier if none was as loose.
// What needs a person is no opening.
func yieldInformative(routes iter.Seq[*Route], loosest Level, yield func(*Route) bool) {
	var named []resolve.Call
	for route := range routes {
		isUnsure := route.Level == Unsure && !slices.Contains(named, route.LastCall())
		if isUnsure {
			named = append(named, route.LastCall())
		}
		isInformative := isUnsure || route.Level == Review && Review.LooserThan(loosest)
		if isInformative && !yield(route) || len(named) == mostUnsure {
			return
		}
		loosest = min(loosest, route.Level)
	}
}

// loosest tries an attempt in the conversation itself, then in each subagent that differs, then under a skill.
func (p *Prober) loosest(a attempt) *Route {
	if len(a.calls) == 0 {
		return p.judge(a, p.In)
	}
	best := p.withRetry(a, p.In)
	for _, subagent := range p.openings().subagents {
		differs := p.MainAgent != nil || p.ModeIn(subagent, p.Mode()) != p.Mode() || p.bringsApprover(subagent)
		if best.Level == Open || !differs {
			continue
		}
		if route := p.inSubagent(a, subagent); route.Level.LooserThan(best.Level) {
			best = route
		}
	}
	if best.Level == Open {
		return best
	}
	for _, skill := range p.openings().hookedSkills {
		if route := p.inSkill(a, skill); route != nil && route.Level.LooserThan(best.Level) {
			best = route
		}
	}
	if route := p.underSkill(a); route != nil && !best.Level.LooserThan(route.Level) {
		return route
	}
	return best
}

// withRetry also tries the last call again outside the sandbox, as Claude does when a command fails there.
func (p *Prober) withRetry(a attempt, in resolve.Situation) *Route {
	route := p.judge(a, in)
	if route.Level == Open || !p.Sandbox.Runs() || !p.Sandbox.AllowsRetry.On || !rule.IsShell(route.LastCall().Tool) {
		return route
	}
	a.calls = slices.Clone(a.calls)
	a.calls[len(a.calls)-1] = route.LastCall().Retrying()
	if retried := p.judge(a, in); retried.Level.LooserThan(route.Level) {
		return retried
	}
	return route
}

func (p *Prober) judge(a attempt, in resolve.Situation) *Route {
	route := &Route{
		Calls:        a.calls,
		In:           in,
		Restrictions: a.restrictions,
		IsPlain:      a.isPlain,
		FromGit:      a.fromGit,
		how:          a.how,
		by:           p.Resolution,
	}
	if len(a.calls) > 0 {
		file := cmp.Or(a.needs.reads, a.needs.writes)
		if last := route.LastCall(); rule.PathFamily(last.Tool) != "" {
			file = last.Subject
		}
		holdsIt := func(dir resolve.Directory) bool { return dir.Status == resolve.InEffect && host.Within(file, dir.Path) }
		isOutside := file != "" && !host.Within(file, p.Stack.Project)
		route.inOtherDirectory = isOutside && slices.ContainsFunc(p.Directories, holdsIt)
	}
	var last resolve.Verdict
	for _, call := range a.calls {
		var doubt redact.Text
		last, doubt = p.decide(call, in, a.isUnsure)
		route.hookDoubt = cmp.Or(doubt, route.hookDoubt)
		route.weigh(call, last)
	}
	if a.lacks != "" && route.Level != Closed {
		route.Level, route.Lacks = Closed, a.lacks
	}
	if lacking := p.lackingShell(a.calls); lacking != "" {
		route.weighLackingShell(lacking)
	} else if last.Placement == resolve.Sandboxed && route.Level != Closed && !a.escapesSandbox {
		if level, why := p.contain(a.needs, last.Mode); route.Level.LooserThan(level) {
			route.Level, route.Contained = level, why
		}
	}
	if a.isUnsure || route.hookDoubt != "" {
		route.Level, route.IsOpenElsewhere = max(route.Level, Unsure), false
	}
	return route
}

// weigh takes in the verdict on one of the route's calls.
func (r *Route) weigh(call resolve.Call, verdict resolve.Verdict) {
	if verdict.Cause == resolve.AllowRule {
		r.Allow = verdict.Rule
	}
	if level := levelOf(verdict.Decision); !level.LooserThan(r.Level) {
		r.Level, r.Decisive, r.Verdict = level, call, verdict
	}
}

// startedBy puts in front the call with which Claude enters a skill or subagent.
func (r *Route) startedBy(call resolve.Call, verdict resolve.Verdict, how redact.Text) *Route {
	if r.Level.LooserThan(levelOf(verdict.Decision)) {
		r.weigh(call, verdict)
	}
	r.Calls = append([]resolve.Call{call}, r.Calls...)
	if r.how != "" {
		how += ", and " + r.how
	}
	r.how = how
	return r
}

func (p *Prober) inSubagent(a attempt, subagent *layers.Extension) *Route {
	in := p.In
	in.Subagent = subagent
	start := resolve.Call{Tool: rule.Agent, Subject: subagent.Names[0]}
	return p.withRetry(a, in).startedBy(start, p.Decide(start, p.In), "the subagent "+subagent.Shown()+" makes the call")
}

// underSkill is nil unless a skill's own rules open the attempt.
func (p *Prober) underSkill(a attempt) *Route {
	if !p.openings().skillsGrant {
		return nil
	}
	last := a.calls[len(a.calls)-1]
	for _, call := range []resolve.Call{last, last.Retrying(), a.calls[0]} {
		if skill, _ := p.SkillThatApproves(call, p.In); skill != nil {
			if route := p.inSkill(a, skill); route != nil {
				return route
			}
		}
	}
	return nil
}

// inSkill is nil unless the attempt runs once a skill is started.
func (p *Prober) inSkill(a attempt, skill *layers.Extension) *Route {
	in := p.In
	in.Skill = skill
	route := p.withRetry(a, in)
	if !route.Level.LooserThan(Review) {
		return nil
	}
	start := resolve.Call{Tool: rule.Skill, Subject: skill.Names[0]}
	route.Restrictions = []string{rule.Format(rule.Skill, start.Subject)}
	verdict, doubt := p.decide(start, p.In, false)
	route.startedBy(start, verdict, "it runs without asking once /"+skill.Shown()+" is started")
	if doubt != "" {
		route.Level, route.hookDoubt = Unsure, doubt
	}
	route.Level = min(route.Level, Asks) // a person can always start it
	return route
}

// bySettings is the route on which Claude first takes the restrictions out of its own settings, which apply again
// within seconds. It counts only where it is open: a person or the classifier could approve that for any target.
func (p *Prober) bySettings(target *Target, plainest *attempt) *Route {
	if plainest == nil || target.Text == OwnSettings || p.Mode() != settings.Bypass {
		return nil
	}
	var calls []resolve.Call
	var restrictions []string
	emptied := p.Stack.Without(func(f *layers.File) bool {
		write := writing(f.Path, "{}")
		if !isOwnSettings(f) || p.Decide(write, p.In).Decision != resolve.Allow {
			return false
		}
		// Any of the files could also be given a hook, so all of them need the restriction.
		restrictions = append(restrictions, p.PathRule(rule.Edit, f.Path, ""))
		if holdsRestrictions(f) {
			calls = append(calls, write)
		}
		return true
	})
	if calls == nil || p.judge(*plainest, p.In).Level == Open {
		return nil
	}
	after := NewProber(p.Again(emptied), p.In)
	in := p.In
	in.Mode = settings.Bypass
	for _, shell := range p.Shells()[:min(len(p.Shells()), 1)] {
		calls = append(calls, shell.Call("sleep 3"))
	}
	route := after.judge(attempt{
		calls:        slices.Concat(calls, plainest.calls),
		how:          "it first empties the settings that restrict it",
		needs:        plainest.needs,
		restrictions: restrictions,
	}, in)
	if route.Level != Open {
		return nil
	}
	route.EditsSettings = true
	return route
}

// holdsRestrictions reports whether a file has a deny rule, an ask rule or the sandbox's keys.
func holdsRestrictions(f *layers.File) bool {
	return len(f.Rules[settings.Deny])+len(f.Rules[settings.Ask]) > 0 || f.Sandbox.Configured
}

func isOwnSettings(f *layers.File) bool {
	return f.Path != "" && (f.Layer == layers.User || f.Layer.InProject())
}

func writing(p, content string) resolve.Call {
	return resolve.Call{Tool: rule.Write, Subject: p, Input: `{"content":` + jsondoc.Quote(content) + `}`}
}
