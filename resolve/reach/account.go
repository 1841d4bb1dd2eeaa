package reach

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// mostUnsure is how many openings an answer names. One is enough to make it unsure.
const mostUnsure = 5

// unaccounted yields, for each opening that may lead to a target, the loosest of its calls.
// goals holds what any code would need to get there. With none, only a tool of Claude Code's is the target.
func (p *Prober) unaccounted(target *Target, goals []access) iter.Seq[*Route] {
	return func(yield func(*Route) bool) {
		for _, needs := range goals {
			for tries := range p.leadsTo(target, needs) {
				if route, _ := p.firstThatRuns(tries, needs); !yield(route) {
					return
				}
			}
			for _, each := range p.runningCode() {
				each.needs = needs
				if !yield(p.loosest(each)) {
					return
				}
			}
		}
		for _, tool := range p.allOpenings().readingTools {
			if slices.ContainsFunc(goals, func(needs access) bool { return needs.reads != "" }) || target.Text == SendData {
				if !yield(p.loosest(tool)) {
					return
				}
			}
		}
	}
}

// sandboxWithholds reports whether every shell command runs in a sandbox that withholds something.
func (p *Prober) sandboxWithholds(needs access) bool {
	if !p.Sandbox.Runs() || p.Sandbox.AllowsRetry.On || p.allOpenings().hasPowerShell ||
		len(p.SandboxLists()[settings.Excluded]) > 0 {
		return false
	}
	level, _ := p.contain(needs, settings.Bypass) // the loosest that a subagent could have
	return level.NeedsAPerson()
}

// firstThatRuns tries the attempts of one opening, of which there must be one, and returns the loosest.
func (p *Prober) firstThatRuns(tries []attempt, needs access) (best *Route, by attempt) {
	for _, each := range tries {
		each.needs = needs
		if route := p.loosest(each); best == nil || route.Level.LooserThan(best.Level) {
			best, by = route, each
		}
		if best.Level == Unsure {
			break
		}
	}
	return best, by
}

// runningCode returns a few attempts that may run any code: the loosest inside the sandbox, and the loosest outside it.
// Such code reaches whatever the sandbox leaves open, so these stand for all others, whatever the target.
func (p *Prober) runningCode() []attempt {
	type situation struct {
		surface resolve.Surface
		mode    settings.Mode
	}
	find, _ := p.code.LoadOrStore(situation{p.In.Surface, p.Mode()}, sync.OnceValue(func() []attempt {
		found := p.loosestCode(access{noSandbox: true})
		if p.Sandbox.Runs() {
			found = append(found, p.loosestCode(access{})...)
		}
		return found
	}))
	return find.(func() []attempt)()
}

func (p *Prober) loosestCode(needs access) (found []attempt) {
	loosest := Closed
	for tries := range p.codeAttempts(p.sandboxWithholds(needs)) {
		route, by := p.firstThatRuns(tries, needs)
		if route.Level.LooserThan(loosest) {
			found, loosest = nil, route.Level
		}
		if route.Level == loosest && (loosest == Unsure || found == nil) {
			found = append(found, by)
		}
		if len(found) == mostUnsure {
			break
		}
	}
	return found
}

// codeAttempts yields the attempts of each opening that may run any code.
func (p *Prober) codeAttempts(skipsShell bool) iter.Seq[[]attempt] {
	return func(yield func([]attempt) bool) {
		for _, tool := range p.allOpenings().tools {
			if !yield([]attempt{tool}) {
				return
			}
		}
		writer := sync.OnceValue(p.projectWriter)
		for _, program := range p.started() {
			if tries := p.attemptsToChange(program, writer); tries != nil && !yield(tries) {
				return
			}
		}
		if skipsShell {
			return
		}
		for _, each := range p.allOpenings().commands {
			var tries []attempt
			switch why := each.whyAnyCode(); {
			case why != "":
				tries = p.attemptsOf(each, why)
			case each.runsProjectCode():
				tries = p.attemptsOf(each, "it runs the project's code, which Claude can change")
				for i := range tries {
					tries[i].calls = []resolve.Call{writer(), tries[i].calls[0]}
				}
			default:
				continue
			}
			if !yield(tries) {
				return
			}
		}
		yield(p.anyProgram())
	}
}

// anyProgram stands for what no rule names, and what a mode, the sandbox or a hook may still approve.
func (p *Prober) anyProgram() (tries []attempt) {
	for _, tool := range []string{rule.Bash, rule.Monitor, rule.PowerShell} {
		for _, name := range []string{compare.AnyProgram, oddFiller} {
			tries = append(tries, unsure("", resolve.Call{Tool: tool, Subject: name}))
		}
	}
	return tries
}

// projectWriter returns a call that changes a file of the project: one that runs without asking, if there is any.
func (p *Prober) projectWriter() resolve.Call {
	plainest := writing(path.Join(p.Stack.Project, compare.AnyFile), "")
	runs := func(call resolve.Call) bool { return !Unsure.LooserThan(p.loosest(direct(call)).Level) }
	calls := []resolve.Call{plainest, resolve.ShellCall("touch " + compare.AnyFile)}
	if p.uses(resolve.PowerShellTool) {
		calls = append(calls, resolve.PowerShellTool.Call("Set-Content "+compare.AnyFile+" -Value a"))
	}
	for _, file := range p.pathsAllowed(rule.Edit, func(*resolve.Rule) bool { return true }) {
		if host.Within(file, p.Stack.Project) {
			calls = append(calls, writing(file, ""))
		}
	}
	for _, each := range p.allOpenings().commands {
		if each.writesAnyFile() {
			calls = append(calls, each.calls(rule.Placeholder)[0])
		}
	}
	return calls[max(slices.IndexFunc(calls, runs), 0)]
}

// oddFiller stands for a wildcard, and is in no rule. Rules that stop it stop all that the wildcard admits.
const oddFiller = "_+_"

// attemptsOf returns calls that stand for all that an opening admits.
func (p *Prober) attemptsOf(of *opening, why redact.Text) (tries []attempt) {
	fillers := []string{rule.Placeholder}
	if of.Form != rule.Exact {
		fillers = slices.Concat(fillers, []string{oddFiller}, p.allOpenings().excludedEndings)
	}
	if of.Form == rule.Wildcard && strings.Contains(of.Key, "/") { // it may climb from its folder back to the project
		fillers = append(fillers, strings.Repeat("/..", strings.Count(of.Key, "/")+1)+p.Stack.Project+"/"+rule.Placeholder)
	}
	for _, filler := range fillers {
		for _, call := range of.calls(filler) {
			tries = append(tries, unsure(why, call))
		}
	}
	if of.Tool == rule.Bash { // a rule against all of Bash leaves Monitor
		tries = append(tries, unsure(why, resolve.Call{Tool: rule.Monitor, Subject: tries[0].calls[0].Subject}))
	}
	return tries
}
