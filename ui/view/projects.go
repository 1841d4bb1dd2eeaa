package view

import (
	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/ui/styled"
)

// ProjectTable draws a line for each project, and one that names the columns.
func ProjectTable(s *project.Survey, width int) (header styled.Line, rows []styled.Line) {
	const rulesWidth, worstWidth = 5, 9
	nameWidth, modeWidth := min(max(width/5, 12), 36), 10
	for _, p := range s.Projects {
		modeWidth = max(modeWidth, startMode(p.Start()).Width()+1)
	}
	columns := func(name redact.Text, mode styled.Line, rules redact.Text, worst, exposes styled.Line) styled.Line {
		return styled.Plain.Of(styled.CutStart(name, nameWidth)).Fit(nameWidth+1).
			Join(mode.Fit(modeWidth)).
			Add(styled.Plain, redact.Sprintf("%*s  ", rulesWidth, rules)).
			Join(worst.Fit(max(worstWidth, min(width/4+4, 28))), styled.Indent(1), exposes).
			Cut(width)
	}
	for _, p := range s.Projects {
		worst, exposes := styled.Faint.Of("none"), styled.Faint.Of("nothing found")
		if len(p.Findings) > 0 {
			worst = Severity(p.Findings[0].Severity).Add(styled.Plain, " "+p.Findings[0].Check.ID.Shown())
		}
		switch unsure := styled.Caution.Of("maybe " + redact.Join(p.Unsure, ", ")); {
		case p.Exposes != nil && p.Unsure != nil:
			exposes = styled.Danger.Of(redact.Join(p.Exposes, ", ")).Add(styled.Plain, ", ").Join(unsure)
		case p.Exposes != nil:
			exposes = styled.Danger.Of(redact.Join(p.Exposes, ", "))
		case p.Unsure != nil:
			exposes = unsure
		}
		rules := p.Counts[settings.Allow] + p.Counts[settings.Ask] + p.Counts[settings.Deny]
		rows = append(rows, columns(p.Name, startMode(p.Start()), phrase.Number(rules), worst, exposes))
	}
	title := styled.Plain.Of
	return columns("Project", title("Mode"), "Rules", title("Worst finding"), title("Without asking")), rows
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
	count := phrase.Count(len(s.Projects), "project") + ", " + phrase.Number(troubled) + " with an error or warning."
	lines = append(lines, nil, styled.Plain.Of(count))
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
