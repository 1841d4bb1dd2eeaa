package report

import (
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/ui/view"
)

// History prints past prompts.
func (s Style) History(r *resolve.Resolution, summary *history.Summary) ([]byte, error) {
	if s.Format != JSON {
		return s.lines(r.Stack, view.HistoryLines(r, summary, Width)), nil
	}
	return indented(historyOf(r, summary))
}

// Histories prints the past prompts of many projects together, and how many each had.
func (s Style) Histories(h *project.Histories) ([]byte, error) {
	if s.Format != JSON {
		return s.lines(h.Common.Stack, view.HistoriesLines(h, Width)), nil
	}
	whole := historyOf(h.Common, h.All)
	whole.Projects = mapped(h.Projects, func(p project.History) projectHistoryJSON {
		return projectHistoryJSON{h.Common.Stack.OS.Spell(p.Path), p.Conversations, p.Calls, p.Prompts}
	})
	return indented(whole)
}

type historyJSON struct {
	Schema        int                  `json:"schema"`
	Conversations int                  `json:"conversations"`
	Calls         int                  `json:"calls"`
	Prompts       int                  `json:"prompts"`
	Inferred      int                  `json:"inferred"`
	Proposals     []proposalJSON       `json:"proposals"`
	Groups        []groupJSON          `json:"groups"`
	Unused        []*ruleJSON          `json:"unused"`
	Projects      []projectHistoryJSON `json:"projects,omitzero"`
	Unattended    *unattendedJSON      `json:"unattended,omitzero"`
}

type unattendedJSON struct {
	Mode     settings.Mode `json:"mode,omitzero"`
	Refused  int           `json:"refused"`
	Reviewed int           `json:"reviewed"`
	Groups   []refusalJSON `json:"groups"`
	Caveats  []redact.Text `json:"caveats"`
}

type refusalJSON struct {
	Label   redact.Text   `json:"label"`
	Count   int           `json:"count"`
	Cause   resolve.Cause `json:"cause"`
	Reason  redact.Text   `json:"reason"`
	Example redact.Text   `json:"example"`
}

func unattendedOf(r *resolve.Resolution, run *history.Unattended) *unattendedJSON {
	if run == nil {
		return nil
	}
	groups := mapped(run.Groups, func(g *history.Group) refusalJSON {
		example, cause := view.GroupCause(r, g)
		return refusalJSON{g.Label, g.Count, g.Reason.Cause, cause, example}
	})
	return &unattendedJSON{run.Mode, run.Refused, run.Reviewed, groups, orEmpty(advise.ReplayCaveats(r))}
}

type groupJSON struct {
	Label    redact.Text   `json:"label"`
	Count    int           `json:"count"`
	Refused  int           `json:"refused"`
	Inferred int           `json:"inferred"`
	Outlook  string        `json:"outlook"`
	Risk     programs.Risk `json:"risk"`
	Cause    resolve.Cause `json:"cause"`
	Reason   redact.Text   `json:"reason"`
	Example  redact.Text   `json:"example"`
}

type proposalJSON struct {
	Rule  redact.Text `json:"rule"`
	Saves int         `json:"saves"`
}

type projectHistoryJSON struct {
	Project       string `json:"project"`
	Conversations int    `json:"conversations"`
	Calls         int    `json:"calls"`
	Prompts       int    `json:"prompts"`
}

func historyOf(r *resolve.Resolution, summary *history.Summary) historyJSON {
	return historyJSON{
		Schema:        schema,
		Conversations: summary.Conversations,
		Calls:         summary.Calls,
		Prompts:       summary.Prompts,
		Inferred:      summary.Inferred,
		Proposals: mapped(summary.Proposals, func(p history.Proposal) proposalJSON {
			return proposalJSON{redact.Show(p.Rule), p.Saves}
		}),
		Groups: mapped(summary.Groups, func(g *history.Group) groupJSON {
			example, cause := view.GroupCause(r, g)
			return groupJSON{g.Label, g.Count, g.Refused, g.Inferred, g.Outlook.String(), g.Risk, g.Reason.Cause, cause, example}
		}),
		Unused:     mapped(summary.Unused, func(unused *resolve.Rule) *ruleJSON { return ruleOf(r.Stack, unused) }),
		Unattended: unattendedOf(r, summary.Unattended),
	}
}
