package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// WithoutDocuments puts … in the place of each here-document's text. A line that does not parse ends before the first.
func WithoutDocuments(line string) string {
	first := strings.Index(line, "<<")
	if first < 0 || !strings.Contains(line[first:], "\n") {
		return line
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return line[:first+strings.IndexByte(line[first:], '\n')] + " …"
	}
	var documents []*syntax.Word
	syntax.Walk(file, func(node syntax.Node) bool {
		redirect, isRedirect := node.(*syntax.Redirect)
		if isRedirect && redirect.Hdoc != nil {
			documents = append(documents, redirect.Hdoc)
			return false
		}
		return true
	})
	slices.SortFunc(documents, func(a, b *syntax.Word) int { return cmp.Compare(a.Pos().Offset(), b.Pos().Offset()) })
	var short strings.Builder
	from := 0
	for _, document := range documents {
		start := min(max(from, int(document.Pos().Offset())), len(line))
		short.WriteString(line[from:start] + "…")
		from = min(max(start, int(document.End().Offset())), len(line))
	}
	return short.String() + line[from:]
}
