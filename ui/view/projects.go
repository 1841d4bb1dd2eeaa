package view

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/ui/styled"
)

// ProjectTable draws a line for each project, and one that names the columns.
func ProjectTable(s *project.Survey, width int) (header styled.Line, rows []styled.Line) {
	title := styled.Plain.Of
	nameWidth := min(max(width/5, 12), 36)
	table := [][]styled.Line{{title("Project"), title("Mode"), title("Rules"), title("Findings")}}
	for _, p := range s.Projects {
		rules := p.Counts[settings.Allow] + p.Counts[settings.Ask] + p.Counts[settings.Deny]
		table = append(table, []styled.Line{
			title(styled.CutStart(p.Name, nameWidth)), startMode(p.Start()), title(phrase.Number(rules)), worstFindings(p),
		})
	}
	lines := inColumns(table)
	for i, p := range s.Projects {
		rows = append(rows, lines[i+1].Join(exposedWithin(p, width-lines[i+1].Width())).Cut(width))
	}
	return lines[0].Add(styled.Plain, "Claude can, without asking").Cut(width), rows
}

// worstFindings counts a project's findings of the worst severity that it has.
func worstFindings(p *project.Surveyed) styled.Line {
	if len(p.Findings) == 0 {
		return styled.Faint.Of("none")
	}
	worst, count := p.Findings[0].Severity, 0
	for _, finding := range p.Findings {
		if finding.Severity == worst {
			count++
		}
	}
	return ToneOf(worst).Of(phrase.Count(count, redact.Name(worst)))
}

// exposedWithin names as many of a project's risky actions as fit in width cells, and counts the rest.
func exposedWithin(p *project.Surveyed, width int) (line styled.Line) {
	actions, tone := slices.Clone(p.Exposes), styled.Danger
	if actions == nil {
		tone = styled.Caution
	}
	for _, topic := range p.Unsure {
		actions = append(actions, "maybe "+topic)
	}
	line = styled.Faint.Of("nothing risky was found")
	for most := len(actions); most > 0; most-- {
		if line = tone.Of(phrase.Listed(actions, most)); line.Width() <= width {
			break
		}
	}
	return line
}

// SharedTitle heads the rules that projects have in common.
const SharedTitle = "Rules that several projects have"

// SharedLines draws the first few of the shared rules.
func SharedLines(s *project.Survey, width, most int) (lines []styled.Line) {
	for _, each := range AtMost(s.Shared, most) {
		count := styled.Plain.Of("in " + phrase.Number(each.Files) + " of " + phrase.Number(len(s.Projects)) + "  ")
		r := each.Copies[0]
		lines = append(lines, styled.Spread(styled.Plain.Of(r.Shown()), count.Join(RiskColumn(r.Risk())), width))
	}
	return append(lines, andMore(len(s.Shared)-most)...)
}

// SurveyLines draws a survey for the command.
func SurveyLines(s *project.Survey, width int) []styled.Line {
	header, rows := ProjectTable(s, width)
	lines := append([]styled.Line{header.In(styled.Strong)}, rows...)
	troubled, isProvisional := 0, false
	for _, p := range s.Projects {
		if len(p.Findings) > 0 && p.Findings[0].Severity != fixes.Note {
			troubled++
		}
		isProvisional = isProvisional || p.Provisional()
	}
	count := "permtui checked " + phrase.Count(len(s.Projects), "project") + ", and found an error or a warning in " +
		phrase.Number(troubled) + ". For the details, run permtui check or permtui reach in a project."
	lines = slices.Concat(lines, []styled.Line{nil}, styled.Plain.Wrap(count, width))
	if isProvisional {
		lines = append(lines, styled.Faint.Of("permtui has not read your own settings. Add --host to read them."))
	}
	if len(s.Shared) > 0 {
		const most = 20
		lines = append(append(lines, nil, styled.Strong.Of(SharedTitle)), SharedLines(s, width, most)...)
		lines = append(lines, styled.Faint.Of("Run permtui tidy on the same projects to move these to your user settings."))
	}
	return lines
}
