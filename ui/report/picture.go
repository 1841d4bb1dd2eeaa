package report

import (
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers/settings"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// pictureWidth gives a picture more room than a terminal, and still suits a post.
const pictureWidth = 100

func projectPicture(p *view.Project) []styled.Line {
	const leftWidth, mostRules, mostFindings = 50, 6, 6
	board := p.Board()
	left := styled.Column{Width: leftWidth, Rows: []styled.Row{styled.Heading(styled.Strong.Of("Layers"))}}
	right := styled.Column{Width: styled.Inside(pictureWidth, 2) - leftWidth}
	for _, row := range board.Layers {
		left.Rows = append(left.Rows, styled.Row{Line: row.Line(left.Width)})
	}
	left.Rows = append(left.Rows, styled.Heading(styled.Strong.Of(board.StartsTitle())))
	for _, row := range board.Starts {
		left.Rows = append(left.Rows, styled.Row{Line: row.Line(left.Width)})
	}
	for _, agent := range p.Agents {
		if agent.Stack.Configured() {
			left.Rows = append(left.Rows,
				styled.Row{Line: styled.Plain.Of(strings.Fields(agent.Agent.Name())[0]).Fit(9).Join(view.AgentMode(agent))})
		}
	}
	left.Rows = append(left.Rows, board.DeciderRows(view.DecidersTitle, left.Width)...)
	left.Rows = append(left.Rows, styled.Heading(styled.Strong.Of("Runtime")))
	for _, sentence := range runtimeSentences(p) {
		left.Rows = append(left.Rows, styled.Rows(styled.Plain.Wrap(sentence, left.Width)...)...)
	}
	for _, list := range settings.Lists {
		rules := board.Lists[list]
		right.Rows = append(right.Rows, styled.Heading(styled.Strong.Of(view.ListTitle(list, rules.Len))))
		shown := min(rules.Len, mostRules)
		if list == settings.Allow { // it fills what room is left
			shown = min(rules.Len, max(mostRules, len(left.Rows)-len(right.Rows)-1))
		}
		for i := range shown {
			row := rules.Row(i)
			right.Rows = append(right.Rows, styled.Row{Line: row.Line(styled.Plain, right.Width)})
		}
		if rules.Len > shown {
			right.Rows = append(right.Rows, styled.Row{Line: styled.Faint.Of("and " + phrase.Number(rules.Len-shown) + " more")})
		}
	}
	lines := styled.Frame(max(len(left.Rows), len(right.Rows))+1, left, right)

	width := styled.Inside(pictureWidth, 1)
	if p.RepositoryGrants() != nil {
		brings := boxed(styled.Strong.Of("This repository"), p.GrantLines(width, mostRules), width)
		if p.LeadsWithGrants() {
			lines = append(brings, lines...)
		} else {
			lines = append(lines, brings...)
		}
	}
	lines = slices.Insert(lines, 0, styled.Indent(1).Join(p.Title(pictureWidth-2)))
	var diagnosis []styled.Line
	for _, f := range p.Findings[:min(len(p.Findings), mostFindings)] {
		label := view.ToneOf(f.Severity).Of(f.Severity.String()).Fit(9)
		diagnosis = append(diagnosis, styled.Hang(label, styled.Plain.Of(f.Message), width)...)
		diagnosis = append(diagnosis, styled.Indent(9).Add(styled.Faint, p.Where(f)+"  "+string(f.Check.ID)))
	}
	if more := len(p.Findings) - mostFindings; more > 0 {
		diagnosis = append(diagnosis, styled.Faint.Of("and "+phrase.Number(more)+" more"))
	}
	title := styled.Strong.Of("Diagnosis")
	if p.Findings == nil {
		diagnosis = []styled.Line{p.Verdict()}
	} else {
		title = title.Add(styled.Plain, ": "+view.Tally(p.Findings))
	}
	diagnosis = append(diagnosis, styled.Hang(nil, p.Exposure().Line(), width)...)
	return append(lines, boxed(title, append(diagnosis, limitLines(p, width)...), width)...)
}

func boxed(title styled.Line, lines []styled.Line, width int) []styled.Line {
	return styled.Frame(
		len(lines)+2,
		styled.Column{Width: width, Rows: append([]styled.Row{styled.Heading(title)}, styled.Rows(lines...)...)},
	)
}

func answerPicture(a *view.Answer) []styled.Line {
	width := styled.Inside(Width, 1)
	lines := answerLines(a, width)
	for _, line := range ruleLines(a) {
		lines = append(lines, styled.Hang(nil, line.Cut(4*width), width)...)
	}
	return boxed(styled.Key.Of("permtui why ").Add(styled.Strong, a.Call.Shown(a.Stack)), lines, width)
}
