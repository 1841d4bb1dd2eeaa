package jsondoc

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Mistake is a fault of syntax. Its Cause never quotes the file, which may hold secrets.
type Mistake struct {
	Offset int
	Cause  string
}

// Diagnose lists the mistakes in text that is not strict JSON. Where each has one
// clear reading it also returns the repaired text; otherwise repaired is empty and
// the last mistake is the unclear one.
func Diagnose(text string) (mistakes []Mistake, repaired string) {
	r := repairer{text: text}
	for token := range Tokens(text) {
		r.take(token)
		if r.gaveUp {
			return r.mistakes, ""
		}
	}
	if r.want != wantEnd {
		r.giveUp(len(strings.TrimRight(text, " \t\r\n")), "a bracket that is never closed")
		return r.mistakes, ""
	}
	slices.SortStableFunc(r.splices, func(a, b Splice) int { return a.Start - b.Start })
	repaired = Apply(text, r.splices...)
	if !gjson.Valid(Plain(repaired, Strict)) {
		r.giveUp(0, "text that is not valid JSON")
		return r.mistakes, ""
	}
	return r.mistakes, repaired
}

const mostMistakes = 10_000

type expectation uint8

const (
	wantValue expectation = iota
	wantKey
	wantColon
	wantComma
	wantEnd
)

type repairer struct {
	text     string
	open     []byte
	want     expectation
	last     Token
	mistakes []Mistake
	splices  []Splice
	gaveUp   bool
}

func (r *repairer) repair(offset int, cause string, splice Splice) {
	r.mistakes = append(r.mistakes, Mistake{offset, cause})
	r.splices = append(r.splices, splice)
	if len(r.splices) > mostMistakes {
		r.giveUp(offset, "too many mistakes to list")
	}
}

func (r *repairer) giveUp(offset int, cause string) {
	r.mistakes = append(r.mistakes, Mistake{offset, cause})
	r.gaveUp = true
}

func (r *repairer) take(t Token) {
	switch {
	case t.Kind == Comment:
		r.repair(t.Start, "a comment", Removal(r.text, t.Start, t.End))
		return
	case t.Kind == OddSpace:
		r.repair(t.Start, "an invisible character that is not a plain space", Splice{t.Start, t.End, " "})
		return
	case r.want == wantEnd && t.Kind == Comma:
		r.repair(t.Start, "a trailing comma", Splice{Start: t.Start, End: t.End})
	case r.want == wantEnd:
		r.giveUp(t.Start, "text after the closing bracket")
	case t.Kind == Unclosed:
		r.giveUp(t.Start, "a string with no closing quote")
	case r.want == wantColon && t.Kind == Colon:
		r.want = wantValue
	case r.want == wantColon:
		r.giveUp(t.Start, "a key with no colon after it")
	case t.Kind == Colon:
		r.giveUp(t.Start, "a colon out of place, perhaps after a missing bracket or quote")
	case t.Kind == Comma:
		r.takeComma(t)
	case t.Kind == Close:
		r.takeClose(t)
	default:
		r.takeItem(t)
	}
	r.last = t
}

func (r *repairer) wantItem() {
	r.want = wantValue
	if r.open[len(r.open)-1] == '{' {
		r.want = wantKey
	}
}

func (r *repairer) valueEnded() {
	r.want = wantComma
	if len(r.open) == 0 {
		r.want = wantEnd
	}
}

func (r *repairer) takeComma(t Token) {
	switch {
	case r.want == wantComma:
		r.wantItem()
	case r.last.Kind == Comma:
		r.repair(t.Start, "a doubled comma", Splice{Start: r.last.Start, End: r.last.End})
	default:
		r.giveUp(t.Start, "a comma with no value before it")
	}
}

func (r *repairer) takeClose(t Token) {
	opener := map[byte]byte{'}': '{', ']': '['}[r.text[t.Start]]
	switch {
	case len(r.open) == 0 || r.open[len(r.open)-1] != opener:
		r.giveUp(t.Start, "a closing bracket that does not match")
		return
	case r.last.Kind == Colon:
		r.giveUp(t.Start, "a key with no value")
		return
	case r.last.Kind == Comma:
		r.repair(r.last.Start, "a trailing comma", Splice{Start: r.last.Start, End: r.last.End})
	}
	r.open = r.open[:len(r.open)-1]
	r.valueEnded()
}

func (r *repairer) takeItem(t Token) {
	if r.want == wantComma {
		if t.Start == r.last.End || t.Kind == Word && !strings.Contains(r.text[r.last.End:t.Start], "\n") {
			r.giveUp(t.Start, "text right after a value, perhaps because a quote inside a string lacks its backslash")
			return
		}
		r.repair(r.last.End, "a missing comma", Splice{r.last.End, r.last.End, ","})
		r.wantItem()
	}
	source := r.text[t.Start:t.End]
	isKey := r.want == wantKey
	switch {
	case t.Kind == Open && isKey:
		r.giveUp(t.Start, "a bracket where a key belongs")
	case t.Kind == Open:
		r.open = append(r.open, source[0])
		r.wantItem()
		return
	case t.Kind == String:
		r.takeString(t, source)
	case isKey:
		r.repair(t.Start, "a key without quotes", Splice{t.Start, t.End, Quote(source)})
	case source == "True" || source == "False":
		r.repair(t.Start, "a capitalised true or false", Splice{t.Start, t.End, strings.ToLower(source)})
	case !gjson.Valid(source):
		r.giveUp(t.Start, "a value without quotes")
	}
	r.valueEnded()
	if isKey {
		r.want = wantColon
	}
}

func (r *repairer) takeString(t Token, source string) {
	if source[0] == '"' && gjson.Valid(source) {
		return
	}
	inside := Inside(source)
	cause := "curly quotes"
	switch source[0] {
	case '"':
		cause = "a backslash or tab that JSON needs escaped"
	case '\'':
		inside = strings.ReplaceAll(inside, `\'`, `'`)
		cause = "single quotes"
	}
	repaired := `"` + inside + `"`
	if !gjson.Valid(repaired) {
		// One bad escape shows that the author meant each backslash as itself, as in C:\Users\new.
		repaired = Quote(strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(inside))
	}
	r.repair(t.Start, cause, Splice{t.Start, t.End, repaired})
}
