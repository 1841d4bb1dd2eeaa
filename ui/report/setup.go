package report

import (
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
	Written       bool        `json:"written"`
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

// SetupsJSON prints a comparison. isWritten says that its one setup has just been written.
func SetupsJSON(c *setup.Comparison, isWritten bool) ([]byte, error) {
	return indented(setupsJSON{
		Schema:        schema,
		Recommended:   c.Recommended,
		Reason:        c.Reason,
		Calls:         c.Past.Total,
		Conversations: c.Past.Conversations,
		Now:           scoreOf(c.Starts[c.Surface].Mode, c.Today, c.Exposure),
		Setups:        mapped(c.Setups, setupOf),
		Written:       isWritten,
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
		Files: []string{},
	}
	for _, change := range s.Plan.Changes {
		out.Files = append(out.Files, s.Is.Stack.OS.Spell(change.New.Path))
	}
	return out
}
