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
	blocks := []Block{lead}
	if run.Groups != nil {
		refused := firstRows(run.Groups, mostHistoryRows, func(group *history.Group, width int) []styled.Line {
			var list List
			example, cause := GroupCause(r, group)
			why := styled.Faint.Of("`" + example + "` is refused because " + cause + ".")
			list.add(counted(group.Count), styled.Plain.Of(group.Label), why.Cut(longestCall))
			return list.Lines(width)
		})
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
