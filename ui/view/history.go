package view

import (
	"slices"
	"time"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/ui/styled"
)

// The parts of a history.
const (
	UnaskedTitle   = "What ran without asking"
	RefusalsTitle  = "What was refused"
	GroupsTitle    = "What asked"
	ProposalsTitle = "Rules that tidy would add"
	UnusedTitle    = "Rules that never fired"
)

// HistoryLead counts the prompts, as they were and as they would be.
func HistoryLead(s *history.Summary) redact.Text {
	if s.Calls == 0 {
		return "No past call was found."
	}
	lead := redact.Sprintf("%s in %s of %s, over %s.", phrase.Count(s.Prompts, "prompt"),
		phrase.Count(s.Calls, "call"), phrase.Count(s.Conversations, "conversation"), phrase.Count(s.Days, "day"))
	if s.Inferred > 0 {
		lead += " " + phrase.Number(s.Inferred) + " inferred: old transcripts do not say who decided."
	}
	if s.Unread > 0 {
		lead += " Something may be missing, since " + phrase.Number(s.Unread) +
			" of the calls or transcripts could not be read whole."
	}
	return lead + " Under today's settings, " + phrase.Number(s.Asking) + " of the calls would ask."
}

// counted starts a row with how often something happened.
func counted(n int) styled.Line { return styled.Strong.Of(redact.Sprintf("%5s× ", phrase.Number(n))) }

// ProposalLine draws a proposed rule.
func ProposalLine(proposal project.Proposed) styled.Line {
	return counted(proposal.Saves).Add(styled.Plain, redact.Show(proposal.Rule))
}

// GroupLine draws one kind of prompt.
func GroupLine(g *history.Group, width int) styled.Line {
	tone := map[history.Outlook]styled.Tone{
		history.RuleHelps:  styled.Yes,
		history.WasRefused: styled.No,
		history.Denied:     styled.No,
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
	switch {
	case g.Reason.Cause.Runs():
		cause = "today it runs: " + cause
	case g.Outlook == history.Denied && !g.Reason.Cause.Refuses() && !g.In.Unattended:
		cause += ", and nobody is asked in " + redact.Name(g.In.Mode)
	}
	return PastCall(r, g.Example), cause
}

// UnusedLine draws a rule that decided no past call.
func UnusedLine(r *resolve.Resolution, unused *resolve.Rule, width int) styled.Line {
	return styled.Spread(styled.Faint.Of(redact.Sprintf("%5s  ", unused.List)).Add(styled.Plain, unused.Shown()),
		styled.Faint.Of(styled.CutStart(r.Stack.Where(unused.File, unused.Offset), width/2)), width)
}

// How many rows the command shows: of each part, and of each kind of event.
const mostHistoryRows, mostEvents = 20, 5

// drawn is a block whose lines depend on the width.
type drawn func(width int) []styled.Line

// Lines implements [Block].
func (d drawn) Lines(width int) []styled.Line { return d(width) }

// firstRows draws the first of some items, and counts the rest.
func firstRows[Item any](items []Item, most int, row func(item Item, width int) []styled.Line) Block {
	return drawn(func(width int) (lines []styled.Line) {
		for _, item := range AtMost(items, most) {
			lines = append(lines, row(item, width)...)
		}
		if more := len(items) - most; more > 0 {
			lines = append(lines, styled.Faint.Of("       and "+phrase.Number(more)+" more; --format json lists them all"))
		}
		return lines
	})
}

// HistoryDocument is a history for the command. Times are given in now's zone.
func HistoryDocument(r *resolve.Resolution, h *project.History, now time.Time) *Document {
	d := &Document{Command: "permtui history", Subject: r.Stack.Tilde(r.Stack.Project), IsReply: true}
	if h.Unattended != nil && h.Calls > 0 {
		d.Sections = []Section{{Blocks: unattendedBlocks(r, h.Summary)}}
		if r.Stack.Launch.Unattended() {
			return d // the question is whether such a run gets stuck
		}
	}
	lead := slices.Concat(
		prose(styled.Plain, HistoryLead(h.Summary)),
		prose(styled.Faint, advise.ReleaseCaveats(r.Stack)...),
	)
	d.Sections = append(d.Sections, Section{Blocks: []Block{lead}})
	if h.Calls == 0 {
		return d
	}
	d.Sections = append(d.Sections, Section{UnaskedTitle, unaskedBlocks(r, h.Unasked, now)})
	add := func(title redact.Text, count int, blocks ...Block) {
		if count > 0 {
			d.Sections = append(d.Sections, Section{title, blocks})
		}
	}
	add(RefusalsTitle, len(h.Refusals), refusalBlocks(r, h.Refusals, now)...)
	add(GroupsTitle, len(h.Groups), firstRows(h.Groups, mostHistoryRows, func(g *history.Group, width int) []styled.Line {
		_, cause := GroupCause(r, g)
		return append([]styled.Line{GroupLine(g, width)},
			styled.Hang(styled.Indent(7), styled.Faint.Of(cause).Cut(2*width), width)...)
	}))
	add(ProposalsTitle, len(h.Proposals),
		firstRows(h.Proposals, mostHistoryRows, func(proposal project.Proposed, width int) []styled.Line {
			return styled.Hang(nil, ProposalLine(proposal), width)
		}),
		prose(styled.Plain, "permtui tidy previews the whole list."))
	add(
		UnusedTitle,
		len(h.Unused),
		firstRows(h.Unused, mostHistoryRows, func(unused *resolve.Rule, width int) []styled.Line {
			return []styled.Line{UnusedLine(r, unused, width)}
		}),
	)
	return d
}

// HistoriesDocument is HistoryDocument for many projects together, with how many prompts each had.
func HistoriesDocument(h *project.Histories, now time.Time) *Document {
	d := HistoryDocument(h.Common, h.All, now)
	d.Subject = phrase.Count(len(h.Projects), "project")
	if len(h.Projects) == 0 || h.Common.Stack.Launch.Unattended() {
		return d
	}
	projects := firstRows(h.Projects, mostHistoryRows, func(p project.NamedHistory, width int) []styled.Line {
		calls := styled.Faint.Of("in " + phrase.Count(p.Calls, "call"))
		return []styled.Line{styled.Spread(counted(p.Prompts).Add(styled.Plain, p.Name), calls, width)}
	})
	d.Sections = append(d.Sections, Section{"Prompts in " + d.Subject, []Block{projects}})
	return d
}
