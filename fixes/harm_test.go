package fixes_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
)

var stackCount = flag.Int("stacks", 30, "how many messy stacks TestNoFixDoesHarm makes")

// A place is where someone starts Claude Code. It is loaded from the disk, and owes nothing to package compare.
type place struct {
	stack   *layers.Stack
	before  *resolve.Resolution
	calls   []resolve.Call
	decided []outcome
}

const checkout = "/srv/ci"

func placesOf(t *testing.T, w *World) (places []*place) {
	load := func(w *World, dir string) *layers.Stack {
		request := w.Request()
		request.Project = dir
		stack, err := layers.Load(w.Machine, request)
		Must(t, err)
		return stack
	}
	teammate := Case{Cwd: checkout, Env: map[string]string{"HOME": "/home/other"}, Files: Files{
		checkout + "/.claude/settings.json": w.Text(Shared),
	}}.LayOut(t)
	stacks := []*layers.Stack{load(teammate, checkout).WithTrust(), load(w, Project).WithTrust()}
	for _, dir := range []string{Project + "/web", Home, Home + "/other", "/srv/data"} {
		stacks = append(stacks, load(w, dir))
	}
	if untrusted := load(w, Project); untrusted.Trust == layers.Untrusted {
		stacks = append(stacks, untrusted)
	}
	for _, stack := range stacks {
		stack.Disk = withoutLinks{stack.Disk}
		p := &place{stack: stack, before: resolve.New(stack), calls: fixedCalls(stack.Project)}
		p.decided = p.decideAll(stack)
		places = append(places, p)
	}
	return places
}

// withoutLinks spares millions of looks at a disk that has none.
type withoutLinks struct{ layers.Lookup }

func (withoutLinks) Peek(string) host.Presence { return host.Missing }

// situations are every mode, and the one that each surface starts in.
var situations = []resolve.Situation{
	{Surface: resolve.Terminal}, {Surface: resolve.Headless},
	{Mode: settings.Manual, Surface: resolve.Headless}, {Mode: settings.AcceptEdits}, {Mode: settings.Auto},
	{Mode: settings.Bypass}, {Mode: settings.Plan, Surface: resolve.Headless}, {Mode: settings.DontAsk},
}

// An outcome is all of a verdict that is compared.
type outcome struct {
	Decision   resolve.Decision
	Mode       settings.Mode
	Unanswered bool
}

// isLike counts a prompt that nobody may answer as that prompt.
func (o outcome) isLike(other outcome) bool {
	return o.Decision == other.Decision || o.Unanswered && other.Decision == resolve.Ask ||
		o.Decision == resolve.Ask && other.Unanswered
}

func (o outcome) isLooserThan(other outcome) bool {
	return !o.isLike(other) && o.Decision.LooserThan(other.Decision)
}

func (p *place) decideAll(stack *layers.Stack) []outcome {
	r := p.before.Again(stack)
	verdicts := make([]outcome, 0, len(p.calls)*len(situations))
	for _, call := range p.calls {
		for _, in := range situations {
			verdict := r.Decide(call, in)
			verdicts = append(verdicts, outcome{verdict.Decision, verdict.Mode, verdict.Unanswered})
		}
	}
	return verdicts
}

// changesBy returns a call that the plan makes looser here, and one that it stops with no new restriction. Each may be empty.
func (p *place) changesBy(edits *plan.Plan) (looser, stopped string) {
	after := p.stack.Map(func(f *layers.File) *layers.File {
		for _, write := range edits.Writes() {
			isTeamsCopy := write.Path == Shared && f.Real == checkout+"/.claude/settings.json"
			if (write.Path == f.Real || isTeamsCopy) && f.State != layers.Repeated {
				return f.WithBytes(write.New.Bytes)
			}
		}
		return f
	})
	if slices.Equal(after.Files, p.stack.Files) {
		return "", ""
	}
	restrictionsGrew := restrictionCount(after) > restrictionCount(p.stack)
	for i, is := range p.decideAll(after) {
		was := p.decided[i]
		if is.isLike(was) {
			continue
		}
		change := fmt.Sprintf("from %s, %q in %s goes from %s to %s",
			p.stack.Project, p.calls[i/len(situations)].Typed(), is.Mode, was.Decision, is.Decision)
		if is.isLooserThan(was) {
			looser = change
		} else if !restrictionsGrew {
			stopped = change
		}
	}
	return looser, stopped
}

// restrictionCount counts the distinct denies, asks and locks in effect.
func restrictionCount(stack *layers.Stack) int {
	r := resolve.New(stack)
	restrictions := map[string]bool{}
	for _, restriction := range slices.Concat(r.Rules[settings.Deny], r.Rules[settings.Ask]) {
		if restriction.Status == resolve.InEffect {
			restrictions[fmt.Sprint(restriction.File.Path, restriction.List, restriction.Text)] = true
		}
	}
	for _, mode := range settings.Modes {
		if r.LockOn(mode) != nil {
			restrictions[mode.Value()] = true
		}
	}
	return len(restrictions)
}

type harmTally struct{ bare, named, unlabelled atomic.Int64 }

func TestNoFixDoesHarm(t *testing.T) {
	t.Parallel()
	var tally harmTally
	t.Run("seed", func(t *testing.T) {
		for seed := range *stackCount {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				w := messyCase(uint64(seed)).LayOut(t)
				places := placesOf(t, w)
				checkBareFix(t, Resolved(w), places, &tally)
				checkNamedFixes(t, Resolved(w), places, &tally)
				if t.Failed() {
					t.Logf("fixed from %s:\n%v", w.Dir, strings.Join(strings.Fields(fmt.Sprint(w.Case.Files)), " "))
				}
			})
		}
	})
	t.Logf("%d stacks; a bare fix changed %d; of %d named fixes, %d were not labelled as loosening",
		*stackCount, tally.bare.Load(), tally.named.Load(), tally.unlabelled.Load())
	if !t.Failed() && (tally.bare.Load() < int64(*stackCount/2) || tally.unlabelled.Load() < int64(*stackCount)) {
		t.Error("too few fixes were taken to prove anything")
	}
}

func checkBareFix(t *testing.T, r *resolve.Resolution, places []*place, tally *harmTally) {
	p := plan.New(r)
	TakeFixes(t, p)
	Must(t, p.Err)
	if p.Writes() == nil {
		return
	}
	tally.bare.Add(1)
	for _, place := range places {
		if looser, stopped := place.changesBy(p); looser+stopped != "" {
			t.Errorf("a bare fix (%s): %s %s", p.Title(), looser, stopped)
		}
	}
	for _, change := range p.Changes {
		for _, list := range settings.Restrictions {
			for _, restriction := range change.Old.Rules[list] {
				if !slices.ContainsFunc(change.New.Rules[list], func(kept settings.Entry) bool { return kept.Text == restriction.Text }) {
					t.Errorf("a bare fix drops the %s %q", list, restriction.Text)
				}
			}
		}
	}
	if p.Effects().Loosens() {
		t.Errorf("a bare fix is labelled as loosening: %v", p.Effects().List)
	}
	again := plan.New(resolve.New(p.After().Stack))
	TakeFixes(t, again)
	if again.Writes() != nil {
		t.Errorf("a second run changes more: %s", again.Title())
	}
}

func checkNamedFixes(t *testing.T, r *resolve.Resolution, places []*place, tally *harmTally) {
	for _, finding := range Findings(r) {
		for _, fix := range finding.Fixes {
			if fix.Edit == nil {
				continue
			}
			p := fixes.Take(plan.New(r), finding, fix)
			if p.Err != nil {
				continue
			}
			tally.named.Add(1)
			if p.Effects().Loosens() {
				continue
			}
			tally.unlabelled.Add(1)
			for _, place := range places {
				if looser, _ := place.changesBy(p); looser != "" {
					t.Errorf("%s:%s in %s is not labelled, but %s", finding.Check.ID, fix.ID, finding.File.Path, looser)
				}
			}
		}
	}
}
