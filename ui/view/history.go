package view

import (
	"fmt"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/ui/ink"
)

// The three parts of a history.
const (
	ProposalsTitle = "Rules that would have saved the most prompts"
	GroupsTitle    = "What asked"
	UnusedTitle    = "Rules that never fired"
)

// HistoryLead counts the prompts.
func HistoryLead(s *history.Summary) string {
	if s.Calls == 0 {
		return "No past call was found for this project."
	}
	lead := fmt.Sprintf("%s in %s of %s.", fixes.Count(s.Prompts, "prompt"), fixes.Count(s.Calls, "call"), fixes.Count(s.Conversations, "conversation"))
	if s.Inferred > 0 {
		lead += " " + fixes.Number(s.Inferred) + " inferred: old transcripts do not say who decided."
	}
	return lead
}

func counted(n int) ink.Line { return ink.Strong.Of(fmt.Sprintf("%5s× ", fixes.Number(n))) }

// ProposalLine draws a proposed rule.
func ProposalLine(proposal history.Proposal) ink.Line {
	return counted(proposal.Saves).Add(ink.Good, redact.Show(proposal.Rule))
}

// GroupLine draws one kind of prompt.
func GroupLine(g *history.Group, width int) ink.Line {
	tone := map[history.Outlook]ink.Tone{history.RuleHelps: ink.Good, history.WasRefused: ink.Danger, history.Ended: ink.Faint}[g.Outlook]
	outlook := tone.Of(g.Outlook.String())
	if g.Outlook == history.Risky && g.Risk.Dangerous() {
		outlook = tone.Of("not proposed: " + g.Risk.String())
	}
	if g.Inferred > 0 {
		outlook = ink.Faint.Of("inferred; ").Join(outlook)
	}
	return ink.Spread(counted(g.Count).Add(ink.Plain, g.Label), outlook, width)
}

// GroupCause gives an example of a group, and why it asks.
func GroupCause(r *resolve.Resolution, g *history.Group) (example, cause string) {
	cause = r.Explain(g.Example, g.Reason)
	if g.Reason.Cause.Runs() {
		cause = "today it runs: " + cause
	}
	return g.Example.Shown(r.Stack), cause
}

// HistoryLines draws a summary for the command, with at most most rows a part.
func HistoryLines(r *resolve.Resolution, s *history.Summary, width, most int) []ink.Line {
	lines := ink.Plain.Wrap(HistoryLead(s), width)
	part := func(title string, n int, row func(i int) []ink.Line) {
		if n == 0 {
			return
		}
		lines = append(lines, nil, ink.Strong.Of(title))
		for i := range min(n, most) {
			lines = append(lines, row(i)...)
		}
		if n > most {
			lines = append(lines, ink.Faint.Of("       and "+fixes.Number(n-most)+" more; --format json lists them all"))
		}
	}
	part(ProposalsTitle, len(s.Proposals), func(i int) []ink.Line { return ink.Hang(nil, ProposalLine(s.Proposals[i]), width) })
	part(GroupsTitle, len(s.Groups), func(i int) []ink.Line {
		_, cause := GroupCause(r, s.Groups[i])
		return append([]ink.Line{GroupLine(s.Groups[i], width)}, ink.Hang(ink.Indent(7), ink.Faint.Of(cause).Cut(2*width), width)...)
	})
	part(UnusedTitle, len(s.Unused), func(i int) []ink.Line { return []ink.Line{UnusedLine(r, s.Unused[i], width)} })
	return lines
}

// UnusedLine draws a rule that decided no past call.
func UnusedLine(r *resolve.Resolution, unused *resolve.Rule, width int) ink.Line {
	return ink.Spread(ink.Faint.Of(fmt.Sprintf("%5s  ", unused.List)).Add(ink.Plain, unused.Shown()), ink.Faint.Of(ink.CutStart(r.Stack.Where(unused.File, unused.Offset), width/2)), width)
}
