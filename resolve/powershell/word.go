package powershell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Word is a command's name or one of its arguments.
type Word struct {
	Raw   string // as typed
	Value string // unquoted; a variable stays as typed

	Unknown     bool // part of its value exists only at run time
	IsList      bool // commas join several values
	IsParameter bool // such as -Recurse
}

func (w Word) isQuoted() bool { return strings.ContainsAny(w.Raw, `'"`) }

// MayBeComputed also counts a list with anything in it that could start an expression, as Claude Code does.
func (w Word) MayBeComputed() bool {
	return w.Unknown || w.IsList && strings.ContainsAny(w.Raw, "$(@{[")
}

const (
	letters        = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	nameCharacters = letters + "0123456789_"
	// PowerShell takes typographic quotes and dashes for the plain ones.
	singleQuotes = "'‘’‚‛"
	doubleQuotes = `"“”„`
	dashes       = "-–—―"
)

// takeOneOf moves past the next character if it is in a set.
func (p *parser) takeOneOf(set string) bool {
	next, size := utf8.DecodeRuneInString(p.rest())
	if size == 0 || !strings.ContainsRune(set, next) {
		return false
	}
	p.at += size
	return true
}

// argument reads a word, or several that commas join.
func (p *parser) argument() Word {
	start := p.at
	word := p.word()
	for end := p.at; ; end = p.at {
		if p.skipSpace(); !p.take(",") {
			p.at = end
			break
		}
		p.skipLines()
		word.Unknown = p.word().Unknown || word.Unknown
		word.IsList = true
	}
	if word.IsList {
		word.Raw = p.source[start:p.at]
		word.Value = word.Raw
	}
	return word
}

func (p *parser) word() (word Word) {
	start := p.at
	var value strings.Builder
	switch {
	case p.bracket():
		word.Unknown = true
		p.members()
		value.WriteString(p.source[start:p.at])
	case p.quoted(&word, &value): // a word that starts with a quote ends with it
		if p.isAtMember() {
			p.note("a property or method")
		}
	default:
		p.bare(&word, &value)
	}
	if p.at == start {
		p.fail()
	}
	word.Raw, word.Value = p.source[start:p.at], value.String()
	return word
}

// members moves past what follows a closing bracket at once, as in (ls).Count.
func (p *parser) members() {
	if p.isAt(".[") {
		p.bare(&Word{}, &strings.Builder{})
	}
}

func (p *parser) bare(word *Word, value *strings.Builder) {
	start := p.at
	if p.isAt("<") {
		return
	}
	for !p.isAtEnd() && !p.isAt(";|&(){},") {
		before := p.at
		next, size := utf8.DecodeRuneInString(p.rest())
		if unicode.IsSpace(next) || strings.HasPrefix(p.rest(), "`\n") || strings.HasPrefix(p.rest(), "`\r") {
			break
		}
		switch {
		case p.quoted(word, value):
		case p.expansion(word, value):
		case p.take("`"):
			p.escaped(value)
		default:
			p.at += size
			value.WriteString(p.source[before:p.at])
		}
	}
	raw := p.source[start:p.at]
	first, size := utf8.DecodeRuneInString(raw)
	word.IsParameter = strings.ContainsRune(dashes, first) && len(raw) > size &&
		(strings.IndexByte(letters+"_?", raw[size]) >= 0 || raw == "--")
	switch {
	case word.IsParameter && !strings.Contains(raw, ":"):
		word.Unknown = false // nothing in a parameter's name is expanded
	case word.Unknown && !word.IsParameter && !isVariable(raw):
		p.note("a variable inside a word")
	case raw == "@" || first == '@' && strings.IndexByte(nameCharacters+`'"`, raw[1]) < 0:
		p.fail()
	case raw == "--%":
		p.note("the stop-parsing token --%")
	case first == '@' && strings.Trim(raw[1:], nameCharacters) == "":
		p.note("a splatted variable")
		word.Unknown = true
	}
}

func isVariable(text string) bool {
	alone := parser{Script: &Script{}, source: text}
	return alone.variable() && alone.isAtEnd()
}

// quoted reads a string, if one comes next.
func (p *parser) quoted(word *Word, value *strings.Builder) bool {
	switch {
	case p.take("@'\n", "@'\r\n"):
		p.at--
		start := p.at
		p.skipPast("\n'@")
		value.WriteString(strings.Trim(strings.TrimSuffix(p.source[start:p.at], "'@"), "\r\n"))
	case p.take("@\"\n", "@\"\r\n"):
		p.at--
		p.expandable(word, value, func() bool { return p.take("\n\"@") })
	case p.takeOneOf(singleQuotes):
		for !p.closes(singleQuotes) && !p.Unparsable {
			p.copyByte(value)
		}
	case p.takeOneOf(doubleQuotes):
		p.expandable(word, value, func() bool { return p.closes(doubleQuotes) })
	default:
		return false
	}
	return true
}

// closes moves past a quote that ends a string. Of a doubled one, which stands for itself, it moves past the first.
func (p *parser) closes(quotes string) bool {
	if !p.takeOneOf(quotes) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(p.rest())
	return !strings.ContainsRune(quotes, next)
}

func (p *parser) copyByte(value *strings.Builder) {
	if p.isAtEnd() {
		p.fail()
		return
	}
	value.WriteByte(p.peek())
	p.at++
}

func (p *parser) expandable(word *Word, value *strings.Builder, ends func() bool) {
	for !ends() && !p.Unparsable {
		switch {
		case p.expansion(word, value):
			p.note("a variable inside a string")
		case p.take("`"):
			p.escaped(value)
		default:
			p.copyByte(value)
		}
	}
}

// escaped reads what follows a backtick.
func (p *parser) escaped(value *strings.Builder) {
	const escapes, meanings = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	if at := strings.IndexByte(escapes, p.peek()); at >= 0 {
		value.WriteByte(meanings[at])
		p.at++
		return
	}
	p.copyByte(value)
}

// expansion reads a variable or a $(…), if one comes next.
func (p *parser) expansion(word *Word, value *strings.Builder) bool {
	start := p.at
	if !p.isAt("$") || !p.bracket() && !p.variable() {
		return false
	}
	word.Unknown = true
	value.WriteString(p.source[start:p.at])
	return true
}

func (p *parser) variable() bool {
	name, isMarked := strings.CutPrefix(p.rest(), "$")
	if !isMarked {
		return false
	}
	length := len(name) - len(strings.TrimLeftFunc(name, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '?' || r == ':'
	}))
	switch {
	case p.take("${"):
		p.skipPast("}")
	case p.take("$$", "$^"):
	case length > 0:
		p.at += len("$") + length
	default:
		return false
	}
	return true
}
