package setup

import (
	"slices"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/parallel"
)

// A Comparison is some setups beside the settings as they are.
type Comparison struct {
	*Planner
	Exposure []Exposure // of the settings as they are
	Setups   []*Setup

	Recommended Name
	Reason      redact.Text
}

// Compare plans a request under each of some names.
func (s *Planner) Compare(request Request, names ...Name) *Comparison {
	c := &Comparison{Planner: s, Exposure: s.exposureToday()}
	c.Recommended, c.Reason = s.recommended(request)
	c.Setups = parallel.Map(names, func(name Name) *Setup {
		named := request
		named.Name = name
		return s.Plan(named)
	})
	isPossible := func(each *Setup) bool { return each.Plan.Err == nil }
	if at := slices.Index(names, c.Recommended); at >= 0 && len(names) > 1 && !isPossible(c.Setups[at]) {
		c.Recommended, c.Reason = NoName, "no setup is possible here"
		if at = slices.IndexFunc(c.Setups, isPossible); at >= 0 {
			c.Recommended, c.Reason = names[at], "the better ones are not possible here"
		}
	}
	return c
}

// recommended picks the setup for this machine and this user, and says why.
func (s *Planner) recommended(request Request) (Name, redact.Text) {
	if s.Sandbox.WhyUnavailable() != "" && !request.Team {
		return Careful, "the sandbox cannot run here"
	}
	inAuto := 0
	for _, call := range s.Past.Calls {
		if call.Mode == settings.Auto {
			inAuto += int(call.Count)
		}
	}
	start := &s.Starts[s.Surface]
	if start.Mode == settings.Auto && !request.Team && (start.Winner().File != nil || 2*inAuto > s.Past.Total) {
		return Auto, "you already work in Auto mode"
	}
	return Quiet, "it asks rarely and needs no classifier"
}
