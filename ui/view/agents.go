package view

import (
	"cmp"
	"slices"
	"time"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/ui/styled"
)

// ClaudeCode is the name of the agent that permtui is mainly about.
const ClaudeCode = "Claude Code"

// agentMode names another agent's mode.
func agentMode(other *agent.Resolved) styled.Line {
	if other.Refusal != nil || other.Elevated {
		return styled.Danger.Of(other.Mode)
	}
	return styled.Strong.Of(other.Mode)
}

// choiceValue writes a switch as on or off.
func choiceValue(choice agent.Choice) redact.Text {
	switch {
	case !choice.IsSwitch:
		return redact.Show(choice.Value)
	case choice.IsOn():
		return "on"
	}
	return "off"
}

// An AgentCard sums up one agent in its own words.
type AgentCard struct {
	Name redact.Text

	start styled.Line
	facts []fact

	isElevated    bool
	isProvisional bool
}

type fact struct{ name, value redact.Text }

// AgentCards sums up Claude Code, and then each of the other agents. recordings may be empty.
func (p *Project) AgentCards(recordings []*layers.Recording) []AgentCard {
	cards := []AgentCard{p.claudeCard()}
	for i, other := range p.Agents {
		if !other.Stack.Configured() {
			continue
		}
		lastSeen := p.unseen()
		if i < len(recordings) && recordings[i] != nil {
			lastSeen = "in " + other.Agent.ModeOf(recordings[i]) + " mode, " + ago(time.Since(recordings[i].Time))
		}
		cards = append(cards, p.otherCard(other, lastSeen))
	}
	return cards
}

func (p *Project) unseen() redact.Text {
	if p.Stack.Consent.Conversations {
		return "no conversation found"
	}
	return "unknown, as conversations were not read"
}

func (p *Project) claudeCard() AgentCard {
	card := AgentCard{Name: ClaudeCode, isElevated: p.Start().Mode.Elevated()}
	card.start = startsIn(Mode(p.Start().Mode), p.Start().Refusal != "")
	card.isProvisional = p.Provisional()
	for _, surface := range resolve.Surfaces {
		if start := p.Starts[surface]; start.Refusal != "" {
			card.add(redact.Name(surface), doesNotStart+": "+start.Refusal)
		} else {
			card.add(redact.Name(surface), redact.Name(start.Mode))
		}
	}
	card.add("Rules", ruleTally(p.Working))
	lastSeen := p.unseen()
	for _, c := range slices.Backward(p.Stack.Conversations) {
		if c.Live.Mode != settings.NoMode {
			lastSeen = "in " + redact.Name(c.Live.Mode) + " mode, " + ago(time.Since(c.Live.Time))
		}
	}
	card.add("Last seen", lastSeen)
	card.add("Findings", cmp.Or(Tally(p.FindingsOf(nil)), "none"))
	return card
}

func (p *Project) otherCard(other *agent.Resolved, lastSeen redact.Text) AgentCard {
	card := AgentCard{Name: other.Agent.Name(), isElevated: other.Elevated}
	card.start = startsIn(agentMode(other), other.Refusal != nil)
	card.isProvisional = other.Provisional()
	for _, choice := range other.Choices {
		card.add(phrase.Capitalised(choice.Name), choiceValue(choice))
	}
	overview := p.AgentOverview(other)
	card.add("Rules", ruleTally(func(list settings.List) int { return overview.counts[list] }))
	card.add("Last seen", lastSeen)
	card.add("Findings", cmp.Or(Tally(p.FindingsOf(other)), "none"))
	return card
}

func startsIn(mode styled.Line, isRefused bool) styled.Line {
	if isRefused {
		return styled.Danger.Of("It " + doesNotStart + ".")
	}
	return styled.Plain.Of("It starts in ").Join(mode).Add(styled.Plain, " mode.")
}

func (c *AgentCard) add(name, value redact.Text) { c.facts = append(c.facts, fact{name, value}) }

// Pane draws the card in width cells. A value stands below its name where there is no room beside it.
func (c *AgentCard) Pane(width int) styled.Pane {
	const nameWidth, roomForBoth = 10, 28
	lines := append(styled.Hang(nil, c.start, width), nil)
	for _, fact := range c.facts {
		label := styled.Faint.Of(fact.name).Fit(nameWidth)
		if width < roomForBoth {
			lines = append(lines, label)
			label = styled.Indent(2)
		}
		lines = append(lines, styled.Hang(label, styled.Plain.Of(fact.value), width)...)
	}
	if c.isElevated {
		lines = slices.Concat(lines, []styled.Line{nil}, styled.Faint.Wrap(agentActsAlone, width))
	}
	if c.isProvisional {
		const caveat = "permtui has not read all of its settings, which could change this."
		lines = slices.Concat(lines, []styled.Line{nil}, styled.Faint.Wrap(caveat, width))
	}
	return styled.Titled(c.Name, lines...)
}

func ruleTally(count func(settings.List) int) redact.Text {
	var parts []redact.Text
	for _, list := range settings.Lists {
		if n := count(list); n > 0 {
			parts = append(parts, phrase.Number(n)+" "+redact.Name(list))
		}
	}
	return cmp.Or(redact.Join(parts, ", "), "none")
}

// AgentLines draws the cards side by side, and below them the findings about the other agents.
func (p *Project) AgentLines(recordings []*layers.Recording, width int) []styled.Line {
	cards := p.AgentCards(recordings)
	cards[0].isProvisional = false // the limits at the end say so
	var panes []styled.Pane
	height := 0
	for i, card := range cards {
		panes = append(panes, card.Pane(styled.Inside(width/len(cards))))
		height = max(height, panes[i].Height())
	}
	lines := make([]styled.Line, height)
	for _, pane := range panes {
		lines = styled.Beside(lines, pane.Draw(width/len(cards), height))
	}
	for _, other := range p.Agents {
		if findings := p.FindingsOf(other); len(findings) > 0 {
			lines = append(append(lines, nil), p.findingList(findings).Lines(width)...)
		}
	}
	return append(lines, p.limits().Lines(width)...)
}
