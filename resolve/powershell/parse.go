package powershell

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// deepest is how far brackets may nest. A line past it counts as one that does not parse.
const deepest = 100

// A parser finds the commands of a line. Of expressions it reads only enough to find the commands inside them.
type parser struct {
	*Script
	source string
	at     int
	depth  int
	// pipelines counts those that have begun.
	pipelines int
}

// Parse reads a command line.
func Parse(source string) *Script {
	p := parser{Script: &Script{}, source: source}
	p.statements(0)
	if p.Unparsable {
		return unparsed(source)
	}
	return p.Script
}

// unparsed cuts a line that does not parse at whatever may separate two commands, so that deny rules still see them.
func unparsed(source string) *Script {
	script := &Script{Unparsable: true, Computed: "it is not valid PowerShell"}
	for piece := range strings.FieldsFuncSeq(source, func(r rune) bool { return strings.ContainsRune(";|\n\r{}()&", r) }) {
		fields := strings.Fields(piece)
		if len(fields) > 1 && fields[1] == "=" {
			fields = fields[2:]
		}
		command := Command{Text: strings.Join(fields, " ")}
		for _, field := range fields {
			command.Words = append(command.Words, Word{Raw: field, Value: strings.Trim(field, `'"`)})
		}
		if len(fields) > 0 {
			script.Commands = append(script.Commands, command)
		}
	}
	return script
}

func (p *parser) rest() string { return p.source[p.at:] }

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.at == len(p.source) {
		return 0
	}
	return p.source[p.at]
}

func (p *parser) isAtEnd() bool { return p.at == len(p.source) }

func (p *parser) isAt(anyOf string) bool {
	return !p.isAtEnd() && strings.IndexByte(anyOf, p.peek()) >= 0
}

// take moves past the first of some texts that comes next.
func (p *parser) take(texts ...string) bool {
	for _, text := range texts {
		if strings.HasPrefix(p.rest(), text) {
			p.at += len(text)
			return true
		}
	}
	return false
}

func (p *parser) fail() {
	p.Unparsable = true
	p.at = len(p.source)
}

func (p *parser) note(syntax string) { p.Opaque = cmp.Or(p.Opaque, syntax) }

func (p *parser) noteComputed(syntax string) { p.Computed = cmp.Or(p.Computed, "it contains "+syntax) }

// skipSpace moves past spaces and comments, but not past the end of a line.
func (p *parser) skipSpace() {
	for {
		next, size := utf8.DecodeRuneInString(p.rest())
		switch {
		case unicode.IsSpace(next) && next != '\n' && next != '\r':
			p.at += size
		case p.take("`\r\n", "`\n"):
		case p.take("<#"):
			p.skipPast("#>")
		case next == '#':
			line, _, _ := strings.Cut(p.rest(), "\n")
			line, _, _ = strings.Cut(line, "\r")
			p.LoadsCode = p.LoadsCode || strings.HasPrefix(strings.ToLower(line), "#requires ")
			p.at += len(line)
		default:
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skipSpace(); p.take("\n", "\r"); {
		p.skipSpace()
	}
}

func (p *parser) skipPast(end string) {
	length := strings.Index(p.rest(), end)
	if length < 0 {
		p.fail()
		return
	}
	p.at += length + len(end)
}

// statements reads up to and past a closing bracket, or with 0 to the end.
func (p *parser) statements(closer byte) { p.each(closer, p.statement) }

func (p *parser) each(closer byte, read func()) {
	p.depth++
	defer func() { p.depth-- }()
	for p.depth <= deepest {
		p.skipLines()
		switch {
		case p.isAtEnd() && closer == 0, closer != 0 && p.take(string(closer)):
			return
		case p.take(";"):
			continue
		}
		start := p.at
		read()
		if p.at == start {
			break
		}
	}
	p.fail()
}

var (
	blockKeywords = strings.Fields(
		"if elseif else foreach for while do until switch try catch finally trap function filter param " +
			"begin process end class enum")
	valueKeywords = strings.Fields("return throw exit break continue using")
)

func (p *parser) statement() {
	first := p.rest()[:len(p.rest())-len(strings.TrimLeft(p.rest(), nameCharacters+"-."))]
	switch keyword := strings.ToLower(first); {
	case slices.Contains(blockKeywords, keyword):
		p.note("the keyword " + keyword)
		p.at += len(keyword)
		p.expression(untilBlock)
	case slices.Contains(valueKeywords, keyword):
		p.noteComputed("the keyword " + keyword)
		p.LoadsCode = p.LoadsCode || keyword == "using"
		p.at += len(keyword)
	default:
		p.pipeline()
	}
}

// pipeline reads commands that | joins, and any && or || after them.
func (p *parser) pipeline() {
	p.pipelines++
	for from, number := (Input{}), p.pipelines; ; {
		from = p.element(from, number)
		switch {
		case p.take("&&", "||"):
			p.note("&& or ||")
			from = Input{}
		case p.take("|"):
		case p.take("&"):
			p.note("a background job")
			return
		case p.continuesWithPipe():
		default:
			return
		}
		p.skipLines()
	}
}

// continuesWithPipe moves past a | at the start of the next line.
func (p *parser) continuesWithPipe() bool {
	start := p.at
	if p.take("\r\n", "\n") {
		p.skipSpace()
		if p.take("|") {
			return true
		}
	}
	p.at = start
	return false
}

// element reads one member of a pipeline, and returns what it hands to the next.
func (p *parser) element(input Input, pipeline int) Input {
	output := Input{Exists: true}
	switch {
	case p.isAtEnd() || p.isAt(";|)}"):
		p.fail()
	case !p.startsExpression():
		output.From = p.command(input, pipeline)
	default:
		start := p.at
		p.expression(untilEnd)
		output.Text = strings.Trim(p.source[start:p.at], `'" `)
		p.noteComputed("a variable or another expression")
		if p.isAt("|") {
			p.note("a pipeline that starts with a value")
		}
	}
	return output
}

func (p *parser) startsExpression() bool {
	first, _, _ := strings.Cut(p.rest()[:min(len(p.rest()), 40)], " ")
	number := strings.TrimLeft(first, "0123456789")
	isNumber := number != first && (number == "" || !unicode.IsLetter(rune(number[0])))
	return isNumber || p.isAt(`$(@['"{-+!,`)
}

// An extent says where an expression ends.
type extent bool

const (
	untilEnd   extent = false
	untilBlock extent = true // as the head of if or foreach does, which ends with its block
)

func (p *parser) expression(until extent) {
	setsEnvironment := strings.EqualFold(p.rest()[:min(len(p.rest()), len("$env:"))], "$env:")
	for p.skipSpace(); !p.isAtEnd() && !p.isAt(";|&)}\r\n"); p.skipSpace() {
		isBlock := p.isAt("{")
		switch {
		case p.redirect():
		case p.take("=", "in "):
			before := len(p.Commands)
			if p.assigned(); setsEnvironment || len(p.Commands) > before {
				p.note("an assignment")
			}
			return
		case p.isAtMember():
			p.note("a property or method")
			p.at++
		case p.bracket(), p.quoted(&Word{}, &strings.Builder{}), p.variable():
		case p.isAt(nameCharacters):
			p.at += len(p.rest()) - len(strings.TrimLeft(p.rest(), nameCharacters))
		default:
			p.at++
		}
		if isBlock && until == untilBlock {
			return
		}
	}
}

func (p *parser) isAtMember() bool {
	name, isAfterDot := strings.CutPrefix(p.rest(), ".")
	return strings.HasPrefix(p.rest(), "::") || isAfterDot && name != "" && strings.IndexByte(letters, name[0]) >= 0
}

// assigned reads what follows an =.
func (p *parser) assigned() {
	p.depth++
	if p.skipLines(); p.depth > deepest {
		p.fail()
	}
	p.statement()
	p.depth--
}

// bracket reads what starts with an opening bracket, if one comes next.
func (p *parser) bracket() bool {
	switch {
	case p.take("$(", "@(", "("):
		p.note("parentheses")
		p.statements(')')
	case p.take("@{"):
		p.noteComputed("a hash table")
		p.each('}', func() { p.expression(untilEnd) })
	case p.take("{"):
		p.note("a script block")
		p.statements('}')
	default:
		return false
	}
	return true
}

func (p *parser) command(input Input, pipeline int) *Command {
	start, index := p.at, len(p.Commands)
	p.Commands = append(p.Commands, Command{}) // those nested in it come after it
	command := Command{Input: input, Pipeline: pipeline}
	command.IsInvoked = p.take("&", ". ")
	end := p.at
	for p.skipSpace(); !p.isAtEnd() && !p.isAt(";|&)}\r\n"); p.skipSpace() {
		if !p.redirect() {
			command.Words = append(command.Words, p.argument())
		}
		end = p.at
	}
	if command.Words == nil {
		p.fail()
	}
	command.Text = p.source[start:end]
	p.Commands[index] = command
	return &command
}

// redirect reads a redirection, if one comes next. One that joins two streams, or ends in $null, names no file.
func (p *parser) redirect() bool {
	start := p.at
	if p.isAt("123456*") {
		p.at++
	}
	switch {
	case p.take(">&1", ">&2"):
	case p.take(">>", ">"):
		p.skipSpace()
		if target := p.word(); !strings.EqualFold(target.Raw, "$null") {
			p.Redirects = append(p.Redirects, target)
		}
	default:
		p.at = start
		return false
	}
	return true
}
