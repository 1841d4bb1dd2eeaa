package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"permtui/fixes"
	"permtui/layers"
	"permtui/resolve"
	"permtui/ui/ink"
)

// AgentMode names another agent's mode.
func AgentMode(agent *resolve.Agent) ink.Line {
	if agent.Refusal != nil {
		return ink.Danger.Of(agent.Name)
	}
	return Risk(agent.Name, agent.Elevated)
}

// ChoiceValue writes a switch as on or off.
func ChoiceValue(choice resolve.Choice) string {
	switch choice.Value {
	case "true":
		return "on"
	case "false":
		return "off"
	}
	return choice.Value
}

// Recordings reads the mode that each other agent last recorded here; an entry is nil where there is none.
func (p *Project) Recordings() (recordings []*layers.Recording) {
	for _, agent := range p.Stack.Agents {
		recordings = append(recordings, layers.LastRecording(p.Source.Machine, p.Stack, agent))
	}
	return recordings
}

// FindingsOf returns the findings about one agent's files.
func (p *Project) FindingsOf(agent layers.Agent) []*fixes.Finding {
	return slices.DeleteFunc(slices.Clone(p.Findings), func(finding *fixes.Finding) bool { return p.AgentOf(finding.File) != agent })
}

// AgentOf says whose file f is.
func (p *Project) AgentOf(f *layers.File) layers.Agent {
	for _, stack := range p.Stack.Agents {
		if slices.Contains(stack.Files, f) || slices.Contains(stack.Limits, f) {
			return stack.Agent
		}
	}
	return layers.Claude
}

// AgentColumns draws the three agents side by side, each in its own words.
func (p *Project) AgentColumns(recordings []*layers.Recording, width int) []ink.Column {
	var columns []ink.Column
	inside := ink.Inside(width, 3)
	column := func(agent layers.Agent, mode ink.Line, state, last string, facts [][2]string) {
		c := ink.Column{Width: (inside + int(agent)) / 3, Rows: []ink.Row{ink.Heading(ink.Strong.Of(agent.String()))}}
		lines := []ink.Line{mode, ink.Faint.Of(state), nil}
		for _, fact := range append(facts, [2]string{"last seen", last}, [2]string{"findings", cmp.Or(Tally(p.FindingsOf(agent)), "none")}) {
			lines = append(append(lines, ink.Faint.Of(fact[0])), ink.Hang(ink.Indent(2), ink.Plain.Of(fact[1]), c.Width)...)
		}
		c.Rows = append(c.Rows, ink.Rows(lines...)...)
		columns = append(columns, c)
	}
	unseen := "no session found"
	if !p.Stack.Consent.Conversations {
		unseen = "not read"
	}
	var facts [][2]string
	for _, surface := range resolve.Surfaces {
		facts = append(facts, [2]string{surface.ID(), p.Starts[surface].Mode.String()})
	}
	last := unseen
	if at := slices.IndexFunc(p.Stack.Conversations, func(c layers.Conversation) bool { return c.Live.Mode != layers.NoMode }); at >= 0 {
		live := p.Stack.Conversations[at].Live
		last = live.Mode.String() + ", " + layers.Age(time.Since(live.Time))
	}
	column(layers.Claude, Mode(p.Starts[p.Source.Surface].Mode), standing(p.Provisional(), true, false), last, append(facts, [2]string{"rules", ruleTally(p.Working)}))
	for i, agent := range p.Agents {
		facts, last = nil, unseen
		for _, choice := range agent.Choices {
			facts = append(facts, [2]string{choice.Name, ChoiceValue(choice)})
		}
		if agent.Stack.Agent == layers.Kimi {
			board := p.agentBoard(agent)
			facts = append(facts, [2]string{"rules", ruleTally(func(list layers.List) int { return board.Lists[list].Len })})
		}
		if i < len(recordings) && recordings[i] != nil {
			last = agent.Describe(recordings[i]) + ", " + layers.Age(time.Since(recordings[i].Time))
		}
		column(agent.Stack.Agent, AgentMode(agent), standing(agent.Provisional(), agent.Stack.Configured(), agent.DocsOnly), last, facts)
	}
	return columns
}

func standing(provisional, configured, docsOnly bool) string {
	switch {
	case provisional:
		return "provisional"
	case !configured:
		return "not configured"
	case docsOnly:
		return "from its docs only"
	}
	return ""
}

func ruleTally(count func(layers.List) int) string {
	var parts []string
	for _, list := range layers.Lists {
		if n := count(list); n > 0 {
			parts = append(parts, fixes.Number(n)+" "+list.String())
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// ElevatedLegend explains the mark.
const ElevatedLegend = Elevated + " acts without asking: elevated risk"
