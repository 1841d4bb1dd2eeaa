package shell

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// A reader fills a Script from the syntax tree.
type reader struct {
	*Script
	source, home string
	timesNext    bool
	variables    map[string]variable
	literalText  []*syntax.CmdSubst // $(cat <<'EOF' …), which only quotes text
}

type variable struct {
	value    string
	captured bool // set from a command's output
}

func (r *reader) opaque(why string)          { r.Opaque = cmp.Or(r.Opaque, why) }
func (r *reader) hostMustApprove(why string) { r.HostMustApprove = cmp.Or(r.HostMustApprove, why) }

func (r *reader) raw(node syntax.Node) string {
	return r.source[min(int(node.Pos().Offset()), len(r.source)):min(int(node.End().Offset()), len(r.source))]
}

// scanText finds what counts by its characters alone, whatever the tree makes of them.
func (r *reader) scanText() {
	var quote, previous rune
	escaped, afterBrace := false, false
	for _, c := range r.source {
		switch {
		case isInvisible(c):
			r.opaque("an invisible character")
		case escaped:
			if c == '\n' {
				r.hostMustApprove("several lines")
			}
			escaped = false
		case c == '\\' && quote != '\'':
			escaped = true
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
			if afterBrace {
				r.opaque("a quote after an opening brace")
			}
		case c == '{' || c == '}':
			afterBrace = c == '{' && previous != '$'
			r.hostMustApprove("braces")
		case c == '\n':
			r.hostMustApprove("several lines")
		case c == '[' || c == ']' || c == '!' || c == '$' || c == '`' || c > unicode.MaxASCII:
			r.hostMustApprove(string(c) + " outside quotes")
		case (c == '~' || c == '=') && (previous == ' ' || previous == '=' && c == '~' || previous == ':' && c == '~'):
			r.hostMustApprove(string(c) + " at the start of a word")
		}
		previous = c
	}
	if strings.HasSuffix(strings.TrimSpace(r.source), ";") && !strings.HasSuffix(strings.TrimSpace(r.source), `\;`) {
		r.hostMustApprove("a ; at the end")
	}
}

func (r *reader) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Stmt:
		r.statement(node)
		follows := func(comment syntax.Comment) bool { return comment.Pos().After(node.Pos()) }
		if len(node.Redirs) > 0 && slices.ContainsFunc(node.Comments, follows) {
			r.opaque("a comment after a redirect")
		}
	case *syntax.CmdSubst:
		if len(node.Stmts) == 1 {
			if pipe, binary := node.Stmts[0].Cmd.(*syntax.BinaryCmd); binary && pipe.Op == syntax.Pipe {
				r.Grouped = true
			}
		}
		return !slices.Contains(r.literalText, node)
	case *syntax.Comment:
		r.hostMustApprove("a comment")
	case *syntax.BinaryCmd:
		r.binary(node)
	case *syntax.Subshell:
		r.Grouped = true
		r.hostMustApprove("parentheses")
		if len(node.Stmts) > 1 {
			r.opaque("a group of commands")
		}
	case *syntax.ForClause:
		r.loop(node)
	case *syntax.IfClause, *syntax.WhileClause:
		r.hostMustApprove("a loop or condition")
	case *syntax.TimeClause:
		r.hostMustApprove("time")
		if node.PosixFormat || node.Stmt == nil {
			r.opaque("time with an option")
		}
		r.timesNext = true
	case *syntax.CoprocClause:
		r.opaque("coproc")
		r.Commands = append(r.Commands, Command{Words: []Word{{Raw: r.raw(node), Value: r.raw(node)}}})
		return false
	case *syntax.Block, *syntax.CaseClause, *syntax.FuncDecl, *syntax.ArithmCmd, *syntax.LetClause:
		r.opaque("a group, case, function or arithmetic statement")
	}
	return true
}

func (r *reader) binary(node *syntax.BinaryCmd) {
	if node.Op == syntax.PipeAll {
		r.hostMustApprove("|&")
	}
	piped := node.Op == syntax.Pipe || node.Op == syntax.PipeAll
	if piped && slices.ContainsFunc(node.X.Redirs, func(redirect *syntax.Redirect) bool { return redirect.Hdoc != nil }) {
		r.opaque("a here-document in a pipeline")
	}
}

func (r *reader) loop(node *syntax.ForClause) {
	r.hostMustApprove("a loop or condition")
	over, isList := node.Loop.(*syntax.WordIter)
	if !isList || node.Select || isSpecialVariable(over.Name.Value) {
		r.opaque("a loop that cannot be followed")
		return
	}
	delete(r.variables, over.Name.Value)
	for _, item := range over.Items {
		if soleSubstitution(item) == nil {
			r.word(item)
		}
	}
}

func (r *reader) statement(stmt *syntax.Stmt) {
	r.Background = r.Background || stmt.Background
	var command Command
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		r.call(cmd, &command)
	case *syntax.DeclClause:
		r.declaration(cmd, &command)
	case *syntax.TestClause:
		r.test(cmd, &command)
	case nil:
	default:
		if len(stmt.Redirs) > 0 {
			r.opaque("a redirect of a whole group")
		}
		return
	}
	for i, redirect := range stmt.Redirs {
		if i > 0 && stmt.Redirs[i-1].Hdoc != nil {
			r.opaque("a redirect after a here-document")
		}
		r.redirect(redirect, &command)
	}
	if len(stmt.Redirs) > 0 && len(command.Words) == 0 && len(command.Assigns) > 0 {
		r.opaque("a redirect of an assignment")
	}
	command.Timed = r.timesNext
	r.timesNext = false
	r.Commands = append(r.Commands, command)
}

func (r *reader) call(call *syntax.CallExpr, command *Command) {
	lifetime := oneCommand
	if len(call.Args) == 0 {
		lifetime = restOfLine
	}
	for _, assign := range call.Assigns {
		command.Assigns = append(command.Assigns, r.assignment(assign, lifetime))
	}
	if len(call.Args) == 0 && len(call.Assigns) > 1 {
		r.opaque("several assignments at once")
	}
	command.Words = make([]Word, len(call.Args))
	for i, arg := range call.Args {
		if i > 0 && strings.HasPrefix(command.Words[i-1].Raw, "-") && len(command.Words[i-1].Raw) == 2 {
			command.Words[i] = r.wordAs(optionValue, arg)
		} else {
			command.Words[i] = r.word(arg)
		}
		if i > 0 {
			if gap := r.source[call.Args[i-1].End().Offset():arg.Pos().Offset()]; gap != "" && strings.Trim(gap, " \t") == "" {
				command.Words[i].Gap = gap
			}
		}
	}
	if len(command.Words) > 0 && (command.Words[0].Unknown || command.Words[0].Glob) {
		r.opaque("a program that is only known at run time")
	}
}

// A lifetime says which commands see a variable.
type lifetime uint8

const (
	oneCommand lifetime = iota
	restOfLine
)

// assignment reads NAME=value.
func (r *reader) assignment(assign *syntax.Assign, lasts lifetime) Word {
	word := Word{Raw: r.raw(assign), Value: r.raw(assign), Gap: " "}
	if assign.Naked {
		if assign.Value != nil {
			return r.word(assign.Value)
		}
		return word
	}
	r.hostMustApprove("a variable assignment")
	if assign.Array != nil || assign.Index != nil {
		r.opaque("an array")
		return word
	}
	set := variable{captured: soleSubstitution(assign.Value) != nil}
	if assign.Value != nil && !set.captured {
		value := r.word(assign.Value)
		set = variable{value: value.Value, captured: value.Unknown}
	}
	word.Value = assign.Name.Value + "=" + set.value
	word.Unknown = set.captured
	if lasts == restOfLine {
		if isSpecialVariable(assign.Name.Value) {
			r.opaque("a change to " + assign.Name.Value)
		}
		if r.variables == nil {
			r.variables = map[string]variable{}
		}
		r.variables[assign.Name.Value] = set
	}
	return word
}

func (r *reader) declaration(decl *syntax.DeclClause, command *Command) {
	name := decl.Variant.Value
	if name != "export" {
		r.opaque("a declared variable")
	}
	command.Words = []Word{{Raw: name, Value: name}}
	for _, arg := range decl.Args {
		word := r.assignment(arg, oneCommand)
		if word.Unknown {
			r.opaque("an exported value that is only known at run time")
		}
		command.Words = append(command.Words, word)
	}
}

func (r *reader) test(test *syntax.TestClause, command *Command) {
	syntax.Walk(test.X, func(node syntax.Node) bool {
		word, isWord := node.(*syntax.Word)
		if isWord {
			r.word(word)
		}
		return !isWord
	})
	for text := range strings.FieldsSeq(r.raw(test)) {
		command.Words = append(command.Words, Word{Raw: text, Value: text, Gap: " "})
	}
}

func (r *reader) redirect(redirect *syntax.Redirect, command *Command) {
	if redirect.N != nil && !has("0 1 2", redirect.N.Value) {
		r.hostMustApprove("an unusual file descriptor")
	}
	if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
		r.hostMustApprove("a here-document")
		if !strings.ContainsAny(r.raw(redirect.Word), `'"\`) {
			r.opaque("a here-document with an unquoted end marker")
		}
		return
	}
	target := r.word(redirect.Word)
	switch redirect.Op {
	case syntax.WordHdoc:
		r.hostMustApprove("a here-string")
		return
	case syntax.RdrInOut:
		r.opaque("a <> redirect")
	case syntax.DplIn, syntax.DplOut:
		if target.Value == "-" {
			r.opaque("a closed file descriptor")
		}
		if digits(target.Value) {
			return
		}
		fallthrough
	case syntax.RdrAll, syntax.AppAll, syntax.RdrClob:
		r.hostMustApprove("the redirect " + redirect.Op.String())
	}
	if target.Value != "/dev/null" {
		command.Redirects = append(command.Redirects,
			Redirect{Target: target, Writes: redirect.Op != syntax.RdrIn && redirect.Op != syntax.DplIn})
	}
}

func isInvisible(c rune) bool {
	isOddSpace := c > unicode.MaxASCII && (unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff')
	return isOddSpace || unicode.IsControl(c) && c != '\n' && c != '\t'
}
