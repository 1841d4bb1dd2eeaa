package report

import (
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// pictureWidth gives a picture more room than a terminal, and still suits a post.
const pictureWidth = 100

func projectPicture(p *view.Project) []ink.Line {
	const leftWidth, mostRules, mostFindings = 50, 6, 6
	board := p.Board(layers.Claude)
	left := ink.Column{Width: leftWidth, Rows: []ink.Row{ink.Heading(ink.Strong.Of("Layers"))}}
	right := ink.Column{Width: ink.Inside(pictureWidth, 2) - leftWidth}
	for _, row := range board.Layers {
		left.Rows = append(left.Rows, ink.Row{Line: row.Line(left.Width)})
	}
	left.Rows = append(left.Rows, ink.Heading(ink.Strong.Of(board.StartsTitle())))
	for _, row := range board.Starts {
		left.Rows = append(left.Rows, ink.Row{Line: row.Line(left.Width)})
	}
	for _, agent := range p.Agents {
		if agent.Stack.Configured() {
			left.Rows = append(left.Rows, ink.Row{Line: ink.Plain.Of(strings.Fields(agent.Stack.Agent.String())[0]).Fit(9).Join(view.AgentMode(agent))})
		}
	}
	left.Rows = append(left.Rows, ink.Heading(ink.Strong.Of("Runtime")))
	for _, sentence := range runtimeSentences(p) {
		left.Rows = append(left.Rows, ink.Rows(ink.Plain.Wrap(sentence, left.Width)...)...)
	}
	for _, list := range layers.Lists {
		rules := board.Lists[list]
		right.Rows = append(right.Rows, ink.Heading(ink.Strong.Of(view.ListTitle(list, rules.Len))))
		shown := min(rules.Len, mostRules)
		if list == layers.Allow { // it fills what room is left
			shown = min(rules.Len, max(mostRules, len(left.Rows)-len(right.Rows)-1))
		}
		for i := range shown {
			row := rules.Row(i)
			right.Rows = append(right.Rows, ink.Row{Line: row.Line(ink.Plain, right.Width)})
		}
		if rules.Len > shown {
			right.Rows = append(right.Rows, ink.Row{Line: ink.Faint.Of("and " + fixes.Number(rules.Len-shown) + " more")})
		}
	}
	lines := append([]ink.Line{ink.Indent(1).Join(p.Title(pictureWidth - 2))}, ink.Frame(max(len(left.Rows), len(right.Rows))+1, left, right)...)

	width := ink.Inside(pictureWidth, 1)
	var diagnosis []ink.Line
	for _, f := range p.Findings[:min(len(p.Findings), mostFindings)] {
		label := view.ToneOf(f.Severity).Of(f.Severity.String()).Fit(9)
		diagnosis = append(diagnosis, ink.Hang(label, ink.Plain.Of(f.Message), width)...)
		diagnosis = append(diagnosis, ink.Indent(9).Add(ink.Faint, p.Where(f)+"  "+string(f.Check)))
	}
	if more := len(p.Findings) - mostFindings; more > 0 {
		diagnosis = append(diagnosis, ink.Faint.Of("and "+fixes.Number(more)+" more"))
	}
	title := ink.Strong.Of("Diagnosis")
	if p.Findings == nil {
		diagnosis = []ink.Line{p.Verdict()}
	} else {
		title = title.Add(ink.Plain, ": "+view.Tally(p.Findings))
	}
	return append(lines, boxed(title, append(diagnosis, limitLines(p, width)...), width)...)
}

func boxed(title ink.Line, lines []ink.Line, width int) []ink.Line {
	return ink.Frame(len(lines)+2, ink.Column{Width: width, Rows: append([]ink.Row{ink.Heading(title)}, ink.Rows(lines...)...)})
}

func answerPicture(a *view.Answer) []ink.Line {
	width := ink.Inside(Width, 1)
	return boxed(ink.Key.Of("permtui why ").Add(ink.Strong, a.Call.Shown(a.Stack)), answerLines(a, width), width)
}
