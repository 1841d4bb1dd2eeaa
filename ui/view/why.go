package view

import (
	"cmp"
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/programs"
	"permtui/ui/styled"
)

// AnswerFix names the change that lets the call run, with its risk if that is a danger.
func AnswerFix(a *project.Answer) styled.Line {
	return styled.Plain.Of(a.Fix.Label).Join(dangerOf(a.Fix.Risk))
}

// dangerOf is a remark on a risk that permtui would not recommend, and else nothing.
func dangerOf(admitted programs.Risk) styled.Line {
	if !admitted.Dangerous() {
		return nil
	}
	return styled.Danger.Of(" (risky, since " + advise.Danger(admitted) + ")")
}

var decisionStyles = [...]struct {
	tone     styled.Tone
	headline redact.Text
}{
	resolve.Allow:      {styled.Yes, "It runs without asking"},
	resolve.Classifier: {styled.Key, "The classifier decides whether it runs"},
	resolve.Ask:        {styled.Caution, "It asks you first"},
	resolve.Deny:       {styled.No, "It is denied"},
}

// decisionWord is a decision for people.
func decisionWord(decision resolve.Decision) styled.Line {
	return decisionStyles[decision].tone.Of(decision.Word())
}

// Headline says what happens, and in which mode.
func Headline(a *project.Answer) styled.Line {
	look := decisionStyles[a.Verdict.Decision]
	if a.Verdict.Unanswered {
		look.headline = "It is denied, since nobody can be asked,"
	}
	mode := Mode(a.Verdict.Mode).Add(styled.Plain, " mode").Add(styled.Faint, " ("+redact.Name(a.In.Surface)+")")
	line := look.tone.Of(look.headline).Add(styled.Plain, " in ").Join(mode)
	if noStart(a) != nil {
		line = styled.Plain.Of("Suppose that Claude Code did start. ").Join(line)
	}
	switch {
	case a.Verdict.IsSandboxed():
		line = line.Add(styled.Plain, ", inside the sandbox")
	case a.Verdict.Decision == resolve.Allow && a.Verdict.Placement != resolve.NoSandbox:
		line = line.Add(styled.Caution, ", outside the sandbox")
	}
	if actor := cmp.Or(a.In.Subagent, a.MainAgent); actor != nil {
		line = line.Add(styled.Plain, ", when the subagent "+actor.Shown()+" makes the call")
	}
	if a.In.Skill != nil {
		line = line.Add(styled.Plain, ", while the "+redact.Name(a.In.Skill.Kind)+" "+a.In.Skill.Shown()+" is in use")
	}
	if a.HooksMayDiffer() {
		line = line.Add(styled.Caution, ", unless a hook decides otherwise")
	}
	return line.Add(styled.Plain, ".")
}

// noStart is the caveat that leads the answer: that the start which it is about fails. It is nil for a chosen mode.
func noStart(a *project.Answer) []redact.Text {
	if a.In.Mode != settings.NoMode {
		return nil
	}
	return advise.NoStart(a.Resolution, a.In.Surface)
}

// partIndent leaves room for a decision before each part.
const partIndent = 12

// mostParts is how many parts of a command are shown.
const mostParts = 40

// shownParts returns the parts to show: in a huge command, those that hold it up come first.
func shownParts(a *project.Answer) []resolve.Part {
	parts := a.Verdict.Parts
	if len(parts) > mostParts {
		parts = slices.Clone(parts)
		slices.SortStableFunc(parts, func(x, y resolve.Part) int { return y.Decision.Compare(x.Decision) })
	}
	return parts[:min(len(parts), mostParts)]
}

// AnswerDocument is the answer about one call, with its fix.
func AnswerDocument(a *project.Answer) *Document {
	blocks := AnswerBlocks(a)
	if a.CanAskHooks() {
		blocks = append(blocks, prose(styled.Faint, "Add --run-hooks to run the hooks and see what they say."))
	}
	d := whyDocument(a.Call.Shown(a.Stack), append(blocks, howToLetItRun(a)))
	rules := a.RulesToCopy()
	for i, text := range rules { // as they would stand in a settings file
		quoted := string(redact.PrintableJSON([]byte(jsondoc.Quote(text))))
		if i < len(rules)-1 {
			quoted += ","
		}
		d.ToCopy = append(d.ToCopy, styled.Indent(2).Add(styled.Key, redact.Verbatim(quoted)))
	}
	return d
}

func whyDocument(call redact.Text, blocks []Block) *Document {
	subject := styled.Plain.Of(call).Cut(longestCall).Text()
	return &Document{Command: "permtui why", Subject: subject, IsReply: true, Sections: []Section{{Blocks: blocks}}}
}

func howToLetItRun(a *project.Answer) Prose {
	switch {
	case a.RulesToCopy() != nil:
		lead := styled.Plain.Of("To let it run without asking, add --fix, or add this to your allow rules")
		return Prose{lead.Join(dangerOf(a.Fix.Risk)).Add(styled.Plain, ":")}
	case a.Fix.Edit != nil:
		return Prose{styled.Plain.Of("To let it run, add --fix, which offers this change:"), AnswerFix(a).Cut(longestCall)}
	case a.NoFix != "":
		return prose(styled.Plain, a.NoFix)
	}
	return nil
}

// AnswerBlocks is the answer without its fix, and what any other agents do with the same call.
func AnswerBlocks(a *project.Answer, others ...*project.AgentAnswer) []Block {
	var missed Prose
	if a.Missed != "" {
		missed = Prose{styled.Caution.Of(a.Missed).Cut(longestReason)}
	}
	for _, cause := range a.Causes {
		missed = append(missed, styled.Caution.Of(cause).Cut(longestReason))
	}
	return []Block{
		append(prose(styled.Danger, noStart(a)...), Headline(a)),
		append(reasons(a), hookList(a)...),
		sandboxRemark(a),
		missed,
		decisionsByMode(a.ByMode),
		otherAgents(others),
		prose(styled.Faint, a.Caveats[len(noStart(a)):]...),
	}
}

func reasons(a *project.Answer) (list List) {
	parts := shownParts(a)
	if len(parts) == 1 && parts[0].Decision != a.Verdict.Decision {
		parts = nil // a lone command is the whole line, and has one decision
	}
	for _, part := range parts {
		list.addReason(part.Decision, a.Show(part.Text), a.Explain(part.Reason))
		if near := a.NearMiss(part); near != "" {
			list.add(styled.Indent(partIndent), styled.Plain.Of("The allow rule "+near+".").Cut(longestReason))
		}
	}
	if more := len(a.Verdict.Parts) - mostParts; more > 0 {
		list.add(nil, styled.Faint.Of("and "+phrase.Count(more, "more command")))
	}
	if parts == nil {
		list.addReason(a.Verdict.Decision, a.Call.Shown(a.Stack), a.Explain(a.Verdict.Reason))
	} else if !slices.ContainsFunc(parts, func(part resolve.Part) bool { return part.Reason == a.Verdict.Reason }) {
		list.addReason(a.Verdict.Decision, "the whole command line", a.Explain(a.Verdict.Reason))
	}
	return list
}

// These keep a huge command from filling an answer.
const longestCall, longestReason = 300, 600

func (l *List) addReason(decision resolve.Decision, subject, why redact.Text) {
	label := decisionWord(decision).Fit(partIndent)
	l.add(label, styled.Strong.Of(subject).Cut(longestCall), styled.Plain.Of("because "+why).Cut(longestReason))
}

// RiskOf is the worst that a rule admits, or stops, as a fact.
func RiskOf(list settings.List, admitted programs.Risk, width int) []styled.Line {
	switch {
	case admitted == 0:
		return nil
	case list != settings.Allow:
		return Fact("Risk", styled.Plain.Of("none").Add(styled.Faint, " (without it: "+redact.Name(admitted)+")"), width)
	case admitted.Dangerous():
		return Fact("Risk", styled.Danger.Of(redact.Name(admitted)), width)
	}
	return Fact("Risk", styled.Plain.Of(redact.Name(admitted)), width)
}
