package protect

import (
	"slices"
	"strconv"

	"permtui/fixes/edit"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/needs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
)

// withOrWithoutSandbox takes the sandbox if that leaves less open, and for a setup wherever it can.
func (p *planner) withOrWithoutSandbox() *planner {
	sandboxed := p.withSandbox()
	if sandboxed == nil || !p.request.IsForSetup {
		plain := p.fork()
		plain.askForTheRest()
		if sandboxed == nil || !sandboxed.beats(plain) && !plain.restsOnSandbox() {
			return plain
		}
	}
	sandboxed.keepHiddenFilesOutOfGit()
	sandboxed.keepPlaceholdersOutOfGit()
	return sandboxed
}

// withSandbox returns the plan with the sandbox on, failing closed, and with no way out to a target.
// It is nil where no sandbox can run.
func (p *planner) withSandbox() *planner {
	before := p.After().Sandbox
	if before.WhyUnavailable() != "" || p.request.WithoutSandbox && !before.Runs() {
		return nil
	}
	s := p.fork()
	s.ensure(true, func(now *sandbox.Sandbox) bool { return now.Enabled.On }, "enabled")
	if s.Err != nil || !s.After().Sandbox.Runs() {
		return nil
	}
	if !before.Approves() {
		s.ensure(false, func(now *sandbox.Sandbox) bool { return now.AutoAllow.On }, "autoAllowBashIfSandboxed")
	}
	if !p.request.Team || p.request.Strict { // a teammate on Windows could not start at all
		s.ensure(true, func(now *sandbox.Sandbox) bool { return now.Required.On }, "failIfUnavailable")
	}
	s.restrictRetry()
	if s.After().Sandbox.Approves() && !before.Approves() {
		return nil // it would run commands that ask today
	}
	for _, need := range p.request.Needs {
		s.give(need)
	}
	s.containFiles()
	s.reopenDependencies()
	s.reopenTrackedFiles()
	s.addRestrictions() // a host that it may reach opens further commands
	s.closeExits()
	s.askForTheRest()
	return s
}

// restrictRetry makes every retry outside the sandbox ask, even under an allow rule. A strict request forbids it.
func (p *planner) restrictRetry() {
	if p.request.Strict {
		p.ensure(false, func(now *sandbox.Sandbox) bool { return now.AllowsRetry.On }, "allowUnsandboxedCommands")
	}
	for _, shell := range p.After().Shells() {
		retry := shell.Call("example").Retrying()
		if p.After().Sandbox.AllowsRetry.On && !p.After().Decide(retry, p.request.In).Cause.HoldsInBypass() {
			p.AddRules(p.file(), settings.Ask, shell.Rule(settings.RetryParameter+":true"))
		}
	}
}

// beats reports whether the plan leaves less open than one without the sandbox.
// A pattern's files that do not exist yet can be as open in both. Then the files that the sandbox holds decide.
func (p *planner) beats(other *planner) bool {
	mine, theirs := p.exposure(), other.exposure()
	if mine != theirs || theirs == 0 {
		return mine < theirs
	}
	return slices.ContainsFunc(p.request.Targets, func(target *reach.Target) bool {
		return target.Files != nil && len(p.uncontained(target.Files)) < len(other.uncontained(target.Files))
	})
}

// restsOnSandbox reports whether the sandbox is all that holds some route back.
func (p *planner) restsOnSandbox() bool {
	return slices.ContainsFunc(p.routesTo(p.request.Targets...), func(route *reach.Route) bool {
		return route.Contained != "" && route.Verdict.Decision == resolve.Allow
	})
}

// ensure sets one of the sandbox's switches, in the narrowest file where that has an effect.
func (p *planner) ensure(want bool, read func(*sandbox.Sandbox) bool, key ...string) {
	for _, layer := range []layers.Layer{p.layer, layers.Local, layers.User} {
		if read(p.After().Sandbox) == want {
			return
		}
		trial := p.fork()
		trial.Set(trial.File(layer), append([]string{settings.KeySandbox}, key...), strconv.FormatBool(want))
		if read(trial.After().Sandbox) == want && p.mayChange(p.File(layer)) {
			p.adopt(trial)
		}
	}
}

// containFiles makes the sandbox hold each file of a target: by the target's own rule, or else by one for the file.
func (p *planner) containFiles() {
	const mostSingleFiles = 50
	for _, target := range p.request.Targets {
		files := target.Files
		if files == nil || files.Dir == "" {
			continue
		}
		p.ensure(false, func(now *sandbox.Sandbox) bool { return now.SkipsFiles.On }, "filesystem", "disabled")
		source := p.After().SourceDir(p.file())
		p.denyIfItHelps(files, files.RuleIn(p.After(), source))
		loose := p.uncontained(files)
		for _, file := range loose[:min(len(loose), mostSingleFiles)] {
			if p.Stack().Disk.Stat(file) != nil || files.Pattern == "" {
				// The sandbox goes by where a link leads.
				p.denyIfItHelps(files, rule.Format(files.Family, p.After().SpellPath(p.Stack().Disk.Resolve(file), "", source)))
				p.dropReopening(file)
			}
		}
	}
}

// uncontained leaves out the files that git tracks, which are never hidden, and those that the user chose to open.
func (p *planner) uncontained(files *reach.Files) []string {
	r := p.After()
	loose := slices.DeleteFunc(slices.Clone(files.Paths), func(file string) bool {
		isChosen := func(need needs.Need) bool {
			return need.List == settings.Readable && r.Absolute("/", need.Value) == file
		}
		return r.SandboxHolds(files.Family, file) || slices.ContainsFunc(p.request.Needs, isChosen)
	})
	if files.Family != rule.Read {
		return loose
	}
	isTracked := p.trackedAmong(loose)
	return slices.DeleteFunc(loose, func(file string) bool { return isTracked[file] })
}

func (p *planner) denyIfItHelps(files *reach.Files, text string) {
	trial := p.fork()
	trial.AddRules(p.file(), settings.Deny, text)
	if len(trial.uncontained(files)) < len(p.uncontained(files)) {
		p.adopt(trial)
	}
}

// dropReopening removes the allowRead entry that keeps a file readable.
func (p *planner) dropReopening(file string) {
	if _, hides := p.After().SandboxHides(file); !hides {
		if item := p.After().SandboxLists().Covering(settings.Readable, file); item != nil && item.Value == file {
			p.drop(*item)
		}
	}
}

// drop removes an entry of one of the sandbox's lists, and reports whether it could.
func (p *planner) drop(item sandbox.Item) bool {
	if !plan.Editable(item.File) || !p.mayChange(item.File) {
		return false
	}
	trial := p.fork()
	trial.EditAsFound(item.File, func(doc *edit.Doc) error { return doc.RemoveAt(item.Offset) })
	p.adopt(trial)
	return trial.Err == nil
}

// closeExits deals with each open route that leaves the sandbox or switches it off.
func (p *planner) closeExits() {
	const mostExits = 30
	if p.After().SandboxLists()[settings.Excluded] == nil && p.probers()[0].Mode() != settings.Bypass {
		return
	}
	for range mostExits {
		closesOne := func(route *reach.Route) bool { return route.Level.LooserThan(reach.Review) && p.closeExit(route) }
		if !slices.ContainsFunc(p.routesTo(p.request.Targets...), closesOne) {
			return
		}
	}
}

// closeExit prefers an ask rule, with which an excluded program still works. It reports whether it changed anything.
func (p *planner) closeExit(route *reach.Route) bool {
	if route.EditsSettings {
		return p.askFor(route.Restrictions...)
	}
	if len(route.Calls) == 0 || route.Verdict.Placement != resolve.Excluded {
		return false
	}
	r := p.After()
	for _, item := range r.SandboxLists()[settings.Excluded] {
		text := rule.Format(rule.Bash, item.Value)
		draft := r.Draft(text, settings.Ask, p.File(layers.Local).Gone())
		if r.WithOnly(settings.Ask, []*resolve.Rule{draft}).Decide(route.LastCall(), route.In).Rule != draft {
			continue
		}
		if slices.Contains(p.request.Needs, needs.Need{List: settings.Excluded, Value: item.Value}) {
			return false // the user chose it, knowing what it opens
		}
		if p.askFor(text) || p.drop(item) {
			return true
		}
	}
	return p.askFor(route.Restrictions...)
}
