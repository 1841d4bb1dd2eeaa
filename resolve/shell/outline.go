package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// An Outline is a line's commands as they are typed, with none of Claude Code's own reading. The other agents go by it.
type Outline struct {
	Commands []Typed // at any depth, in order; none if the line does not parse
	// IsList says that the line is only simple commands, joined by ; && || or a pipe.
	IsList bool
	// HasExtras says that it has a remark, a ! or a |&.
	HasExtras bool

	timed *syntax.Stmt // the one after the latest keyword time
}

// A Typed is one simple command.
type Typed struct {
	Text      string
	Variables []string // the names that it sets
	Words     []Token
	Redirects []TypedRedirect
}

// A TypedRedirect is an operator, such as > or <<, and its word.
type TypedRedirect struct {
	Operator string
	Target   Token
}

// A Token is one word.
type Token struct {
	Raw   string
	Value string // without its quotes
	Bare  string // the characters outside quotes
	// Expands says that part of it exists only at run time.
	Expands bool
	// IsOddlyQuoted says that it has a $, or a backslash that counts, inside double quotes.
	IsOddlyQuoted bool
}

// Values returns the command's words without their quotes.
func (c *Typed) Values() []string {
	values := make([]string, len(c.Words))
	for i, word := range c.Words {
		values[i] = word.Value
	}
	return values
}

// OutlineOf reads a line.
func OutlineOf(source string) Outline {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(source), "")
	if err != nil || len(file.Stmts) == 0 {
		return Outline{}
	}
	outline := Outline{IsList: true}
	textOf := func(node syntax.Node) string { return source[node.Pos().Offset():node.End().Offset()] }
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Comment:
			outline.HasExtras = true
		case *syntax.Stmt:
			outline.note(node, textOf)
		}
		return true
	})
	return outline
}

func (o *Outline) note(statement *syntax.Stmt, textOf func(syntax.Node) string) {
	o.HasExtras = o.HasExtras || statement.Negated
	o.IsList = o.IsList && !statement.Background
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		o.HasExtras = o.HasExtras || command.Op == syntax.PipeAll
	case *syntax.CallExpr:
		typed := Typed{Text: textOf(command)}
		if statement == o.timed { // to them it is a program, and what follows its arguments
			typed.Text = "time " + typed.Text
			typed.Words = []Token{{Raw: "time", Value: "time", Bare: "time"}}
		}
		for _, assign := range command.Assigns {
			typed.Variables = append(typed.Variables, assign.Name.Value)
			o.IsList = o.IsList && (assign.Value == nil || !tokenOf(assign.Value, "").Expands)
		}
		for _, word := range command.Args {
			typed.Words = append(typed.Words, tokenOf(word, textOf(word)))
		}
		for _, redirect := range statement.Redirs {
			typed.Redirects = append(typed.Redirects, TypedRedirect{redirect.Op.String(), tokenOf(redirect.Word, "")})
		}
		o.Commands = append(o.Commands, typed)
	case *syntax.TimeClause:
		o.timed = command.Stmt
	default:
		o.IsList = false
	}
}

var unescapeBare = strings.NewReplacer(`\\`, `\`, `\`, "")

func tokenOf(word *syntax.Word, raw string) Token {
	token := Token{Raw: raw}
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			token.Bare += part.Value
			token.Value += unescapeBare.Replace(part.Value)
		case *syntax.SglQuoted:
			token.Value += part.Value
			token.Expands = token.Expands || part.Dollar
		case *syntax.DblQuoted:
			token.addQuoted(part)
		default:
			token.Expands = true
		}
	}
	return token
}

func (t *Token) addQuoted(quoted *syntax.DblQuoted) {
	for _, part := range quoted.Parts {
		text, isText := part.(*syntax.Lit)
		if !isText {
			t.Expands = true
			continue
		}
		value := unescapeQuoted(text.Value)
		t.IsOddlyQuoted = t.IsOddlyQuoted || value != text.Value || strings.Contains(value, "$")
		t.Value += value
	}
}
