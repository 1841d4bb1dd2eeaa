package protect

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/needs"
	"permtui/resolve/parallel"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
)

// An Offer is something that the sandbox could let commands use. The user decides.
type Offer struct {
	needs.Need
	Calls int // of the past, that lack it
	// Conflict says what else it would let Claude do. It is empty if it opens no target.
	Conflict redact.Text
	IsTicked bool
}

// offers lists what the work would lack under a plan: first what conflicts with a protection,
// since that needs the user's thought.
func (r Request) offers(before *resolve.Resolution, protected *plan.Plan, wanted map[needs.Need]int) []Offer {
	const mostOthers = 8
	base := r.planner(protected)
	after := base.After()
	if !after.Sandbox.Runs() {
		return nil
	}
	routine := r.Project.OfTools(after)
	var others []needs.Need
	for _, need := range slices.SortedFunc(maps.Keys(wanted), func(a, b needs.Need) int {
		return cmp.Or(wanted[b]-wanted[a], cmp.Compare(a.Value, b.Value))
	}) {
		switch {
		case slices.Contains(routine, need):
		case need.IsRoutine():
			routine = append(routine, need)
		case len(others) < mostOthers:
			others = append(others, need)
		}
	}
	for _, need := range append(r.Project.OfGit(after), r.namedHosts(after)...) {
		if !slices.Contains(others, need) && !slices.Contains(routine, need) {
			others = append(others, need)
		}
	}
	levels := parallel.Map(r.Targets, base.probers()[0].Level)
	var offers []Offer
	for _, need := range slices.Concat(routine, others) {
		trial := base.fork()
		trial.give(need)
		if trial.Err != nil || !need.IsMetIn(trial.After()) || r.Strict && need.List == settings.Excluded {
			continue
		}
		offer := Offer{Need: need, Calls: wanted[need], Conflict: trial.openedSince(need, levels)}
		offer.IsTicked = r.startsTicked(before, after, &offer)
		if need.List == settings.Excluded && !asksAnyway(after, need) {
			offer.Conflict = cmp.Or(offer.Conflict, "with some options, that command can send data to any host")
		}
		if file := hiddenRegistryFile(after, need); file != "" {
			offer.Conflict, offer.IsTicked = "it would be used instead of any private registry in "+redact.Show(file), false
		}
		if isTicked, isChosen := r.Choices[need.Value]; isChosen {
			offer.IsTicked = isTicked
		}
		offers = append(offers, offer)
	}
	isInConflict := func(offer Offer) bool { return offer.Conflict != "" }
	return slices.Concat(slices.DeleteFunc(slices.Clone(offers), func(offer Offer) bool { return !isInConflict(offer) }),
		slices.DeleteFunc(offers, isInConflict))
}

var hostName = regexp.MustCompile(`^(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)+$`)

// namedHosts are those that the user ticks, whether or not any past call needed them.
func (r Request) namedHosts(after *resolve.Resolution) (named []needs.Need) {
	for _, value := range slices.Sorted(maps.Keys(r.Choices)) {
		if need := (needs.Need{List: settings.Domains, Value: value}); hostName.MatchString(value) && !need.IsMetIn(after) {
			named = append(named, need)
		}
	}
	return named
}

// startsTicked gives tools their caches and registries. Protect alone does so only where commands had them until now.
func (r Request) startsTicked(before, after *resolve.Resolution, offer *Offer) bool {
	mayGive := r.IsForSetup || !before.Sandbox.Enabled.On && !r.Team
	switch {
	case r.IsForSetup && offer.IsRoutine() && offer.List == settings.Domains:
		return true
	case offer.Conflict != "":
		return false
	case offer.List == settings.Excluded:
		was := before.Decide(offer.Example(), resolve.Situation{Mode: settings.Manual})
		ranOutside := was.Decision == resolve.Allow && was.Placement != resolve.Sandboxed
		return mayGive && (ranOutside || asksAnyway(after, offer.Need))
	}
	return r.AllowsNeeded || mayGive && offer.IsRoutine()
}

func asksAnyway(r *resolve.Resolution, exclusion needs.Need) bool {
	return r.Decide(exclusion.Example(), resolve.Situation{}).Cause == resolve.AskRule
}

// give adds a need to its list. A command that ran by the sandbox's approval gets a rule to run outside it.
func (p *planner) give(need needs.Need) {
	runs := func() bool {
		return p.After().Decide(need.Example(), resolve.Situation{Mode: settings.Manual}).Decision == resolve.Allow
	}
	ran := need.List == settings.Excluded && runs()
	p.addToSandbox(need.List, need.Value)
	if ran && !runs() {
		p.AddRules(p.file(), settings.Allow, rule.Format(rule.Bash, need.Value))
	}
}

// takeBackUnticked removes what an earlier run gave, and the user now unticks.
func (r Request) takeBackUnticked(p *plan.Plan) {
	base := r.planner(p)
	for _, list := range settings.SandboxLists {
		for _, entry := range slices.Backward(base.file().Sandbox.Lists[list]) {
			if isTicked, isChosen := r.Choices[entry.Text]; list.Opens() && isChosen && !isTicked {
				base.drop(sandbox.Item{File: base.file(), Offset: entry.Offset})
			}
		}
	}
}

// openedSince names the first target that a need leaves nearer to open than it was.
func (p *planner) openedSince(need needs.Need, levels []reach.Level) redact.Text {
	prober := p.probers()[0]
	for i, target := range p.request.Targets {
		if need.List == settings.Domains && target.Files != nil || levels[i] == reach.Open {
			continue
		}
		if level := prober.Level(target); level.LooserThan(levels[i]) && level.LooserThan(reach.Review) {
			return "this also gives Claude a way to " + target.Title
		}
	}
	if need.List == settings.Readable {
		return "any command could then read that secret"
	}
	return ""
}

// hiddenRegistryFile returns the hidden file in which the user may have put another registry in the place of this one.
func hiddenRegistryFile(r *resolve.Resolution, need needs.Need) string {
	for _, program := range programs.Having(programs.SignsInWith) {
		if programs.SignInNamesRegistry(program) && slices.Contains(programs.List(program, programs.Registries), need.Value) {
			if file := needs.HiddenSignIn(r, program); file != "" {
				return file
			}
		}
	}
	return ""
}

// whyUnknownChoice names a choice that is none of the offers, so that it is never dropped in silence.
// start is the file to be written, as it was.
func (r Request) whyUnknownChoice(offers []Offer, start *layers.File) error {
	known := map[string]bool{}
	for _, offer := range offers {
		known[offer.Value] = true
	}
	for _, entry := range slices.Concat(start.Sandbox.Lists[:]...) {
		known[entry.Text] = true
	}
	for _, value := range slices.Sorted(maps.Keys(r.Choices)) {
		if !known[value] && r.InsistsOnChoices {
			return fmt.Errorf("%q is not one of the choices here. Leave it out to see them", redact.Show(value))
		}
	}
	return nil
}
