package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/layers/tomldoc"
	"permtui/resolve/agent"
	"permtui/ui/styled"
)

// AgentBoard lays out another agent's stack.
func (p *Project) AgentBoard(other *agent.Resolved) *Board {
	board := &Board{
		Provisional: other.Provisional(),
		Starts:      []StartRow{{Name: "Mode", Value: AgentMode(other)}},
	}
	marks := map[*layers.File]string{}
	for i, f := range other.Stack.AllFiles() {
		marks[f] = strconv.Itoa(i + 1)
		board.Layers = append(board.Layers, p.agentRow(other, f, marks[f]))
	}
	for _, choice := range other.Choices {
		why := "by default"
		if choice.Replaced != "" {
			why = "required"
		} else if choice.Source.File != nil {
			why = "set by " + marks[choice.Source.File]
		}
		value := styled.Plain.Of(choiceValue(choice))
		board.Starts = append(board.Starts, StartRow{Name: choice.Name, Value: value, Why: why})
	}
	for _, list := range settings.Lists {
		rules := slices.DeleteFunc(slices.Clone(other.Rules), func(r *agent.Rule) bool { return r.List != list })
		board.Lists[list] = RuleList{
			Len: len(rules),
			Row: func(i int) RuleRow {
				r := rules[i]
				return RuleRow{
					Text:   r.Shown(),
					Tag:    StatusTag(r.Status),
					File:   r.File,
					Mark:   marks[r.File],
					Offset: r.Offset,
				}
			},
		}
	}
	return board
}

func (p *Project) agentRow(other *agent.Resolved, f *layers.File, mark string) LayerRow {
	rules := 0
	for _, r := range other.Rules {
		if r.File == f {
			rules++
		}
	}
	row := p.fileRow(f, mark, f.Name, rules)
	for _, value := range f.Values {
		if !bearsOnMode(value) {
			continue
		}
		setting := redact.Show(value.Name() + " = " + cmp.Or(value.Text, strings.Join(value.List, ", ")))
		row.About = append(row.About, setting+" ("+fateOf(other, f, value)+")")
		row.Offset = value.Offset
		row.SetsSomething = true
	}
	switch {
	case row.State != nil:
	case row.SetsSomething:
		row.State = styled.Strong.Of("set")
	default:
		row.State = styled.Plain.Of("not set")
	}
	return row
}

// bearsOnMode leaves out rules, trust and the keys that only help to find files.
func bearsOnMode(value tomldoc.Value) bool {
	if len(value.Key) == 1 {
		return value.Name() != "project_root_markers"
	}
	return value.Key[0] == "sandbox_workspace_write" || strings.HasPrefix(value.Name(), "allow")
}

func fateOf(other *agent.Resolved, f *layers.File, value tomldoc.Value) string {
	comesFromValue := func(c agent.Choice) bool {
		return c.Source.File == f && c.Source.Offset == value.Offset && c.Replaced == ""
	}
	switch {
	case slices.ContainsFunc(other.Choices, comesFromValue):
		return "wins"
	case slices.Contains(other.Stack.Limits, f):
		return "a limit"
	}
	return cmp.Or(other.Ignored[f], "not in force")
}
