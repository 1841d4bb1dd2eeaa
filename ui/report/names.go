package report

import (
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/ui/styled"
)

func (s Style) hider(userNames []string) redact.NameHider {
	if s.KeepNames {
		return redact.NameHider{}
	}
	return redact.NewNameHider(userNames...)
}

// hideNames blots out the user's name in lines that are already wrapped, and keeps their width.
// A line may end between an option and the name, or inside a long path, so both ways of joining them are searched.
func hideNames(names redact.NameHider, lines []styled.Line) []styled.Line {
	for _, joint := range []string{" ", ""} {
		var joined strings.Builder
		starts := make([]int, len(lines)) // where each line would start in joined, were it not trimmed
		for i, line := range lines {
			text := line.String()
			trimmed := strings.TrimLeft(text, " ")
			starts[i] = joined.Len() - (len(text) - len(trimmed))
			joined.WriteString(strings.TrimRight(trimmed, " ") + joint)
		}
		found := names.Find(joined.String())
		if found == nil {
			continue
		}
		hidden := make([]bool, joined.Len())
		for _, span := range found {
			for at := span[0]; at < span[1]; at++ {
				hidden[at] = true
			}
		}
		for i, line := range lines {
			own := hidden[min(max(starts[i], 0), len(hidden)):min(max(starts[i]+len(line.String()), 0), len(hidden))]
			if slices.Contains(own, true) {
				lines[i] = blotted(line, hidden, starts[i])
			}
		}
	}
	return lines
}

// blotted hides the characters of a line that are marked in hidden, from at onward.
func blotted(line styled.Line, hidden []bool, at int) styled.Line {
	result := slices.Clone(line)
	for s, span := range line {
		result[s].Text = redact.Blot(span.Text, func(i int) bool {
			return span.Text[i] != ' ' && at+i >= 0 && at+i < len(hidden) && hidden[at+i]
		})
		at += len(span.Text)
	}
	return result
}
