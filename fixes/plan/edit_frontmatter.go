package plan

import (
	"regexp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// RenameKey changes the name of one key of a skill's or subagent's frontmatter.
func (p *Plan) RenameKey(f *layers.File, key settings.Entry, name string) {
	text := p.Current(f).Source()
	if text != f.Source() || !strings.HasPrefix(text[key.Offset:], key.Text) {
		p.Fail(ErrGone)
		return
	}
	p.SetText(f, text[:key.Offset]+name+text[key.Offset+len(key.Text):])
}

// ReplaceTools puts texts in the place of some entries of a skill's or subagent's lists of tools.
func (p *Plan) ReplaceTools(f *layers.File, with map[settings.Entry][]string) {
	text := p.Current(f).Source()
	if text != f.Source() {
		p.Fail(ErrGone)
		return
	}
	var splices []jsondoc.Splice
	var want []string
	end := 0
	for _, entry := range toolsIn(p.stack, f) {
		start := max(end, entry.Offset)
		at := indexOfEntry(text[start:], entry.Text)
		texts, isReplaced := with[entry]
		if at >= 0 {
			end = start + at + len(entry.Text)
		}
		if !isReplaced {
			texts = []string{entry.Text}
		} else if at >= 0 {
			splices = append(splices, jsondoc.Splice{Start: start + at, End: end, Text: strings.Join(texts, ", ")})
		}
		want = append(want, texts...)
	}
	p.SetText(f, jsondoc.Apply(text, splices...))
	// YAML's quotes and escapes can make the text mean something else.
	if p.Err == nil && !slices.Equal(settings.Texts(toolsIn(p.stack, f)), want) {
		p.Fail(p.cannotChange(f, "its frontmatter is written in a way that you must edit by hand"))
	}
}

// toolsIn returns the entries of all the lists of tools in a file's frontmatter, in their order there.
func toolsIn(stack *layers.Stack, f *layers.File) (entries []settings.Entry) {
	if at := slices.IndexFunc(stack.Extensions, func(e *layers.Extension) bool { return e.File.Path == f.Path }); at >= 0 {
		e := stack.Extensions[at]
		entries = slices.Concat(e.Allowed, e.Denied, e.Tools)
	}
	slices.SortStableFunc(entries, func(a, b settings.Entry) int { return a.Offset - b.Offset })
	return entries
}

// indexOfEntry finds an entry where it is not part of a longer word, such as the list's own key.
func indexOfEntry(text, entry string) int {
	alone := regexp.MustCompile(`(?:^|[\s,"'\[])(` + regexp.QuoteMeta(strings.ToValidUTF8(entry, "")) + `)(?:$|[\s,"'\]])`)
	if found := alone.FindStringSubmatchIndex(text); found != nil {
		return found[2]
	}
	return -1
}
