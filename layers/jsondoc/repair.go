package jsondoc

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Slip is a syntax mistake. Its Cause never quotes the file, which may hold secrets.
type Slip struct {
	Offset int
	Cause  string
}

// Diagnose lists the slips in text that is not strict JSON. Where each has one
// clear reading it also returns the mended text; otherwise mended is empty and
// the last slip is the unclear one.
func Diagnose(text string) (slips []Slip, mended string) {
	m := mender{text: text}
	for token := range Tokens(text) {
		m.take(token)
		if m.stuck {
			return m.slips, ""
		}
	}
	if m.want != wantEnd {
		m.giveUp(len(strings.TrimRight(text, " \t\r\n")), "a bracket that is never closed")
		return m.slips, ""
	}
	slices.SortStableFunc(m.splices, func(a, b Splice) int { return a.Start - b.Start })
	mended = Apply(text, m.splices...)
	if !gjson.Valid(Plain(mended, Strict)) {
		m.giveUp(0, "text that is not JSON")
		return m.slips, ""
	}
	return m.slips, mended
}

const mostSlips = 10_000

type expectation uint8

const (
	wantValue expectation = iota
	wantKey
	wantColon
	wantComma
	wantEnd
)

type mender struct {
	text    string
	open    []byte
	want    expectation
	last    Token
	slips   []Slip
	splices []Splice
	stuck   bool
}

func (m *mender) mend(offset int, cause string, splice Splice) {
	m.slips = append(m.slips, Slip{offset, cause})
	m.splices = append(m.splices, splice)
	if len(m.splices) > mostSlips {
		m.giveUp(offset, "too many mistakes to list")
	}
}

func (m *mender) giveUp(offset int, cause string) {
	m.slips = append(m.slips, Slip{offset, cause})
	m.stuck = true
}

func (m *mender) take(t Token) {
	switch {
	case t.Kind == Comment:
		m.mend(t.Start, "a comment", Removal(m.text, t.Start, t.End))
		return
	case t.Kind == OddSpace:
		m.mend(t.Start, "an invisible character that is not a plain space", Splice{t.Start, t.End, " "})
		return
	case m.want == wantEnd && t.Kind == Comma:
		m.mend(t.Start, "a trailing comma", Splice{Start: t.Start, End: t.End})
	case m.want == wantEnd:
		m.giveUp(t.Start, "text after the closing bracket")
	case t.Kind == Unclosed:
		m.giveUp(t.Start, "a string with no closing quote")
	case m.want == wantColon && t.Kind == Colon:
		m.want = wantValue
	case m.want == wantColon:
		m.giveUp(t.Start, "a key with no colon after it")
	case t.Kind == Colon:
		m.giveUp(t.Start, "a colon out of place; a bracket or quote may be missing before it")
	case t.Kind == Comma:
		m.takeComma(t)
	case t.Kind == Close:
		m.takeClose(t)
	default:
		m.takeItem(t)
	}
	m.last = t
}

func (m *mender) wantItem() {
	m.want = wantValue
	if m.open[len(m.open)-1] == '{' {
		m.want = wantKey
	}
}

func (m *mender) valueEnded() {
	m.want = wantComma
	if len(m.open) == 0 {
		m.want = wantEnd
	}
}

func (m *mender) takeComma(t Token) {
	switch {
	case m.want == wantComma:
		m.wantItem()
	case m.last.Kind == Comma:
		m.mend(t.Start, "a doubled comma", Splice{Start: m.last.Start, End: m.last.End})
	default:
		m.giveUp(t.Start, "a comma with no value before it")
	}
}

func (m *mender) takeClose(t Token) {
	opener := map[byte]byte{'}': '{', ']': '['}[m.text[t.Start]]
	switch {
	case len(m.open) == 0 || m.open[len(m.open)-1] != opener:
		m.giveUp(t.Start, "a closing bracket that does not match")
		return
	case m.last.Kind == Colon:
		m.giveUp(t.Start, "a key with no value")
		return
	case m.last.Kind == Comma:
		m.mend(m.last.Start, "a trailing comma", Splice{Start: m.last.Start, End: m.last.End})
	}
	m.open = m.open[:len(m.open)-1]
	m.valueEnded()
}

func (m *mender) takeItem(t Token) {
	if m.want == wantComma {
		if t.Start == m.last.End || t.Kind == Word && !strings.Contains(m.text[m.last.End:t.Start], "\n") {
			m.giveUp(t.Start, "text right after a value; a quote inside a string needs a backslash")
			return
		}
		m.mend(m.last.End, "a missing comma", Splice{m.last.End, m.last.End, ","})
		m.wantItem()
	}
	source := m.text[t.Start:t.End]
	isKey := m.want == wantKey
	switch {
	case t.Kind == Open && isKey:
		m.giveUp(t.Start, "a bracket where a key belongs")
	case t.Kind == Open:
		m.open = append(m.open, source[0])
		m.wantItem()
		return
	case t.Kind == String:
		m.takeString(t, source)
	case isKey:
		m.mend(t.Start, "a key without quotes", Splice{t.Start, t.End, Quote(source)})
	case source == "True" || source == "False":
		m.mend(t.Start, "a capitalised true or false", Splice{t.Start, t.End, strings.ToLower(source)})
	case !gjson.Valid(source):
		m.giveUp(t.Start, "a value without quotes")
	}
	m.valueEnded()
	if isKey {
		m.want = wantColon
	}
}

func (m *mender) takeString(t Token, source string) {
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
	mended := `"` + inside + `"`
	if !gjson.Valid(mended) {
		// One bad escape shows that the author meant each backslash as itself, as in C:\Users\new.
		mended = Quote(strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(inside))
	}
	m.mend(t.Start, cause, Splice{t.Start, t.End, mended})
}
