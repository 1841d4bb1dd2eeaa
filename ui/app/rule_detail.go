package app

import (
	"cmp"
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/rule"
	"permtui/ui/styled"
	"permtui/ui/view"
)

var listHints = [...]redact.Text{
	settings.Deny:  "never runs, in any mode",
	settings.Ask:   "always asks, even in Bypass",
	settings.Allow: "runs without asking",
}

var whyNotInEffect = map[resolve.Status]redact.Text{
	resolve.Held:       "This rule has no effect until you trust this folder.",
	resolve.Lost:       "Claude Code does not load this rule, because of a mistake in its file.",
	resolve.PolicyOnly: "This rule is ignored, because managed settings allow only their own rules.",
}

// ruleDetail says all about a rule of any agent's, what matters most first.
func (m *Model) ruleDetail(row *view.RuleRow, room size) styled.Pane {
	const roomForText = 12
	width := room.prose()
	finding := row.Finding
	longest := max(room.rows()-1, 2) * (width - 12) // a huge rule is not wrapped beyond what can be seen

	var text, fault, keys []styled.Line
	if room.rows() >= roomForText {
		text = styled.Hang(nil, styled.Strong.Of(row.Text).CutAtWord(longest/2), width)
	}
	if why := whyNotInEffect[row.Status]; why != "" {
		fault = styled.Caution.Wrap(why, width)
	}
	if finding != nil {
		why := cmp.Or(row.Item.Detail(m.project.Resolution), finding.Message)
		tagged := view.ToneOf(finding.Severity).Of(finding.Tag + ": ").Join(styled.Plain.Of(why).CutAtWord(longest))
		fault = append(fault, styled.Hang(nil, tagged, width)...)
	}
	if row.Rule == nil {
		keys = keyLine("e", "Edit its file yourself (permtui only reads it)", width)
	} else if finding != nil && len(finding.Fixes) > 0 {
		keys = keyLine("f", finding.Fixes[0].Label+sharedWith(finding), width)
	}
	facts := m.ruleFacts(row, width, longest)
	if text != nil {
		fault = slices.Concat(paragraphs(text, fault), blank)
	}
	lines := thatFit(room.rows()-len(keys), slices.Insert(facts, 0, fault)...)
	title := styled.CutStart(m.project.Resolution.Where(&row.Place), width-2)
	return styled.Titled(title, textWithKeys(keys, lines, width, room.rows())...)
}

func sharedWith(finding *fixes.Finding) redact.Text {
	if len(finding.Items) <= 1 {
		return ""
	}
	return " (" + phrase.Count(len(finding.Items), "rule") + ")"
}

func (m *Model) ruleFacts(row *view.RuleRow, width, longest int) (facts [][]styled.Line) {
	add := func(label, text redact.Text) {
		facts = append(facts, view.Fact(label, styled.Plain.Of(text).CutAtWord(longest), width))
	}
	r, list := row.Rule, row.List
	addRisk := func() {
		if list == settings.Allow { // a deny or ask rule lets nothing run
			facts = append(facts, view.RiskOf(list, row.Risk, width))
		}
	}
	if r == nil {
		addRisk()
		add("File", row.File.Name)
		return facts
	}
	if r.Flaw == rule.Sound {
		add("Matches", advise.Reach(m.project.Resolution, r))
		addRisk()
	}
	if r.Suspended() {
		add("In Auto", "ignored, because it is too broad")
	}
	add("List", redact.Name(list)+" (what it matches "+listHints[list]+")")
	add("Layer", redact.Name(r.File.Layer))
	if usage := m.history.usage(); usage != nil {
		add("Used", view.UseInWords(usage[r], m.clock.now()))
	}
	return facts
}
