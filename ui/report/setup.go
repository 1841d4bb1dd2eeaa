package report

import (
	"permtui/fixes/plan"
	"permtui/fixes/protect"
	"permtui/fixes/setup"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/history"
	"permtui/resolve/reach"
)

type setupsJSON struct {
	Schema        int         `json:"schema"`
	Recommended   setup.Name  `json:"recommended"`
	Reason        redact.Text `json:"reason"`
	Calls         int         `json:"calls"`
	Conversations int         `json:"conversations"`
	Now           scoreJSON   `json:"now"`
	Setups        []setupJSON `json:"setups"`
	Outcome
}

// An Outcome is what came of a proposed change.
type Outcome struct {
	Written bool     `json:"written"`
	Refusal *Refusal `json:"refusal,omitempty"`
}

// A Refusal says why Claude Code may not make a change, and what the user can run.
type Refusal struct {
	Reason  redact.Text `json:"reason"`
	Command string      `json:"command"`
}

type scoreJSON struct {
	Mode     settings.Mode    `json:"mode"`
	Prompts  int              `json:"prompts"`
	ForCalls int              `json:"promptsForCalls"`
	ForHosts int              `json:"promptsForHosts"`
	Retries  int              `json:"promptsForRetries"`
	Reviews  int              `json:"reviews"`
	Refused  int              `json:"refused"`
	Causes   []causeJSON      `json:"causes"`
	Reach    []setupReachJSON `json:"reach"`
}

type causeJSON struct {
	Cause redact.Text `json:"cause"`
	Count int         `json:"count"`
}

type setupReachJSON struct {
	Target   string      `json:"target"`
	Reach    reach.Level `json:"reach"`
	Indirect bool        `json:"indirect"`
}

type setupJSON struct {
	Name       setup.Name  `json:"name"`
	Summary    redact.Text `json:"summary"`
	Impossible redact.Text `json:"impossible,omitempty"`
	*plannedSetupJSON
}

type plannedSetupJSON struct {
	scoreJSON
	Costs   []redact.Text `json:"costs"`
	Choices []offerJSON   `json:"choices"`
	Files   []string      `json:"files"`
}

type offerJSON struct {
	Value    redact.Text `json:"value"`
	List     string      `json:"list"`
	Taken    bool        `json:"taken"`
	Calls    int         `json:"calls"`
	Conflict redact.Text `json:"conflict,omitempty"`
}

// SetupsJSON prints a comparison. The outcome is that of its one setup, if that was to be written.
func SetupsJSON(c *setup.Comparison, outcome Outcome) ([]byte, error) {
	return indented(setupsJSON{
		Schema:        schema,
		Recommended:   c.Recommended,
		Reason:        c.Reason,
		Calls:         c.Past.Total,
		Conversations: c.Past.Conversations,
		Now:           scoreOf(c.Starts[c.Surface].Mode, c.Today, c.Exposure),
		Setups:        mapped(c.Setups, setupOf),
		Outcome:       outcome,
	})
}

func scoreOf(mode settings.Mode, f *history.Forecast, exposure []setup.Exposure) scoreJSON {
	levels := mapped(
		exposure,
		func(e setup.Exposure) setupReachJSON { return setupReachJSON{e.Target, e.Level, e.IsIndirect} },
	)
	causes := mapped(f.Commonest(nil), func(cause redact.Text) causeJSON { return causeJSON{cause, f.Causes[cause]} })
	return scoreJSON{mode, f.Prompts(), f.Calls, f.Hosts, f.Retries, f.Reviews, f.Stopped, causes, levels}
}

func setupOf(s *setup.Setup) setupJSON {
	out := setupJSON{Name: s.Name, Summary: s.Summary()}
	if s.Plan.Err != nil {
		out.Impossible = redact.Show(s.Plan.Err.Error())
		return out
	}
	out.plannedSetupJSON = &plannedSetupJSON{
		scoreJSON: scoreOf(s.Is.Mode(), s.Forecast, s.Exposure),
		Costs:     orEmpty(s.Costs),
		Choices: mapped(s.Offers, func(offer protect.Offer) offerJSON {
			return offerJSON{redact.Show(offer.Value), offer.List.String(), offer.IsTicked, offer.Calls, offer.Conflict}
		}),
		Files: filesOf(s.Plan),
	}
	return out
}

func filesOf(p *plan.Plan) []string {
	return mapped(p.Changes, func(change plan.Change) string { return p.Stack().OS.Spell(change.New.Path) })
}

// SkillJSON prints what came of the plan that installs the skill.
func SkillJSON(p *plan.Plan, outcome Outcome) ([]byte, error) {
	return indented(struct {
		Schema int      `json:"schema"`
		Files  []string `json:"files"`
		Outcome
	}{schema, filesOf(p), outcome})
}
