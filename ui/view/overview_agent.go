package view

import (
	"cmp"
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/tomldoc"
	"permtui/resolve/agent"
	"permtui/ui/styled"
)

// agentActsAlone is said where another agent starts in a mode that acts without asking.
const agentActsAlone = "In this mode, it can act without asking you."

// AgentOverview lays out another agent's stack.
func (p *Project) AgentOverview(other *agent.Resolved) *Overview {
	overview := &Overview{
		Agent:       other.Agent.Name(),
		Provisional: other.Provisional(),
		Starts:      []StartRow{{Name: "Mode", Value: agentMode(other)}},
	}
	if other.Elevated {
		overview.Remark = agentActsAlone
	}
	for i, f := range other.Stack.AllFiles() {
		overview.Layers = append(overview.Layers, p.agentRow(other, f, Digit(i)))
	}
	for _, choice := range other.Choices {
		why := redact.Text("by default")
		if choice.Replaced != "" {
			why = "required by an administrator"
		} else if choice.Source.File != nil {
			why = "set in " + choice.Source.File.Name
		}
		name := phrase.Capitalised(choice.Name)
		if name == overview.Starts[0].Name { // the same mode, as a file spells it
			name = "Setting"
		}
		overview.Starts = append(overview.Starts, StartRow{Name: name, Value: styled.Plain.Of(choiceValue(choice)), Why: why})
	}
	overview.takeRules(p.RuleRows, other)
	return overview
}

func (p *Project) agentRow(other *agent.Resolved, f *layers.File, key redact.Text) LayerRow {
	rules := 0
	for _, r := range other.Rules {
		if r.File == f {
			rules++
		}
	}
	row := p.fileRow(f, key, f.Name, rules)
	for _, value := range f.Values {
		if !bearsOnMode(value) {
			continue
		}
		setting := redact.Show(string(value.Name()) + " = " + cmp.Or(value.Text, strings.Join(value.List, ", ")))
		row.About = append(row.About, setting+" ("+effectOf(other, f, value)+")")
		row.Offset = value.Offset
		row.SetsSomething = true
	}
	switch {
	case row.State != nil:
	case rules > 0 && !row.SetsSomething:
		row.State = styled.Plain.Of("loaded")
	case row.SetsSomething:
		row.State = styled.Strong.Of("sets mode")
	default:
		row.State = styled.Plain.Of("no mode")
	}
	return row
}

// bearsOnMode leaves out rules, trust and the keys that only help to find files.
func bearsOnMode(value tomldoc.Value) bool {
	if len(value.Key) == 1 {
		return value.Name() != "project_root_markers"
	}
	return value.Key[0] == "sandbox_workspace_write" || strings.HasPrefix(string(value.Name()), "allow")
}

func effectOf(other *agent.Resolved, f *layers.File, value tomldoc.Value) redact.Text {
	comesFromValue := func(c agent.Choice) bool {
		return c.Source.File == f && c.Source.Offset == value.Offset && c.Replaced == ""
	}
	switch {
	case slices.ContainsFunc(other.Choices, comesFromValue):
		return "in effect"
	case slices.Contains(other.Stack.Limits, f):
		return "a limit set by an administrator"
	}
	return cmp.Or(other.Ignored[f], "has no effect")
}
