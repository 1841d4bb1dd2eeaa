package report

import (
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/risk"
	"permtui/ui/view"
)

// History prints past prompts.
func (s Style) History(r *resolve.Resolution, summary *history.Summary) ([]byte, error) {
	if s.Format != JSON {
		return s.Lines(r.Stack, view.HistoryLines(r, summary, Width, 20))
	}
	type groupJSON struct {
		Label    string        `json:"label"`
		Count    int           `json:"count"`
		Refused  int           `json:"refused"`
		Inferred int           `json:"inferred"`
		Outlook  string        `json:"outlook"`
		Risk     risk.Risk     `json:"risk"`
		Cause    resolve.Cause `json:"cause"`
		Reason   string        `json:"reason"`
		Example  string        `json:"example"`
	}
	type proposalJSON struct {
		Rule  string `json:"rule"`
		Saves int    `json:"saves"`
	}
	return indented(struct {
		Schema        int            `json:"schema"`
		Conversations int            `json:"conversations"`
		Calls         int            `json:"calls"`
		Prompts       int            `json:"prompts"`
		Inferred      int            `json:"inferred"`
		Proposals     []proposalJSON `json:"proposals"`
		Groups        []groupJSON    `json:"groups"`
		Unused        []*ruleJSON    `json:"unused"`
	}{
		schema, summary.Conversations, summary.Calls, summary.Prompts, summary.Inferred,
		mapped(summary.Proposals,
			func(p history.Proposal) proposalJSON { return proposalJSON{redact.Show(p.Rule), p.Saves} }),
		mapped(summary.Groups, func(g *history.Group) groupJSON {
			example, cause := view.GroupCause(r, g)
			return groupJSON{g.Label, g.Count, g.Refused, g.Inferred, g.Outlook.String(), g.Risk, g.Reason.Cause, cause, example}
		}),
		mapped(summary.Unused, func(unused *resolve.Rule) *ruleJSON { return ruleOf(r.Stack, unused) }),
	})
}
