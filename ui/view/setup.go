package view

import (
	"cmp"
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/setup"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// exposureLabels each finish the question in [SetupTable].
var exposureLabels = map[string]redact.Text{
	reach.Secrets:     "read your secrets?",
	reach.OwnSettings: "change its settings?",
	reach.Push:        "push with git?",
	reach.Publish:     "publish or deploy?",
	reach.DestroyData: "destroy data?",
	reach.AnyCode:     "run unsandboxed code?",
}

// An exposureAnswer is a cell of [SetupTable]. Its meaning is empty where the words say it all.
type exposureAnswer struct {
	tone           styled.Tone
	words, meaning redact.Text
}

func answerFor(exposure setup.Exposure) exposureAnswer {
	if exposure.IsIndirect {
		return exposureAnswer{styled.Caution, "with tricks", "only a script or a less usual command can do it"}
	}
	return [...]exposureAnswer{
		reach.Open:   {styled.Danger, "yes", ""},
		reach.Unsure: {styled.Caution, "maybe", "permtui cannot judge what a rule or a hook lets run"},
		reach.Review: {styled.Caution, "if auto OKs", "only auto mode's classifier stands in the way"},
		reach.Asks:   {styled.Key, "no", ""},
		reach.Closed: {styled.Good, "no, blocked", ""},
	}[exposure.Level]
}

// A setupColumn is the settings as they are, or as one setup would leave them.
type setupColumn struct {
	title    redact.Text
	forecast *history.Forecast
	exposure []setup.Exposure
}

// SetupTable sets some setups beside the settings as they are.
func SetupTable(c *setup.Comparison) (table List) {
	const labelWidth, columnWidth = 24, 13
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
		cell := func(column setupColumn) styled.Line { return styled.Strong.Of(phrase.Number(count(column.forecast))) }
		if slices.ContainsFunc(columns, func(column setupColumn) bool { return count(column.forecast) > 0 }) {
			addRow(label, cell)
		}
	}
	addRow("", func(column setupColumn) styled.Line { return styled.Strong.Of(column.title) })
	addCounts("Prompts you would get", (*history.Forecast).Prompts)
	addCounts("Calls auto mode judges", func(f *history.Forecast) int { return f.Reviews })
	addCounts("Calls that are denied", func(f *history.Forecast) int { return f.Stopped })
	table.add(nil, styled.Plain.Of("Without asking you, can Claude…"))
	for i, exposure := range c.Exposure {
		addRow("  "+exposureLabels[exposure.Target], func(column setupColumn) styled.Line {
			answer := answerFor(column.exposure[i])
			return answer.tone.Of(answer.words)
		})
	}
	return table
}

// SetupNotes says what the counts of [SetupTable] rest on, and says more about the answers that need it.
func SetupNotes(c *setup.Comparison) []redact.Text {
	all := slices.Clone(c.Exposure)
	for _, each := range c.Setups {
		all = append(all, each.Exposure...)
	}
	// The worst answers come first, since a small window leaves the last notes out.
	slices.SortStableFunc(all, func(a, b setup.Exposure) int { return cmp.Compare(a.Level, b.Level) })
	notes := []redact.Text{setupBasis(c)}
	for _, exposure := range all {
		answer := answerFor(exposure)
		note := `"` + phrase.Capitalised(answer.words) + `" means that ` + answer.meaning + "."
		if answer.meaning != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func setupBasis(c *setup.Comparison) redact.Text {
	switch {
	case c.Past.Total > 0:
		return "The numbers come from your last " + phrase.Count(c.Past.Total, "tool call") + ", in " +
			phrase.Count(c.Past.Conversations, "conversation") + "."
	case c.Stack.Consent.Conversations:
		return "This project has no past conversations, so permtui went by its files."
	}
	return "Your conversations were not read, so permtui went by the project's files."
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
			return "This project already has the " + redact.Name(c.Recommended) + " setup."
		}
	}
	return "permtui recommends " + redact.Name(c.Recommended) + ", because " + c.Reason + "."
}

// SetupLead sums up what a setup does. It is nil for one that is not possible.
func SetupLead(s *setup.Setup) []redact.Text {
	if s.Plan.Err != nil {
		return nil
	}
	lead := slices.Concat([]redact.Text{s.Summary()}, ForecastSentences(s.Outcome), unsureCaveat(s.Outcome))
	if s.RulesAfter < s.RulesBefore {
		lead = append(lead, newRuleCount(s.RulesBefore, s.RulesAfter))
	}
	return lead
}

// EditsOffer is the choice of the careful setup, as a list of offers shows it.
func EditsOffer() (label, remark redact.Text) {
	return "Claude may edit files without asking", "Claude could then change a test and run it, and so run any code"
}
