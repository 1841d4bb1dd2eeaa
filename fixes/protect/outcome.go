package protect

import (
	"slices"

	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/needs"
	"permtui/resolve/parallel"
	"permtui/resolve/reach"
)

// An Outcome is the before and after of protecting some targets, with its cost.
type Outcome struct {
	Before  []reach.Level
	After   []*reach.Answer
	Was, Is *reach.Prober
	// IsOpenInBypass says that no target stays open, but one would in bypass.
	IsOpenInBypass bool

	Offers []Offer
	Costs  []redact.Text // what will work differently, in sentences
	// Past is never nil. Today and Forecast are what its calls bring before and after.
	Past            *session.History
	Today, Forecast *history.Forecast
}

// Apply adds the change to a plan, with the offers that are ticked, and judges it. past may be nil.
func (r Request) Apply(p *plan.Plan, past *session.History) *Outcome {
	before := p.After()
	return r.ApplyAfter(before, nil, p, past)
}

// ApplyAfter is Apply for the last of several steps, which are judged together against before.
// today is the forecast for before, if that is known.
func (r Request) ApplyAfter(
	before *resolve.Resolution,
	today *history.Forecast,
	p *plan.Plan,
	past *session.History,
) *Outcome {
	if past == nil {
		past = &session.History{}
	}
	if r.Project == nil {
		r.Project = needs.Read(before)
	}
	if today == nil {
		today = history.ForecastOf(before, r.In.Mode, r.Project, past)
	}
	o := &Outcome{Past: past, Today: today, Forecast: today}
	if r.Targets != nil {
		r.protect(before, p, o)
	}
	o.Was, o.Is = reach.NewProber(before, r.In), reach.NewProber(p.After(), r.In)
	o.Before, o.After = parallel.Map(r.Targets, o.Was.Level), o.Is.AskAll(r.Targets)
	o.IsOpenInBypass = !o.Leaves(reach.Open) && slices.ContainsFunc(r.Targets, func(target *reach.Target) bool {
		return o.Is.InMode(settings.Bypass).Level(target) == reach.Open
	})
	return o
}

// protect plans once to learn what the work would lack, and again with what the user lets it have.
func (r Request) protect(before *resolve.Resolution, p *plan.Plan, o *Outcome) {
	p.Do(r.Title(), r.takeBackUnticked)
	if r.IsForSetup { // an earlier setup's choices stand
		r.Needs = needs.ChosenIn(before, p.File(r.Layer(p)))
	}
	earlier := len(r.Needs)
	planned := p.Clone().Do(r.Title(), r.Edit)
	o.Forecast = r.forecast(planned.After(), o.Past)
	wanted := o.Forecast.Needs
	if r.Team { // one person's calls say nothing of the team's
		wanted = nil
	}
	if planned.Err == nil {
		o.Offers = r.offers(before, planned, wanted)
		planned.Fail(r.whyUnknownChoice(o.Offers, before.Stack.File(r.Layer(p))))
	}
	for _, offer := range o.Offers {
		if offer.IsTicked {
			r.Needs = append(r.Needs, offer.Need)
		}
	}
	if len(r.Needs) > earlier && planned.Err == nil {
		planned = p.Clone().Do(r.Title(), r.Edit)
		o.Forecast = r.forecast(planned.After(), o.Past)
	}
	*p = *planned
	if p.Err == nil {
		o.Costs = r.costs(before, p)
	}
}

// forecast takes a setup at its word about the mode, even where that is only the built-in one.
func (r Request) forecast(after *resolve.Resolution, past *session.History) *history.Forecast {
	mode := r.In.Mode
	if r.IsForSetup && !r.Team {
		mode = after.Starts[r.In.Surface].Intended()
	}
	return history.ForecastOf(after, mode, r.Project, past)
}

// Leaves reports whether some target is left at a level.
func (o *Outcome) Leaves(level reach.Level) bool {
	return slices.ContainsFunc(o.After, func(answer *reach.Answer) bool { return answer.Level == level })
}

// LoosestOf is the loosest level that some of the targets are left at.
func (o *Outcome) LoosestOf(targets []*reach.Target) reach.Level {
	loosest := reach.Closed
	for _, answer := range o.After {
		if slices.Contains(targets, answer.Target) {
			loosest = min(loosest, answer.Level)
		}
	}
	return loosest
}
