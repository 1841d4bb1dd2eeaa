package view

import (
	"slices"

	"permtui/fixes/project"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/ui/styled"
)

// agentHeadline says what happens, and in which mode.
func agentHeadline(a *project.AgentAnswer) styled.Line {
	look := decisionStyles[a.Verdict.Decision]
	if a.Verdict.Decision == resolve.Classifier {
		look.headline = "A model decides whether it runs"
	}
	line := look.tone.Of(look.headline)
	if a.Refusal == nil {
		line = line.Add(styled.Plain, " in ").Join(agentMode(a.Resolved)).Add(styled.Plain, " mode")
	}
	line = line.Add(styled.Faint, " ("+a.Agent.Name()+")")
	if place := whereItRuns(a); place != nil {
		line = line.Add(styled.Plain, ", ").Join(place)
	}
	return line.Add(styled.Plain, ".")
}

func whereItRuns(a *project.AgentAnswer) styled.Line {
	switch {
	case a.Verdict.IsSandboxed:
		return styled.Plain.Of("inside the sandbox")
	case a.Verdict.Cause == agent.ByAllowRule && a.HasSandbox():
		return styled.Caution.Of("outside the sandbox")
	}
	return nil
}

// AgentAnswerDocument is what another agent does with a call.
func AgentAnswerDocument(a *project.AgentAnswer) *Document {
	var parts []agent.Part
	if len(a.Verdict.Parts) > 1 {
		parts = AtMost(a.Verdict.Parts, mostParts)
	}
	var list List
	for _, part := range parts {
		list.addReason(part.Decision, a.Show(part.Text), a.Explain(part.Reason))
	}
	call := a.Call.Shown(a.Project)
	if !slices.ContainsFunc(parts, func(part agent.Part) bool { return part.Reason == a.Verdict.Reason }) {
		list.addReason(a.Verdict.Decision, call, a.Explain(a.Verdict.Reason))
	}
	return whyDocument(call, []Block{Prose{agentHeadline(a)}, list, prose(styled.Faint, a.Verdict.Caveats...)})
}

// otherAgents has a sentence on what each of them does with the call.
func otherAgents(answers []*project.AgentAnswer) (sentences Prose) {
	for _, a := range answers {
		decision := a.Verdict.Decision
		fate := decision.Fate()
		if decision == resolve.Classifier {
			fate = "is left to a model"
		}
		line := styled.Plain.Of("In ").Add(styled.Strong, a.Agent.Name()).Add(styled.Plain, " it ")
		line = line.Add(decisionStyles[decision].tone, fate)
		if place := whereItRuns(a); place != nil {
			line = line.Join(styled.Indent(1), place)
		}
		sentences = append(sentences, line.Add(styled.Plain, ", because "+a.Explain(a.Verdict.Reason)+".").Cut(longestReason))
	}
	return sentences
}
