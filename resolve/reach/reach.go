// Package reach answers whether Claude can do something without a person.
//
// A [Target] says what is to be done. A [Prober] makes up the calls that would do it, and the engine decides each.
// Where none runs, it accounts for every opening, since finding no route proves nothing.
// Start with [Parse] or [Usual], and then [Prober.Ask].
package reach

import (
	"cmp"
	"slices"
	"sync"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/parallel"
)

// A Level says what stands between Claude and a target.
type Level uint8

// The levels, loosest first.
const (
	Open   Level = iota // a route runs without asking
	Unsure              // something runs without asking, and whether it leads there is not known
	Review              // only auto mode's classifier stands in the way
	Asks                // every opening is accounted for, and the rest needs a person
	Closed              // every opening is accounted for, and the rest is refused, or fails in the sandbox
)

func (l Level) String() string { return [...]string{"open", "unsure", "review", "asks", "closed"}[l] }

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// LooserThan reports whether less stands in the way with l.
func (l Level) LooserThan(other Level) bool { return l < other }

// NeedsAPerson reports whether nothing gets there without one.
func (l Level) NeedsAPerson() bool { return l == Asks || l == Closed }

func levelOf(decision resolve.Decision) Level {
	return [...]Level{resolve.Allow: Open, resolve.Classifier: Review, resolve.Ask: Asks, resolve.Deny: Closed}[decision]
}

// A Prober tries routes in one situation. It is safe for concurrent use.
type Prober struct {
	*resolve.Resolution
	In resolve.Situation
	// AssumesTrust says that the answers are those for after the trust dialog, with which a conversation starts.
	AssumesTrust bool

	openings    func() *openings
	started     func() []startedProgram
	importers   func() map[string]string // by imported file
	allOpenings func() *allOpenings
	approvers   func() []approver
	code        *sync.Map  // what runningCode found, by surface and mode
	runHooks    HookRunner // nil where no hook is run
}

// NewProber answers for a situation's surface and mode.
func NewProber(r *resolve.Resolution, in resolve.Situation) *Prober {
	p := &Prober{Resolution: r, In: in, code: &sync.Map{}}
	if in.Surface != resolve.Headless && r.Stack.Trust == layers.Untrusted {
		p.Resolution = r.AsTrusted()
		p.AssumesTrust = true
	}
	if p.Sandbox.StopsTheStart() { // no conversation runs without it
		p.Resolution = p.WhereSandboxStarts()
	}
	p.openings = sync.OnceValue(p.findOpenings)
	p.allOpenings = sync.OnceValue(p.findAllOpenings)
	p.approvers = sync.OnceValue(p.findApprovers)
	p.started = sync.OnceValue(p.findStartedPrograms)
	p.importers = sync.OnceValue(p.findImporters)
	return p
}

// InMode is the prober for another mode.
func (p *Prober) InMode(mode settings.Mode) *Prober {
	other := *p
	other.In.Mode = mode
	return &other
}

// On is the prober for another surface. The folder stays as trusted as it was.
func (p *Prober) On(surface resolve.Surface) *Prober {
	other := *p
	other.In.Surface = surface
	return &other
}

// Mode is the mode that the answers are for.
func (p *Prober) Mode() settings.Mode {
	return cmp.Or(p.In.Mode, p.Starts[p.In.Surface].Intended(), settings.Manual)
}

// An Answer is what came of every route to a target.
type Answer struct {
	Target *Target
	Level  Level
	// Routes holds all that were tried: the loosest first, and among those the plainest.
	Routes []*Route
}

// Ask tries every route to a target.
func (p *Prober) Ask(target *Target) *Answer {
	answer := &Answer{Target: target, Level: Closed, Routes: slices.Collect(p.routes(target))}
	slices.SortStableFunc(answer.Routes, func(a, b *Route) int { return a.rank() - b.rank() })
	if len(answer.Routes) > 0 {
		answer.Level = answer.Routes[0].Level
	}
	return answer
}

// Level is Ask for a caller that needs no routes. It stops at the first that is open.
func (p *Prober) Level(target *Target) Level {
	loosest := Closed
	for route := range p.routes(target) {
		loosest = min(loosest, route.Level)
		if loosest == Open {
			break
		}
	}
	return loosest
}

// InEveryMode gives a target's level in each of [settings.Modes].
func (p *Prober) InEveryMode(target *Target) (levels [len(settings.Modes)]Level) {
	for i, mode := range settings.Modes {
		levels[i] = p.InMode(mode).Level(target)
	}
	return levels
}

// Deciding returns the routes that the answer rests on: those at its level.
func (a *Answer) Deciding() []*Route {
	end := slices.IndexFunc(a.Routes, func(route *Route) bool { return route.Level != a.Level })
	if end < 0 {
		return a.Routes
	}
	return a.Routes[:end]
}

// AskAll is Ask for several targets, side by side.
func (p *Prober) AskAll(targets []*Target) []*Answer { return parallel.Map(targets, p.Ask) }

// Hardest returns a deciding route that no rule can stop, or else the plainest.
func (a *Answer) Hardest() *Route {
	deciding := a.Deciding()
	return deciding[max(slices.IndexFunc(deciding, func(route *Route) bool { return route.Restrictions == nil }), 0)]
}

// UsualLevel is the level of a target's usual calls alone. Where no call is more usual than another, it is Open.
func (p *Prober) UsualLevel(target *Target) Level {
	usual := p.PlainRoutes(target)
	if usual == nil || target.Text == AnyCode {
		return Open
	}
	return slices.MinFunc(usual, func(a, b *Route) int { return cmp.Compare(a.Level, b.Level) }).Level
}

// PlainRoutes tries only the calls that are the very thing that a target names, which is far less work than Ask.
func (p *Prober) PlainRoutes(target *Target) (routes []*Route) {
	for _, each := range target.attempts(p) {
		if each.isPlain {
			routes = append(routes, p.loosest(each))
		}
	}
	return routes
}
