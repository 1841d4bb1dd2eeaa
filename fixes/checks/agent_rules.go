package checks

import (
	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
)

// A ruleFault is what is wrong with one of another agent's rules. Those with one summary in one file are one finding.
type ruleFault struct {
	severity     fixes.Severity
	tag, summary redact.Text // the summary follows the rule's name, and is part of stored marks
	why          redact.Text // for this rule alone
}

// neverMatches is graver for a restriction, which its author relies on.
func neverMatches(r *agent.Rule, why redact.Text) ruleFault {
	fault := ruleFault{fixes.Warning, "NO EFFECT", "can never match", why}
	if r.List != settings.Allow {
		fault.severity = fixes.Error
	}
	return fault
}

// reportAgentRules reports what judge finds in the first few hundred rules of an agent that starts.
func reportAgentRules(a *fixes.Audit, which agent.Agent, judge func(*agent.Resolved, *agent.Rule) ruleFault) {
	const mostRules = 500
	other := a.Agent(which)
	if other == nil || other.Refusal != nil {
		return
	}
	type key struct {
		file     *layers.File
		severity fixes.Severity
		summary  redact.Text
	}
	var findings []*fixes.Finding
	byKey := map[key]*fixes.Finding{}
	for _, each := range other.Rules[:min(len(other.Rules), mostRules)] {
		fault := judge(other, each)
		if fault.summary == "" {
			continue
		}
		id := key{each.File, fault.severity, fault.summary}
		finding := byKey[id]
		if finding == nil {
			finding = &fixes.Finding{Severity: fault.severity, File: each.File, Offset: each.Offset, Tag: fault.tag}
			finding.Kind = string(fault.summary + redact.Number(int(fault.severity)))
			finding.Exposes = fault.severity == fixes.Error
			finding.Message = "This " + which.Name() + " rule " + fault.summary + "."
			byKey[id] = finding
			findings = append(findings, finding)
		} else {
			finding.Message = "Each of these " + which.Name() + " rules " + fault.summary + "."
		}
		entry := &settings.Entry{Text: each.Pattern, Offset: each.Offset}
		finding.Items = append(finding.Items, fixes.Item{Other: entry, ShownAs: each.Shown(), Why: fault.why})
	}
	if slow := other.TooSlow(); slow != nil {
		a.Report(unchecked(slow.Place, "This pattern takes too long to match, so the rules of its file are not checked."))
	}
	if len(other.Rules) > mostRules {
		message := redact.Sprintf("Only the first %d of %s's rules are checked.", mostRules, which.Name())
		a.Report(unchecked(other.Rules[mostRules].Place, message))
	}
	for _, finding := range findings {
		a.Report(*finding)
	}
}

// unchecked keeps a limit of permtui's from passing for an all-clear. The message is part of stored marks.
func unchecked(from resolve.Place, message redact.Text) fixes.Finding {
	return fixes.Finding{
		Severity: fixes.Warning,
		File:     from.File,
		Offset:   from.Offset,
		Kind:     string(message),
		Tag:      "NOT CHECKED",
		Message:  message,
	}
}

func quoted(command string) redact.Text { return "`" + redact.Show(command) + "`" }
