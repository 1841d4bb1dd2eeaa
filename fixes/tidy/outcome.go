package tidy

import (
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/programs"
)

// An Outcome is what a list would have done to the past calls.
type Outcome struct {
	history.Replay
	// SandboxEnds is how many prompts the sandbox's auto-allow would end instead. It is 0 where that is no choice.
	SandboxEnds int
	// Added is all that the new rules admit, where no old rule did.
	Added programs.Risk
}

// Outcome replays the past calls under a plan that holds the list's edit.
func (l *List) Outcome(before *resolve.Resolution, p *plan.Plan) Outcome {
	afters := []*resolve.Resolution{p.After()}
	if l.Past.Total > 0 && !before.Sandbox.Approves() && before.Sandbox.WhyUnavailable() == "" {
		trial := plan.New(before)
		for _, key := range []settings.SwitchKey{settings.Sandbox, settings.SandboxAutoAllow} {
			trial.Set(trial.File(layers.Local), key.Facts().Key, "true")
		}
		afters = append(afters, trial.After())
	}
	replays := history.CompareEach(before, l.Past, afters...)
	outcome := Outcome{Replay: replays[0]}
	if len(replays) > 1 {
		outcome.SandboxEnds = replays[1].NoLongerAsk
	}
	for _, row := range l.Rows {
		if row.IsTicked && (row.Kind == Add || row.Kind == Share) {
			outcome.Added |= row.Risk()
		}
	}
	return outcome
}
