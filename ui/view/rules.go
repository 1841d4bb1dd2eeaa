package view

import (
	"cmp"
	"slices"

	"permtui/fixes"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/programs"
	"permtui/ui/styled"
)

// A RuleRow is one rule of any agent's.
type RuleRow struct {
	resolve.Place
	List   settings.List
	Text   redact.Text
	Tag    styled.Line
	Status resolve.Status
	Risk   programs.Risk
	// One of these is nil: Rule for another agent's, and Agent for Claude Code's.
	Rule  *resolve.Rule
	Agent *agent.Resolved
	// Finding is the worst about the rule, if there is any, and Item is the rule within it.
	Finding *fixes.Finding
	Item    *fixes.Item
}

func ruleRows(c *project.Checked) (rows []RuleRow) {
	for _, r := range slices.Concat(c.Rules[:]...) {
		row := RuleRow{Place: *r.Place(), List: r.List, Text: r.Shown(), Status: r.Status, Risk: r.Risk(), Rule: r}
		rows = append(rows, row)
	}
	for _, other := range c.OtherAgents() {
		for _, r := range other.Rules {
			row := RuleRow{Place: r.Place, List: r.List, Text: r.Shown(), Status: r.Status, Risk: r.Risk(), Agent: other}
			rows = append(rows, row)
		}
	}
	attachFindings(rows, c.Findings)
	for i := range rows {
		rows[i].Tag = rows[i].tag()
	}
	return rows
}

// attachFindings takes findings with the worst first. Another agent's rule is known by its place alone.
func attachFindings(rows []RuleRow, findings []*fixes.Finding) {
	byRule, byPlace := map[*resolve.Rule]*RuleRow{}, map[resolve.Place]*RuleRow{}
	for i, row := range rows {
		if row.Rule != nil {
			byRule[row.Rule] = &rows[i]
		} else {
			byPlace[row.Place] = &rows[i]
		}
	}
	for _, f := range findings {
		for i, item := range f.Items {
			row := cmp.Or(byRule[item.Rule], byPlace[resolve.Place{File: f.File, Offset: item.Offset()}])
			if row != nil && row.Finding == nil {
				row.Finding, row.Item = f, &f.Items[i]
			}
		}
	}
}

// statusWords says why a rule is not in effect.
var statusWords = [...]redact.Text{
	resolve.Inert:      "no effect",
	resolve.Held:       "needs trust",
	resolve.PolicyOnly: "ignored",
	resolve.Lost:       "not loaded",
}

// tag names what is wrong with the rule. That it is held back or lost matters more than a finding.
func (row *RuleRow) tag() styled.Line {
	switch {
	case row.Finding != nil && (row.Rule == nil || row.Status == resolve.InEffect || row.Status == resolve.Inert):
		return ToneOf(row.Finding.Severity).Of(row.Finding.Tag)
	case row.Status != resolve.InEffect:
		return styled.Caution.Of(statusWords[row.Status])
	}
	return nil
}

// LayerWidth leaves room for [layers.Layer.Short] of any layer that holds rules.
const LayerWidth = 7

// Line draws the rule for the first screen, in width cells. The layer gives way to the rule and its tag.
func (row *RuleRow) Line(tone styled.Tone, width int) styled.Line {
	text, tag := tone.Of(row.Text), row.Tag
	if isNote := len(tag) > 0 && tag[0].Tone == ToneOf(fixes.Note); isNote {
		tag = nil
	}
	right := styled.Faint.Of(row.File.Layer.Short())
	if tag != nil {
		right = tag.Join(styled.Indent(1), right)
	}
	isCutAnyway := tag == nil && text.Width() > width
	if text.Width()+1+right.Width() > width && !isCutAnyway {
		right = tag
	}
	if right != nil {
		return styled.Spread(text.CutAtWord(width-right.Width()-1), right, width)
	}
	return text.CutAtWord(width)
}
