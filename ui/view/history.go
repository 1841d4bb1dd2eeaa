package view

import (
	"slices"
	"strings"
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
	UnaskedTitle   = "Risky calls that ran without asking"
	RefusalsTitle  = "What was refused"
	GroupsTitle    = "What Claude asked you about"
	ProposalsTitle = "Allow rules that would save you prompts"
	UnusedTitle    = "Rules that were never used"
)

// NothingRefused is for a history without a refusal.
const NothingRefused = "No rule, hook or classifier refused a call, and permtui found none that the sandbox stopped."

// HistoryLead counts the prompts, as they were and as they would be.
func HistoryLead(s *history.Summary) redact.Text {
	if s.Calls == 0 {
		return "permtui found no tool calls in past conversations here."
	}
	lead := redact.Sprintf("Claude made %s in %s over %s, and asked you %s.",
		phrase.Count(s.Calls, "tool call"), phrase.Count(s.Conversations, "conversation"), phrase.Count(s.Days, "day"),
		phrase.Count(s.Prompts, "time"))
	lead += " With today's settings it would ask " + phrase.Count(s.Asking, "time") + "."
	if s.Inferred > 0 {
		lead += " Old transcripts do not record prompts, so permtui estimated " + phrase.Count(s.Inferred, "prompt") + "."
	}
	if s.Unread > 0 {
		lead += " Something may be missing, since permtui could not fully read " + phrase.Number(s.Unread) +
			" of the calls or transcripts."
	}
	return lead
}

// counted starts a row with how often something happened.
func counted(n int) styled.Line { return styled.Strong.Of(redact.Sprintf("%5s× ", phrase.Number(n))) }

// ProposalLine draws a proposed rule.
func ProposalLine(proposal project.Proposed) styled.Line {
	return counted(proposal.Saves).Add(styled.Plain, redact.Show(proposal.Rule))
}

var outlookStyles = [...]struct {
	tone  styled.Tone
	words redact.Text
}{
	history.RuleHelps:    {styled.Yes, "an allow rule would fix this"},
	history.Ended:        {styled.Faint, "no longer asks"},
	history.Wanted:       {styled.Plain, "an ask rule makes it ask"},
	history.NoRuleHelps:  {styled.Plain, "an allow rule would not help"},
	history.RunsAnything: {styled.Plain, "risky to allow"},
	history.Risky:        {styled.Plain, "risky to allow"},
	history.WasRefused:   {styled.No, "you said no"},
	history.Denied:       {styled.No, "is denied today"},
	history.Reviewed:     {styled.Plain, "the classifier decides today"},
}

// GroupLine draws one kind of prompt.
func GroupLine(g *history.Group, width int) styled.Line {
	look := outlookStyles[g.Outlook]
	outlook := look.tone.Of(look.words)
	if g.Inferred > 0 {
		outlook = outlook.Add(styled.Faint, " (count estimated)")
	}
	return styled.Spread(counted(g.Count).Add(styled.Plain, g.Label), outlook, width)
}

// groupLines draws one kind of prompt with its reason, and with an example if its label is only the start of a call.
func groupLines(r *resolve.Resolution, g *history.Group, width int) []styled.Line {
	indent := styled.Indent(7)
	lines := []styled.Line{GroupLine(g, width)}
	if strings.HasSuffix(string(g.Label), " …") {
		lines = append(lines, indent.Add(styled.Faint, "For example: ").Add(styled.Key, PastCall(r, g.Example)).Cut(width))
	}
	return append(lines, styled.Hang(indent, styled.Faint.Of(GroupAccount(r, g)).Cut(longestReason), width)...)
}

// GroupAccount says what happens to a kind of call today and why, and what is risky about allowing it.
func GroupAccount(r *resolve.Resolution, g *history.Group) redact.Text {
	_, cause := GroupCause(r, g)
	lead := redact.Text("It asks")
	switch {
	case g.Reason.Cause.Runs():
		lead = "Today it runs"
	case g.Outlook == history.Denied || g.Reason.Cause.Refuses():
		lead = "Today it is denied"
	case g.Outlook == history.Reviewed:
		lead = "The classifier decides"
	}
	account := lead + " because " + cause + "."
	if danger := advise.Danger(g.Risk); danger != "" && (g.Outlook == history.Risky || g.Outlook == history.RunsAnything) {
		account += " An allow rule is risky, since " + danger + "."
	}
	return account
}

// GroupCause gives an example of a group, and why it asks.
func GroupCause(r *resolve.Resolution, g *history.Group) (example, cause redact.Text) {
	cause = advise.Explain(r, g.Example, g.Reason)
	if g.Outlook == history.Denied && !g.Reason.Cause.Refuses() && !g.In.Unattended {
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
			lines = append(lines, styled.Faint.Of("       and "+phrase.Number(more)+" more (--format json lists them all)"))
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
	refusals := refusalBlocks(r, h.Refusals, now)
	if len(h.Refusals) == 0 {
		refusals = []Block{prose(styled.Plain, NothingRefused)}
	}
	d.Sections = append(d.Sections, Section{RefusalsTitle, refusals})
	add := func(title redact.Text, count int, blocks ...Block) {
		if count > 0 {
			d.Sections = append(d.Sections, Section{title, blocks})
		}
	}
	add(GroupsTitle, len(h.Groups), firstRows(h.Groups, mostHistoryRows, func(g *history.Group, width int) []styled.Line {
		return groupLines(r, g, width)
	}))
	add(ProposalsTitle, len(h.Proposals),
		firstRows(h.Proposals, mostHistoryRows, func(proposal project.Proposed, width int) []styled.Line {
			return styled.Hang(nil, ProposalLine(proposal), width)
		}),
		prose(styled.Plain, "Each number counts the calls that need the rule, even where a call needs other rules too. "+
			"To add the rules, run "+WithConsent(r.Stack, "permtui tidy")+", which shows a preview first."))
	add(UnusedTitle, len(h.Unused),
		firstRows(h.Unused, mostHistoryRows, func(unused *resolve.Rule, width int) []styled.Line {
			return []styled.Line{UnusedLine(r, unused, width)}
		}))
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
