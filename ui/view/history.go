package view

import (
	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/ui/styled"
)

// The three parts of a history.
const (
	ProposalsTitle = "Rules that would have saved the most prompts"
	GroupsTitle    = "What asked"
	UnusedTitle    = "Rules that never fired"
)

// HistoryLead counts the prompts.
func HistoryLead(s *history.Summary) redact.Text {
	if s.Calls == 0 {
		return "No past call was found."
	}
	lead := redact.Sprintf("%s in %s of %s, over %s.", phrase.Count(s.Prompts, "prompt"),
		phrase.Count(s.Calls, "call"), phrase.Count(s.Conversations, "conversation"), phrase.Count(s.Days, "day"))
	if s.Inferred > 0 {
		lead += " " + phrase.Number(s.Inferred) + " inferred: old transcripts do not say who decided."
	}
	return lead
}

// counted starts a row with how often something happened.
func counted(n int) styled.Line { return styled.Strong.Of(redact.Sprintf("%5s× ", phrase.Number(n))) }

// ProposalLine draws a proposed rule.
func ProposalLine(proposal history.Proposal) styled.Line {
	return counted(proposal.Saves).Add(styled.Plain, redact.Show(proposal.Rule))
}

// GroupLine draws one kind of prompt.
func GroupLine(g *history.Group, width int) styled.Line {
	tone := map[history.Outlook]styled.Tone{
		history.RuleHelps:  styled.Yes,
		history.WasRefused: styled.No,
		history.Ended:      styled.Faint,
	}[g.Outlook]
	outlook := tone.Of(redact.Name(g.Outlook))
	if g.Outlook == history.Risky && g.Risk.Dangerous() {
		outlook = tone.Of("not proposed: " + redact.Name(g.Risk))
	}
	if g.Inferred > 0 {
		outlook = styled.Faint.Of("inferred; ").Join(outlook)
	}
	return styled.Spread(counted(g.Count).Add(styled.Plain, g.Label), outlook, width)
}

// GroupCause gives an example of a group, and why it asks.
func GroupCause(r *resolve.Resolution, g *history.Group) (example, cause redact.Text) {
	cause = advise.Explain(r, g.Example, g.Reason)
	if g.Reason.Cause.Runs() {
		cause = "today it runs: " + cause
	}
	return g.Example.Shown(r.Stack), cause
}

// mostHistoryRows is how many rows of each part the command shows.
const mostHistoryRows = 20

// HistoryLines draws a summary for the command.
func HistoryLines(r *resolve.Resolution, s *history.Summary, width int) []styled.Line {
	const most = mostHistoryRows
	var lines []styled.Line
	if s.Unattended != nil && s.Calls > 0 {
		lines = Draw(width, unattendedBlocks(r, s)...)
		if r.Stack.Launch.Unattended() {
			return lines // such a run has no prompts to list
		}
		lines = append(lines, nil)
	}
	lines = append(lines, styled.Plain.Wrap(HistoryLead(s), width)...)
	for _, caveat := range advise.ReleaseCaveats(r.Stack) {
		lines = append(lines, styled.Faint.Wrap(caveat, width)...)
	}
	part := func(title redact.Text, n int, row func(i int) []styled.Line) {
		if n == 0 {
			return
		}
		lines = append(lines, nil, styled.Strong.Of(title))
		for i := range min(n, most) {
			lines = append(lines, row(i)...)
		}
		if n > most {
			lines = append(lines, styled.Faint.Of("       and "+phrase.Number(n-most)+" more; --format json lists them all"))
		}
	}
	part(ProposalsTitle, len(s.Proposals),
		func(i int) []styled.Line { return styled.Hang(nil, ProposalLine(s.Proposals[i]), width) })
	part(GroupsTitle, len(s.Groups), func(i int) []styled.Line {
		_, cause := GroupCause(r, s.Groups[i])
		return append(
			[]styled.Line{GroupLine(s.Groups[i], width)},
			styled.Hang(styled.Indent(7), styled.Faint.Of(cause).Cut(2*width), width)...)
	})
	part(UnusedTitle, len(s.Unused), func(i int) []styled.Line { return []styled.Line{UnusedLine(r, s.Unused[i], width)} })
	return lines
}

// HistoriesLines is HistoryLines for many projects together, with how many prompts each had.
func HistoriesLines(h *project.Histories, width int) []styled.Line {
	lines := HistoryLines(h.Common, h.All, width)
	if h.Common.Stack.Launch.Unattended() {
		return lines
	}
	if len(h.Projects) > 0 {
		lines = append(lines, nil, styled.Strong.Of("Prompts in "+phrase.Count(len(h.Projects), "project")))
	}
	for _, p := range AtMost(h.Projects, mostHistoryRows) {
		calls := styled.Faint.Of("in " + phrase.Count(p.Calls, "call"))
		lines = append(lines, styled.Spread(counted(p.Prompts).Add(styled.Plain, p.Name), calls, width))
	}
	return lines
}

// UnusedLine draws a rule that decided no past call.
func UnusedLine(r *resolve.Resolution, unused *resolve.Rule, width int) styled.Line {
	return styled.Spread(styled.Faint.Of(redact.Sprintf("%5s  ", unused.List)).Add(styled.Plain, unused.Shown()),
		styled.Faint.Of(styled.CutStart(r.Stack.Where(unused.File, unused.Offset), width/2)), width)
}
