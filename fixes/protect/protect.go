// Package protect plans the smallest change that leaves no known route to a target open.
//
// It adds the rules for the target itself, then switches the sandbox on if that helps, then closes what leads round
// both. Package reach judges each step. Start with [Request.Edit].
package protect

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/needs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// A Request says what to protect.
type Request struct {
	Targets []*reach.Target
	In      resolve.Situation
	// Team writes the shared file, judged without any personal one, and records the expectation.
	Team bool
	// Unattended writes the file of the --settings flag.
	Unattended bool
	// Strict lets no command leave the sandbox, not even with a prompt.
	Strict bool
	// WithoutSandbox never switches the sandbox on.
	WithoutSandbox bool
	// IsForSetup says that asking rarely counts too. The sandbox is taken wherever it can run, earlier choices stand,
	// and tools get their registries even where a script could misuse one.
	IsForSetup bool

	// Project is read if it is nil.
	Project *needs.Project
	// Needs are what the sandbox lets commands use. [Request.Apply] fills them in from the offers that are ticked.
	Needs []needs.Need
	// AllowsNeeded ticks every offer that opens no target.
	AllowsNeeded bool
	// Choices ticks or unticks offers, by their value. With InsistsOnChoices, one that names no offer is an error.
	Choices          map[string]bool
	InsistsOnChoices bool
}

// Title names the change.
func (r Request) Title() redact.Text {
	const most = 3
	var names []redact.Text
	for _, target := range r.Targets {
		names = append(names, target.Title)
	}
	return "Limit how Claude can " + phrase.Listed(names, most)
}

// Edit makes the change.
func (r Request) Edit(p *plan.Plan) {
	if r.Project == nil {
		r.Project = needs.Read(p.After())
	}
	base := r.planner(p)
	base.narrowTargets()
	asked := base.request.Targets
	usual := base.addFutureSecrets()
	base.addRestrictions()
	if p.Err != nil {
		return
	}
	best := base.withOrWithoutSandbox()
	best.holdFromEveryFolder()
	if r.Team {
		best.expectSecrets(usual, asked)
		best.expect()
	}
	*p = *best.Plan
}

func (r Request) planner(p *plan.Plan) *planner {
	return &planner{Plan: p, request: r, layer: r.Layer(p)}
}

// Layer is the one that the change goes to.
func (r Request) Layer(p *plan.Plan) layers.Layer {
	switch {
	case r.Unattended:
		return layers.Flags
	case r.Team:
		return layers.Project
	case !p.File(layers.Local).Personal():
		return layers.User
	}
	return layers.Local
}

// A planner is one way to go on with a plan.
type planner struct {
	*plan.Plan
	request Request
	layer   layers.Layer // the one to write

	whole, alone *resolve.Resolution // the last that After saw, and what it made of that
}

// After is the plan's outcome for those whom it is for. A team and an unattended run do without the local file.
func (p *planner) After() *resolve.Resolution {
	whole := p.Plan.After()
	switch {
	case p.whole == whole:
	case p.request.Team:
		p.whole, p.alone = whole, whole.RepositoryAlone()
	case p.request.Unattended:
		isLocal := func(f *layers.File) bool { return f.Layer == layers.Local }
		p.whole, p.alone = whole, whole.Again(whole.Stack.Without(isLocal))
	default:
		return whole
	}
	return p.alone
}

func (p *planner) fork() *planner {
	other := *p
	other.Plan = p.Clone()
	return &other
}

// adopt takes over a fork's changes, unless one of them failed.
func (p *planner) adopt(fork *planner) {
	if fork.Err == nil {
		*p.Plan = *fork.Plan
	}
}

func (p *planner) file() *layers.File { return p.File(p.layer) }

// mayChange reports whether something may be taken out of a file.
func (p *planner) mayChange(f *layers.File) bool {
	return f.Layer == p.layer || f.Personal() && !p.request.Team && !p.request.Unattended
}

// probers covers the starting mode, and those that are one Shift+Tab away. Bypass is looser than them all.
func (p *planner) probers() (probers []*reach.Prober) {
	first := reach.NewProber(p.After(), p.request.In)
	probers = append(probers, first)
	for _, mode := range []settings.Mode{settings.AcceptEdits, settings.Auto} {
		if first.Mode() != settings.Bypass && first.Mode() != mode && first.LockOn(mode) == nil && !p.request.Unattended {
			probers = append(probers, first.InMode(mode))
		}
	}
	return probers
}

// routesTo returns every route to some targets, in each mode that counts.
func (p *planner) routesTo(targets ...*reach.Target) (routes []*reach.Route) {
	for _, prober := range p.probers() {
		for _, target := range targets {
			routes = append(routes, prober.Ask(target).Routes...)
		}
	}
	return routes
}

// exposure measures what is left, to choose between plans. For a file every route counts, since the sandbox closes
// them for good. For a command only an open target does: closing some of its routes leaves it as open as before.
func (p *planner) exposure() (sum int) {
	const open, unsure, review = 1000, 30, 1
	weights := [...]int{reach.Open: open, reach.Unsure: unsure, reach.Review: review, reach.Asks: 0, reach.Closed: 0}
	for _, prober := range p.probers() {
		for _, target := range p.request.Targets {
			if target.Files == nil {
				if prober.Level(target) == reach.Open {
					sum += open
				}
				continue
			}
			for _, route := range prober.Ask(target).Routes {
				sum += weights[route.Level]
			}
		}
	}
	return sum
}

// addRestrictions adds the rules that stop each target's plain calls.
func (p *planner) addRestrictions() {
	for _, target := range p.request.Targets {
		p.denyFiles(target)
		for _, restriction := range reach.Missing(p.After(), target.Restrictions) {
			p.AddAsInProject(p.file(), restriction.List, restriction.Rule)
		}
		for _, prober := range p.probers() {
			for _, route := range prober.PlainRoutes(target) {
				if isOpen(route) {
					p.askFor(route.Restrictions...)
				}
			}
		}
	}
}

// isOpen also counts a route in a shell that this machine lacks, since the rules may serve one that has it.
func isOpen(route *reach.Route) bool { return route.Level == reach.Open || route.IsOpenElsewhere }

func (p *planner) denyFiles(target *reach.Target) {
	files := target.Files
	if files == nil {
		return
	}
	isLetThrough := func(file string) bool {
		return !p.After().Decide(resolve.Call{Tool: files.Family, Subject: file}, p.request.In).Cause.Refuses()
	}
	switch text := files.RuleIn(p.After(), p.After().SourceDir(p.file())); {
	case !slices.ContainsFunc(files.Paths, isLetThrough):
	case text != "":
		p.AddRules(p.file(), settings.Deny, text)
	case target.Text == reach.WriteOutside:
		p.Set(p.file(), settings.BlockWrites.Facts().Key, "true")
	}
}

// holdFromEveryFolder adds each file's whole path. Claude Code also reads the local file when it starts in a subfolder,
// and then measures any other rule from there. Recorded: "rules from a subfolder".
func (p *planner) holdFromEveryFolder() {
	if p.layer != layers.Local || !p.Stack().SharesLocalFile() {
		return
	}
	all := p.futureSecrets(p.Stack().Worktrees()...)
	for _, target := range p.request.Targets {
		if target.Files != nil && target.Files.Dir != "" {
			all = append(all, target.Files)
		}
	}
	for _, files := range all {
		here, there := p.After(), compare.Subfolder.Of(p.After())
		leaks := func(file string) bool {
			call := resolve.Call{Tool: files.Family, Subject: file}
			isLetThrough := !there.Decide(call, p.request.In).Cause.Refuses()
			isUncovered := here.Sandbox.Runs() && here.SandboxHolds(files.Family, file) &&
				!there.SandboxHolds(files.Family, file)
			return isLetThrough || isUncovered
		}
		if slices.ContainsFunc(files.Paths, leaks) {
			p.AddRules(p.file(), settings.Deny, files.RuleIn(here, ""))
		}
	}
}

// askFor adds ask rules, unless they would stop what any work needs.
func (p *planner) askFor(texts ...string) (isAdded bool) {
	r := p.After()
	for _, text := range texts {
		draft := r.Draft(text, settings.Ask, p.File(layers.Local).Gone())
		with := r.Adding(settings.Ask, []*resolve.Rule{draft})
		stops := func(command string) bool {
			call := resolve.Call{Tool: draft.Tool, Subject: command}
			return rule.IsShell(draft.Tool) && with.Decide(call, resolve.Situation{}).Rule == draft
		}
		if slices.ContainsFunc(everydayCommands, stops) {
			return false
		}
	}
	before := p.Stack()
	for _, text := range texts {
		p.AddAsInProject(p.file(), settings.Ask, text)
	}
	return p.Stack() != before
}

var everydayCommands = []string{"ls docs", "cat README.md", "grep a README.md", "git status", "git diff", "git log"}

// mostRounds is plenty: each round closes every route that is open, and few bring others to light.
const mostRounds = 8

// askForTheRest adds ask rules for the ways round each target, if that leaves none open in the starting mode.
// Half of them would cost prompts, and protect nothing.
func (p *planner) askForTheRest() {
	for _, target := range p.request.Targets {
		trial := p.fork()
		for range mostRounds {
			routes := trial.probers()[0].Ask(target).Routes
			if routes = slices.DeleteFunc(routes, func(route *reach.Route) bool { return !isOpen(route) }); len(routes) == 0 {
				p.adopt(trial)
				break
			}
			if !trial.askForEach(routes) {
				break
			}
		}
	}
}

// askForEach reports whether it changed anything.
func (p *planner) askForEach(routes []*reach.Route) bool {
	before := p.Stack()
	for _, route := range routes {
		approving := route.Verdict.Rule
		switch {
		case route.Restrictions != nil:
			p.askFor(route.Restrictions...)
		case approving != nil && approving.Form == rule.WholeTool && approving.Tool == route.LastCall().Tool &&
			rule.PathFamily(approving.Tool) == "" && approving.File.Layer == p.layer:
			p.RemoveRules([]*resolve.Rule{approving})
		}
	}
	return p.Stack() != before && p.Err == nil
}

// expect records what now holds, so that check fails if it ceases to. A target that the classifier or another
// program can still reach cannot be promised, but its plainest call can.
func (p *planner) expect() {
	prober := p.probers()[0]
	for _, target := range p.request.Targets {
		if prober.Level(target).NeedsAPerson() {
			p.Expect(expectation.Never, target.Text)
			continue
		}
		call, hasCall := target.PlainCall()
		if !hasCall || !prober.Decide(call, prober.In).Cause.HoldsInBypass() {
			continue
		}
		if fix, _ := fixes.ExpectAnswer(p.After(), call, prober.In); fix.Edit != nil {
			fix.Edit(p.Plan)
		}
	}
}
