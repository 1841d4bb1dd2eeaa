package view

import (
	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/ui/styled"
)

// unattendedBlocks says whether a run that nobody watches would get stuck, and on which calls.
func unattendedBlocks(r *resolve.Resolution, s *history.Summary) []Block {
	run := s.Unattended
	lead := prose(styled.Plain, advise.NoStart(r, resolve.Headless)...)
	lead = append(lead, styled.Plain.Of(unattendedLead(s)))
	var refused List
	for _, group := range AtMost(run.Groups, mostHistoryRows) {
		example, cause := GroupCause(r, group)
		detail := styled.Faint.Of("`" + example + "`: " + cause)
		refused.add(counted(group.Count), styled.Plain.Of(group.Label), detail.Cut(200))
	}
	if more := len(run.Groups) - mostHistoryRows; more > 0 {
		refused.add(styled.Indent(7), styled.Faint.Of("and "+phrase.Number(more)+" more; --format json lists them all"))
	}
	blocks := []Block{lead}
	if refused != nil {
		blocks = append(blocks, heading("What would be refused"), refused)
	}
	return append(blocks, prose(styled.Faint, advise.ReplayCaveats(r)...))
}

func unattendedLead(s *history.Summary) redact.Text {
	run := s.Unattended
	lead := redact.Text("With nobody there to answer a prompt, ")
	if run.Refused == 0 {
		lead += "none"
	} else {
		lead += phrase.Number(run.Refused)
	}
	lead += " of " + phrase.Count(s.Calls, "past call") + " would be refused."
	if run.Mode != settings.NoMode {
		lead += " The run starts in " + redact.Name(run.Mode) + "."
	}
	if run.Reviewed > 0 {
		lead += " Auto mode's classifier would decide on " + phrase.Count(run.Reviewed, "other call") + "."
	}
	return lead
}
