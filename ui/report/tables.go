package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/risk"
	"permtui/ui/ink"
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
		mapped(summary.Proposals, func(p history.Proposal) proposalJSON { return proposalJSON{redact.Show(p.Rule), p.Saves} }),
		mapped(summary.Groups, func(g *history.Group) groupJSON {
			example, cause := view.GroupCause(r, g)
			return groupJSON{g.Label, g.Count, g.Refused, g.Inferred, g.Outlook.String(), g.Risk, g.Reason.Cause, cause, example}
		}),
		mapped(summary.Unused, func(unused *resolve.Rule) *ruleJSON { return ruleOf(r.Stack, unused) }),
	})
}

type agentJSON struct {
	Name        string        `json:"name"`
	Elevated    bool          `json:"elevated"`
	Configured  bool          `json:"configured"`
	Provisional bool          `json:"provisional"`
	Refused     bool          `json:"refused"`
	DocsOnly    bool          `json:"docsOnly"`
	Last        string        `json:"last,omitempty"`
	LastSeen    time.Time     `json:"lastSeen,omitzero"`
	Layers      []layerJSON   `json:"layers"`
	Findings    []findingJSON `json:"findings"`
}

// Agents prints the three agents side by side.
func (s Style) Agents(p *view.Project) ([]byte, error) {
	recordings := p.Recordings()
	if s.Format != JSON {
		columns, height := p.AgentColumns(recordings, Width), 0
		for _, column := range columns {
			height = max(height, len(column.Rows)+1)
		}
		lines := append(ink.Frame(height, columns...), ink.Faint.Of(view.ElevatedLegend))
		for _, finding := range append(p.FindingsOf(layers.Codex), p.FindingsOf(layers.Kimi)...) {
			lines = append(append(lines, nil), p.FindingLines(finding, Width, 0)...)
		}
		return s.Lines(p.Stack, append(lines, limitLines(p, Width)...))
	}
	common := func(i int) agentJSON {
		agent := p.Agents[i]
		out := agentJSON{
			Name: agent.Name, Elevated: agent.Elevated, Configured: agent.Stack.Configured(), Provisional: agent.Provisional(), Refused: agent.Refusal != nil,
			DocsOnly: agent.DocsOnly, Layers: layersJSON(p, agent.Stack.Agent), Findings: findingsJSON(p, p.FindingsOf(agent.Stack.Agent)),
		}
		if recordings[i] != nil {
			out.Last, out.LastSeen = agent.Describe(recordings[i]), recordings[i].Time
		}
		return out
	}
	type claudeJSON struct {
		Mode map[string]startJSON `json:"mode"`
		agentJSON
	}
	type codexJSON struct {
		Approval string `json:"approval"`
		Reviewer string `json:"reviewer"`
		Sandbox  string `json:"sandbox"`
		Network  bool   `json:"network"`
		agentJSON
	}
	type kimiJSON struct {
		Mode  string     `json:"mode"`
		Plan  bool       `json:"plan"`
		Rules []ruleJSON `json:"rules"`
		agentJSON
	}
	start, codex, kimi := &p.Starts[p.Source.Surface], p.Agents[0], p.Agents[1]
	return indented(struct {
		Schema int        `json:"schema"`
		Claude claudeJSON `json:"claude"`
		Codex  codexJSON  `json:"codex"`
		Kimi   kimiJSON   `json:"kimi"`
	}{
		schema,
		claudeJSON{startsJSON(p.Resolution), agentJSON{
			Name: start.Mode.String(), Elevated: start.Mode.Elevated(), Configured: true, Provisional: p.Provisional(), Refused: start.Refusal != "",
			Layers: layersJSON(p, layers.Claude), Findings: findingsJSON(p, p.FindingsOf(layers.Claude)),
		}},
		codexJSON{
			codex.Choice(resolve.Approval).Value, codex.Choice(resolve.Reviewer).Value, codex.Choice(resolve.Sandbox).Value,
			codex.Choice(resolve.Network).Value == "true", common(0),
		},
		kimiJSON{kimi.Choice(resolve.KimiMode).Value, kimi.Choice(resolve.KimiPlan).Value == "true", mapped(kimi.Rules, func(r resolve.AgentRule) ruleJSON {
			return ruleJSON{redact.Show(r.Pattern), r.List, r.Source.File.Layer, placeOf(p.Stack, r.Source.File, r.Source.Offset), r.Status.String(), risk.Unknown}
		}), common(1)},
	})
}

// A ScanRow is one project of a scan. It keeps nothing else of the project alive.
type ScanRow struct {
	Project     string       `json:"project"`
	Mode        layers.Mode  `json:"mode"`
	Elevated    bool         `json:"elevated"`
	Provisional bool         `json:"provisional"`
	Allow       int          `json:"allow"`
	Ask         int          `json:"ask"`
	Deny        int          `json:"deny"`
	Findings    int          `json:"findings"`
	Worst       *findingJSON `json:"worst"`

	short string
}

// NewScanRow sums up a project below top.
func NewScanRow(p *view.Project, top string) ScanRow {
	mode := p.Starts[p.Source.Surface].Mode
	row := ScanRow{
		Project: p.Stack.OS.Spell(p.Stack.Project), Mode: mode, Elevated: mode.Elevated(), Provisional: p.Provisional(), Findings: len(p.Findings),
		Allow: p.Working(layers.Allow), Ask: p.Working(layers.Ask), Deny: p.Working(layers.Deny),
		short: redact.Show(cmp.Or(strings.TrimLeft(strings.TrimPrefix(p.Stack.Project, top), "/"), ".")),
	}
	if p.Findings != nil {
		worst := *p.Findings[0]
		worst.Items = nil
		row.Worst = &findingsJSON(p, []*fixes.Finding{&worst})[0]
	}
	return row
}

// Scan prints one row for each project.
func (s Style) Scan(rows []ScanRow, userNames []string) ([]byte, error) {
	if s.Format == JSON {
		return indented(struct {
			Schema   int       `json:"schema"`
			Projects []ScanRow `json:"projects"`
		}{schema, orEmpty(rows)})
	}
	const nameWidth = 24
	line := func(name string, mode ink.Line, deny, ask, allow string, worst ink.Line) ink.Line {
		return ink.Plain.Of(ink.CutStart(name, nameWidth)).Fit(nameWidth+1).Join(mode.Fit(10)).Add(ink.Plain, fmt.Sprintf("%4s %4s %6s  ", deny, ask, allow)).Join(worst).Cut(Width)
	}
	lines := []ink.Line{line("Project", ink.Plain.Of("Mode"), "Deny", "Ask", "Allow", ink.Plain.Of("Worst finding")).In(ink.Strong)}
	troubled, provisional := 0, false
	for _, row := range rows {
		worst := ink.Faint.Of("none")
		if row.Worst != nil {
			worst = view.ToneOf(row.Worst.Severity).Of(row.Worst.Severity.String()).Add(ink.Plain, " "+string(row.Worst.Check))
			troubled += min(int(row.Worst.Severity), 1)
		}
		lines = append(lines, line(row.short, view.Mode(row.Mode), fixes.Number(row.Deny), fixes.Number(row.Ask), fixes.Number(row.Allow), worst))
		provisional = provisional || row.Provisional
	}
	lines = append(lines, nil, ink.Plain.Of(fixes.Count(len(rows), "project")+", "+fixes.Number(troubled)+" with an error or warning. ").Add(ink.Faint, view.ElevatedLegend))
	if provisional {
		lines = append(lines, ink.Faint.Of("Provisional: your own settings were not read. Add --host to read them."))
	}
	return s.paint(hideNames(s.hider(userNames), lines)), nil
}
