package execpolicy

import (
	"errors"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"permtui/layers/execpolicy/quiet"
	"permtui/layers/jsondoc"
)

// The library has started by now, since this package imports it.
func init() { quiet.End() }

// The limits on one file.
const (
	mostBytes = 2 << 20
	// The steps grow with the file's size, so that many small files cost no more than one large one.
	stepsOfAnyFile = 200_000
	stepsPerByte   = 5
	deepest        = 500
	// mostInAValue counts the items and characters of a value, with all that it holds.
	mostInAValue = 16_000
)

var errTooMuch = errors.New("running it would take more time or memory than permtui allows")

func execute(source string, builtins starlark.StringDict) *Fault {
	switch {
	case len(source) > mostBytes:
		return &Fault{Cause: "it is over permtui's limit of 2 MiB", IsOurs: true}
	case !utf8.ValidString(source), jsondoc.IsWide(source):
		return &Fault{Cause: jsondoc.NotUTF8}
	case strings.HasPrefix(source, jsondoc.ByteOrderMark):
		return &Fault{Cause: "it starts with a byte-order mark"}
	}
	source = inPlainDialect(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source))
	options := &syntax.FileOptions{TopLevelControl: true, GlobalReassign: true}
	file, err := options.Parse("", source, 0)
	if err != nil {
		return faultOf(err)
	}
	if fault := bound(file, strings.Split(source, "\n")); fault != nil {
		return fault
	}
	builtins[sizeCheck] = starlark.NewBuiltin(sizeCheck, checkSize)
	program, err := starlark.FileProgram(file, builtins.Has)
	if err != nil {
		return faultOf(err)
	}
	thread := &starlark.Thread{}
	mostSteps := uint64(stepsOfAnyFile + stepsPerByte*len(source))
	thread.SetMaxExecutionSteps(mostSteps)
	_, err = program.Init(thread, builtins)
	if err == nil {
		return nil
	}
	fault := faultOf(err)
	if thread.Steps >= mostSteps || errors.Is(err, errTooMuch) {
		fault.Cause, fault.IsOurs = errTooMuch.Error(), true
	}
	return fault
}

func faultOf(err error) *Fault {
	if wrong, isSyntax := errors.AsType[syntax.Error](err); isSyntax {
		return &Fault{Line: int(wrong.Pos.Line), Cause: wrong.Msg}
	}
	if wrong, isName := errors.AsType[resolve.ErrorList](err); isName {
		return &Fault{Line: int(wrong[0].Pos.Line), Cause: wrong[0].Msg}
	}
	if wrong, isRun := errors.AsType[*starlark.EvalError](err); isRun && len(wrong.CallStack) > 0 {
		return &Fault{Line: int(wrong.CallStack[0].Pos.Line), Cause: wrong.Msg}
	}
	return &Fault{Cause: err.Error()}
}

// bound has each operand, argument and assigned value pass checkSize, since a limit on steps does not limit memory.
// It also finds what Codex rejects and the library takes.
func bound(file *syntax.File, lines []string) (fault *Fault) {
	var operands []*syntax.Expr
	depth := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil { // Walk is done with a node
			depth--
		}
		if depth > deepest && fault == nil {
			fault = &Fault{Cause: "it nests deeper than permtui's limit of 500 levels", IsOurs: true}
		}
		if node == nil || fault != nil {
			return false
		}
		depth++
		operands = append(operands, operandsOf(node)...)
		fault = faultIn(node, lines)
		return true
	})
	for _, operand := range operands {
		const short = 64
		if literal, isLiteral := (*operand).(*syntax.Literal); !isLiteral || len(literal.Raw) > short {
			at := syntax.Start(*operand)
			name := &syntax.Ident{Name: sizeCheck, NamePos: at}
			*operand = &syntax.CallExpr{Fn: name, Args: []syntax.Expr{*operand}, Lparen: at, Rparen: at}
		}
	}
	return fault
}

func operandsOf(node syntax.Node) (operands []*syntax.Expr) {
	switch node := node.(type) {
	case *syntax.AssignStmt:
		return []*syntax.Expr{&node.RHS}
	case *syntax.DotExpr:
		return []*syntax.Expr{&node.X}
	case *syntax.ForStmt:
		return []*syntax.Expr{&node.X}
	case *syntax.ForClause:
		return []*syntax.Expr{&node.X}
	case *syntax.BinaryExpr:
		if node.Op == syntax.EQ { // a named argument
			return []*syntax.Expr{&node.Y}
		}
		return []*syntax.Expr{&node.X, &node.Y}
	case *syntax.CallExpr:
		if _, isName := node.Fn.(*syntax.Ident); !isName {
			operands = append(operands, &node.Fn)
		}
		for i, argument := range node.Args {
			named, isBinary := argument.(*syntax.BinaryExpr)
			if spread, isUnary := argument.(*syntax.UnaryExpr); isUnary {
				operands = append(operands, &spread.X)
			} else if !isBinary || named.Op != syntax.EQ {
				operands = append(operands, &node.Args[i])
			}
		}
	}
	return operands
}

func faultIn(node syntax.Node, lines []string) *Fault {
	fault := func(cause string, isOurs bool) *Fault {
		return &Fault{Line: int(syntax.Start(node).Line), Cause: cause, IsOurs: isOurs}
	}
	const multiplies = "it uses * or <<, which permtui does not run"
	switch node := node.(type) {
	case *syntax.LoadStmt:
		return fault("a rules file cannot load another", false)
	case *syntax.Ident:
		if node.Name == "print" {
			return fault("it calls print, which Codex does not have", false)
		}
	case *syntax.BinaryExpr:
		if node.Op == syntax.STAR || node.Op == syntax.LTLT {
			return fault(multiplies, true)
		}
	case *syntax.AssignStmt:
		if node.Op == syntax.STAR_EQ || node.Op == syntax.LTLT_EQ {
			return fault(multiplies, true)
		}
	}
	if _, isStatement := node.(syntax.Stmt); isStatement && strings.HasPrefix(lines[syntax.Start(node).Line-1], "\t") {
		return fault("it is indented with a tab", false)
	}
	return nil
}
