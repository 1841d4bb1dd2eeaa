package view

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/setup"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

var exposureLabels = map[string]redact.Text{
	reach.Secrets:     "Reading secrets",
	reach.OwnSettings: "Changing settings",
	reach.Push:        "Pushing",
	reach.Publish:     "Publishing",
	reach.DestroyData: "Destroying data",
	reach.AnyCode:     "Code outside a sandbox",
}

// A setupColumn is the settings as they are, or as one setup would leave them.
type setupColumn struct {
	title    redact.Text
	forecast *history.Forecast
	exposure []setup.Exposure
}

// SetupTable sets some setups beside the settings as they are.
func SetupTable(c *setup.Comparison) (table List) {
	const labelWidth, columnWidth = 24, 12
	columns := []setupColumn{{"now", c.Today, c.Exposure}}
	for _, each := range c.Setups {
		if each.Plan.Err == nil {
			columns = append(columns, setupColumn{redact.Name(each.Name), each.Forecast, each.Exposure})
		}
	}
	addRow := func(label redact.Text, cell func(setupColumn) styled.Line) {
		line := styled.Plain.Of(label).Fit(labelWidth)
		for _, column := range columns {
			line = line.Join(cell(column).Fit(columnWidth))
		}
		table.add(nil, line.Trimmed())
	}
	addCounts := func(label redact.Text, count func(*history.Forecast) int) {
		if slices.ContainsFunc(columns, func(column setupColumn) bool { return count(column.forecast) > 0 }) {
			addRow(
				label,
				func(column setupColumn) styled.Line { return styled.Strong.Of(phrase.Number(count(column.forecast))) },
			)
		}
	}
	addRow("", func(column setupColumn) styled.Line { return styled.Strong.Of(column.title) })
	addCounts("Prompts", (*history.Forecast).Prompts)
	addCounts("Classifier's reviews", func(f *history.Forecast) int { return f.Reviews })
	addCounts("Refused calls", func(f *history.Forecast) int { return f.Stopped })
	for i, exposure := range c.Exposure {
		addRow(
			exposureLabels[exposure.Target],
			func(column setupColumn) styled.Line { return exposureWord(column.exposure[i]) },
		)
	}
	return table
}

func exposureWord(exposure setup.Exposure) styled.Line {
	if exposure.IsIndirect {
		return styled.Caution.Of("indirectly")
	}
	return Level(exposure.Level)
}

// SetupLegend explains the words of [SetupTable] that stand in it.
func SetupLegend(c *setup.Comparison) redact.Text {
	all := slices.Clone(c.Exposure)
	for _, each := range c.Setups {
		all = append(all, each.Exposure...)
	}
	var sentences []redact.Text
	explain := func(level reach.Level, isIndirect bool, sentence redact.Text) {
		if slices.ContainsFunc(all, func(e setup.Exposure) bool { return e.Level == level && e.IsIndirect == isIndirect }) {
			sentences = append(sentences, sentence)
		}
	}
	explain(reach.Open, false, "Open: it runs without asking.")
	explain(reach.Open, true, "Indirectly: the usual command is stopped, but a script or another command can do it.")
	explain(reach.Review, false, "Review: on some way there, only the classifier decides.")
	explain(reach.Unsure, false, "Unsure: an allow rule, as for an MCP tool, may lead there.")
	return redact.Join(sentences, " ")
}

// SetupBasis says what the counts rest on.
func SetupBasis(c *setup.Comparison) redact.Text {
	switch {
	case c.Past.Total > 0:
		return "The counts are for your last " + phrase.Count(c.Past.Total, "call") + ", in " +
			phrase.Count(c.Past.Conversations, "conversation") + "."
	case c.Stack.Consent.Conversations:
		return "This project has no past calls, so its own files say what it needs."
	}
	return "Your conversations were not read, so the project's own files say what it needs."
}

// SetupChoices says of each setup what it is, or why it is impossible.
func SetupChoices(c *setup.Comparison) (list List) {
	const nameWidth = 9
	for _, each := range c.Setups {
		list.add(styled.Strong.Of(redact.Name(each.Name)).Fit(nameWidth), AboutSetup(each))
	}
	return list
}

// AboutSetup says how life is under a setup, or why it is impossible.
func AboutSetup(s *setup.Setup) styled.Line {
	if s.Plan.Err != nil {
		return styled.Caution.Of(phrase.Sentence(redact.Show(s.Plan.Err.Error())))
	}
	return styled.Plain.Of(s.Summary())
}

// Recommendation names the setup to take, and why.
func Recommendation(c *setup.Comparison) redact.Text {
	if c.Recommended == setup.NoName {
		return phrase.Sentence(c.Reason)
	}
	for _, each := range c.Setups {
		if each.Name == c.Recommended && each.Plan.Err == nil && each.Plan.Writes() == nil {
			return "This project has the " + redact.Name(c.Recommended) + " setup already."
		}
	}
	return "permtui recommends " + redact.Name(c.Recommended) + ", since " + c.Reason + "."
}

// SetupLead is the effect of a setup in a sentence, and on further lines what will work differently.
func SetupLead(s *setup.Setup) redact.Text {
	lines := slices.Concat([]redact.Text{s.Summary()}, ForecastSentences(s.Outcome), unsureCaveat(s.Outcome))
	if s.RulesAfter < s.RulesBefore {
		lines = append(lines, "Your "+phrase.Count(s.RulesBefore, "allow rule")+" become "+phrase.Number(s.RulesAfter)+".")
	}
	return redact.Join(slices.Concat(lines, costLines(s.Outcome)), "\n")
}

// EditsOffer is the choice of the careful setup, as a list of offers shows it.
func EditsOffer() (label, remark redact.Text) {
	return "Accept edits", "Claude could then change a test and run it, and so run any code"
}
