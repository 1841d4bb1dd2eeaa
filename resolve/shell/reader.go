package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A reader fills a Script from the syntax tree.
type reader struct {
	*Script
	source, home string
	timesNext    bool
	ranCommand   bool  // a command with a program has come
	pipes        []int // their offsets, in order
	variables    map[string]variable
	literalText  []*syntax.CmdSubst // $(cat <<'EOF' …), which only quotes text

	scope      *Scope
	scopeStart syntax.Node  // the node that opened the latest scope
	beforePipe *syntax.Stmt // of the latest pipe
}

func (r *reader) opaque(why string)          { r.Opaque = cmp.Or(r.Opaque, why) }
func (r *reader) hostMustApprove(why string) { r.HostMustApprove = cmp.Or(r.HostMustApprove, why) }

func (r *reader) oddWord(why string) {
	r.Syntax |= OddWord
	r.opaque(why)
}

func (r *reader) raw(node syntax.Node) string {
	return r.source[min(int(node.Pos().Offset()), len(r.source)):min(int(node.End().Offset()), len(r.source))]
}

func (r *reader) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Stmt:
		r.statement(node)
		follows := func(comment syntax.Comment) bool { return comment.Pos().After(node.Pos()) }
		if len(node.Redirs) > 0 && slices.ContainsFunc(node.Comments, follows) {
			r.Syntax |= Unreadable
			r.opaque("a comment after a redirect")
		}
	case *syntax.CmdSubst:
		r.Syntax |= Substitution
		return !slices.Contains(r.literalText, node)
	case *syntax.ProcSubst:
		r.Syntax |= Substitution
	case *syntax.Comment:
		r.hostMustApprove("a comment")
	case *syntax.BinaryCmd:
		r.binary(node)
	case *syntax.Subshell:
		r.Syntax |= Subshell
		// Recorded: make && time (make), in "exact rule, protected or unfollowed".
		if r.timesNext {
			r.opaque("the keyword time before parentheses")
		}
		r.Grouped = "commands in parentheses"
		r.hostMustApprove("parentheses")
		if len(node.Stmts) > 1 {
			r.Syntax |= Block
			r.opaque("a group of commands")
		}
	case *syntax.ForClause:
		r.loop(node)
	case *syntax.IfClause, *syntax.WhileClause:
		r.Syntax |= Condition
		r.hostMustApprove("a loop or condition")
	case *syntax.TimeClause:
		r.hostMustApprove("the keyword time")
		if node.PosixFormat || node.Stmt == nil {
			r.opaque("the keyword time with an option")
		} else if _, isTest := node.Stmt.Cmd.(*syntax.TestClause); isTest {
			r.opaque("the keyword time before [[")
		} else if _, isTimed := node.Stmt.Cmd.(*syntax.TimeClause); isTimed {
			r.opaque("the keyword time twice")
		}
		r.timesNext = true
	case *syntax.CoprocClause:
		r.Syntax |= Block
		r.opaque("coproc")
		r.Commands = append(r.Commands, *r.facts.Command(r.raw(node)))
		return false
	case *syntax.Block, *syntax.CaseClause, *syntax.FuncDecl, *syntax.ArithmCmd, *syntax.LetClause:
		r.Syntax |= Block
		r.opaque("a group, case, function or arithmetic statement")
	}
	return true
}

func (r *reader) binary(node *syntax.BinaryCmd) {
	if isPipe(node) {
		r.beforePipe = node.X
	}
	if node.Op == syntax.PipeAll {
		r.hostMustApprove("|&")
	}
	if slices.ContainsFunc(node.X.Redirs, func(redirect *syntax.Redirect) bool { return redirect.Hdoc != nil }) {
		r.opaque("another command on the line that starts a here-document")
	}
}

func isPipe(node *syntax.BinaryCmd) bool { return node.Op == syntax.Pipe || node.Op == syntax.PipeAll }

// isPlainWord finds the commonest node, in which a walk has nothing to look for.
func isPlainWord(node syntax.Node) bool {
	word, isWord := node.(*syntax.Word)
	if !isWord || len(word.Parts) != 1 {
		return false
	}
	_, isLiteral := word.Parts[0].(*syntax.Lit)
	return isLiteral
}

func (r *reader) loop(node *syntax.ForClause) {
	r.Syntax |= ForLoop
	r.SetsVariable = true
	r.hostMustApprove("a loop or condition")
	over, isList := node.Loop.(*syntax.WordIter)
	if !isList || node.Select || r.facts.isSpecialVariable(over.Name.Value) {
		r.opaque("a loop whose values are not known")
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
	command := Command{Segment: r.segmentOf(stmt), Scope: r.scope, facts: r.facts}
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
			r.Syntax |= AnyRedirect
			r.opaque("a redirect of a group of commands")
		}
		return
	}
	for i, redirect := range stmt.Redirs {
		if i > 0 && stmt.Redirs[i-1].Hdoc != nil {
			r.opaque("a redirect after a here-document")
		}
		r.redirect(redirect, &command)
		r.placeRedirect(stmt, redirect, &command)
	}
	if len(stmt.Redirs) > 0 && len(command.Words) == 0 && len(command.Assigns) > 0 {
		r.opaque("a redirect of an assignment")
	}
	command.timed = r.timesNext
	r.timesNext = false
	r.noteEffects(&command, stmt)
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
	command.SpansLines = strings.Contains(r.raw(call), "\n")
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
		r.Syntax |= UnknownProgram
		r.opaque("a program that is only known at run time")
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
		r.Syntax |= AnyRedirect
		command.readsText = true
		r.hostMustApprove("a here-document")
		if !strings.ContainsAny(r.raw(redirect.Word), `'"\`) {
			r.opaque("a here-document with an unquoted end marker")
			if redirect.Hdoc != nil && strings.ContainsAny(r.raw(redirect.Hdoc), "$`\\") {
				r.Syntax |= Unreadable
			}
		}
		return
	}
	target := r.word(redirect.Word)
	switch redirect.Op {
	case syntax.WordHdoc:
		r.Syntax |= AnyRedirect
		r.hostMustApprove("a here-string")
		command.tail += " " + r.raw(redirect)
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
	r.Syntax |= AnyRedirect
	if target.Value != "/dev/null" {
		command.Redirects = append(command.Redirects,
			Redirect{Target: target, Writes: redirect.Op != syntax.RdrIn && redirect.Op != syntax.DplIn})
	}
}

// placeRedirect deals with a redirect that words follow. Recorded: make 2>/dev/null a, in "misc".
func (r *reader) placeRedirect(stmt *syntax.Stmt, redirect *syntax.Redirect, command *Command) {
	call, isCall := stmt.Cmd.(*syntax.CallExpr)
	if !isCall || len(call.Args) == 0 || redirect.Op == syntax.WordHdoc {
		return
	}
	switch {
	case call.Args[0].Pos().After(redirect.Pos()):
		command.lead += r.raw(redirect) + " "
	case call.Args[len(call.Args)-1].Pos().After(redirect.Pos()):
		r.Syntax |= Unreadable
		r.opaque("words after a redirect")
	}
}
