package report

import (
	"time"

	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/ui/view"
)

// History prints what past calls show. Times are given in now's zone.
func (s Style) History(r *resolve.Resolution, h *project.History, now time.Time) ([]byte, error) {
	if s.Format != JSON {
		return s.print(r.Stack, view.HistoryDocument(r, h, now))
	}
	return indented(historyOf(r, h))
}

// Histories prints the histories of many projects together, and the counts of each.
func (s Style) Histories(h *project.Histories, now time.Time) ([]byte, error) {
	if s.Format != JSON {
		return s.print(h.Common.Stack, view.HistoriesDocument(h, now))
	}
	whole := historyOf(h.Common, h.All)
	whole.Projects = mapped(h.Projects, func(p project.NamedHistory) projectHistoryJSON {
		return projectHistoryJSON{h.Common.Stack.OS.Spell(p.Path), p.Conversations, p.Calls, p.Prompts}
	})
	return indented(whole)
}

type historyJSON struct {
	Schema        int                  `json:"schema"`
	Conversations int                  `json:"conversations"`
	Calls         int                  `json:"calls"`
	Unread        int                  `json:"unread"`
	Prompts       int                  `json:"prompts"`
	Inferred      int                  `json:"inferred"`
	Asking        int                  `json:"asking"`
	Unasked       []unaskedJSON        `json:"unasked"`
	Refused       []refusedJSON        `json:"refused"`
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

func historyOf(r *resolve.Resolution, summary *project.History) historyJSON {
	return historyJSON{
		Schema:        schema,
		Conversations: summary.Conversations,
		Calls:         summary.Calls,
		Unread:        summary.Unread,
		Prompts:       summary.Prompts,
		Inferred:      summary.Inferred,
		Asking:        summary.Asking,
		Unasked:       mapped(summary.Unasked, func(u *history.Unasked) unaskedJSON { return unaskedOf(r, u) }),
		Refused:       mapped(summary.Refusals, func(f *history.Refusal) refusedJSON { return refusedOf(r, f) }),
		Proposals: mapped(summary.Proposals, func(p project.Proposed) proposalJSON {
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
