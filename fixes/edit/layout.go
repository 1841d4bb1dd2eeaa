package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

const space = " \t\r\n"

// An item is a member or an element, with the comma that follows it.
type item struct {
	start, end int
	comma      int // 0 if none follows
}

// itemsOf also returns the offset of the closing bracket.
func (d *Doc) itemsOf(container gjson.Result) (items []item, closer int) {
	container.ForEach(func(key, value gjson.Result) bool {
		next := item{start: value.Index, end: value.Index + len(value.Raw)}
		if key.Type == gjson.String {
			next.start = key.Index
		}
		for token := range jsondoc.Tokens(d.Text[next.end:]) {
			if token.Kind == jsondoc.Comma {
				next.comma = next.end + token.Start
			}
			if token.Kind != jsondoc.Comment {
				break
			}
		}
		items = append(items, next)
		return true
	})
	return items, container.Index + len(container.Raw) - 1
}

func (d *Doc) lineEnd() string {
	if strings.Contains(d.Text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indentAt is the indentation of the line that holds offset.
func (d *Doc) indentAt(offset int) string {
	line := d.Text[strings.LastIndexByte(d.Text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *Doc) startsLine(offset int) bool {
	return strings.HasSuffix(strings.TrimRight(d.Text[:offset], " \t"), "\n")
}

// step is one level of the file's indentation.
func (d *Doc) step() string {
	for token := range jsondoc.Tokens(d.Text) {
		if token.Kind == jsondoc.String && d.startsLine(token.Start) {
			return cmp.Or(d.indentAt(token.Start), "  ")
		}
	}
	return "  "
}

// oneLine reports whether the file keeps everything on a single line.
func (d *Doc) oneLine() bool {
	text := strings.Trim(d.Text, space+jsondoc.ByteOrderMark)
	return !strings.Contains(text, "\n") && strings.Contains(text, ":")
}

// layOut spreads a value over lines in the file's manner.
func (d *Doc) layOut(raw, indent string) string {
	var spread bytes.Buffer
	if raw[0] != '{' && raw[0] != '[' || d.oneLine() || json.Indent(&spread, []byte(raw), indent, d.step()) != nil {
		return raw
	}
	return strings.ReplaceAll(spread.String(), "\n", d.lineEnd())
}

// insert adds values, each after label, to the end of a container.
func (d *Doc) insert(container gjson.Result, label string, raws ...string) {
	items, closer := d.itemsOf(container)
	last := item{start: container.Index, end: container.Index + 1}
	indent := d.indentAt(container.Index) + d.step()
	if items != nil {
		last = items[len(items)-1]
		indent = d.indentAt(last.start)
	}
	if items != nil && !d.startsLine(last.start) || d.oneLine() {
		text := label + strings.Join(raws, ", "+label)
		if items != nil {
			text = ", " + text
		}
		d.splice(jsondoc.Splice{Start: last.end, End: last.end, Text: text})
		return
	}
	eol := d.lineEnd()
	lines := make([]string, len(raws))
	for i, raw := range raws {
		lines[i] = eol + indent + label + d.layOut(raw, indent)
	}
	// New lines go after any comments, which stay with what they describe.
	at := len(strings.TrimRight(d.Text[:closer], space))
	added := jsondoc.Splice{Start: at, End: at, Text: strings.Join(lines, ",")}
	comma := jsondoc.Splice{Start: last.end, End: last.end}
	switch {
	case last.comma != 0:
		added.Text += ","
	case items != nil:
		comma.Text = ","
	case !d.startsLine(closer):
		added.End = closer
		added.Text += eol + d.indentAt(container.Index)
	}
	d.splice(comma, added)
}

func (d *Doc) replace(container gjson.Result, with map[int][]string) {
	if len(with) == 0 || container.Type != gjson.JSON {
		return
	}
	items, closer := d.itemsOf(container)
	var splices, cuts []jsondoc.Splice
	lastKept := -1
	for i, it := range items {
		raws, changed := with[i]
		switch {
		case changed && len(raws) == 0:
			cuts = append(cuts, jsondoc.Splice{Start: it.start, End: it.end})
			if it.comma != 0 {
				cuts = append(cuts, jsondoc.Splice{Start: it.comma, End: it.comma + 1})
			}
			continue
		case changed && d.startsLine(it.start):
			splices = append(splices,
				jsondoc.Splice{Start: it.start, End: it.end, Text: strings.Join(raws, ","+d.lineEnd()+d.indentAt(it.start))})
		case changed:
			splices = append(splices, jsondoc.Splice{Start: it.start, End: it.end, Text: strings.Join(raws, ", ")})
		}
		lastKept = i
	}
	if lastKept < 0 && !hasComment(d.Text[container.Index:closer]) {
		d.splice(jsondoc.Splice{Start: container.Index + 1, End: closer})
		return
	}
	if last := len(items) - 1; lastKept >= 0 && lastKept < last && items[last].comma == 0 {
		cuts = append(cuts, jsondoc.Splice{Start: items[lastKept].comma, End: items[lastKept].comma + 1})
	}
	d.splice(sorted(append(splices, d.tidied(sorted(cuts))...))...)
}

func sorted(splices []jsondoc.Splice) []jsondoc.Splice {
	slices.SortFunc(splices, func(a, b jsondoc.Splice) int { return a.Start - b.Start })
	return splices
}

func hasComment(text string) bool {
	for token := range jsondoc.Tokens(text) {
		if token.Kind == jsondoc.Comment {
			return true
		}
	}
	return false
}

// tidied joins the cuts that only spaces separate, and lets each take a line that it empties.
func (d *Doc) tidied(cuts []jsondoc.Splice) (tidy []jsondoc.Splice) {
	for i := 0; i < len(cuts); i++ {
		start := cuts[i].Start
		for i+1 < len(cuts) && strings.Trim(d.Text[cuts[i].End:cuts[i+1].Start], " \t") == "" {
			i++
		}
		end := cuts[i].End
		cut := jsondoc.Removal(d.Text, start, end)
		if !d.startsLine(start) && (d.Text[end-1] != ',' || end-start == 1) {
			cut.End = end // the spaces after it belong to a bracket or comment
		}
		tidy = append(tidy, cut)
	}
	return tidy
}
