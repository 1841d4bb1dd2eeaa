package execpolicy

import (
	"errors"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The limits on one file.
const (
	mostBytes = 2 << 20
	mostSteps = 5_000_000
	// mostInAValue counts the items and characters of a value, with all that it holds.
	mostInAValue = 16_000
)

var errTooMuch = errors.New("it takes more steps, or larger values, than permtui allows")

func execute(source string, builtins starlark.StringDict) *Fault {
	switch {
	case len(source) > mostBytes:
		return &Fault{Cause: "it is over permtui's limit of 2 MiB", IsOurs: true}
	case strings.HasPrefix(source, "\ufeff"):
		return &Fault{Cause: "it starts with a byte-order mark"}
	}
	source = inPlainDialect(source)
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

// sizeCheck is a name that no file can spell.
const sizeCheck = "size check"

// bound has each operand, argument and assigned value pass checkSize, since a limit on steps does not limit memory.
// It also finds what Codex rejects and the library takes.
func bound(file *syntax.File, lines []string) (fault *Fault) {
	var operands []*syntax.Expr
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil || fault != nil {
			return false
		}
		operands = append(operands, operandsOf(node)...)
		fault = objectionTo(node, lines)
		return true
	})
	for _, operand := range operands {
		if _, isLiteral := (*operand).(*syntax.Literal); !isLiteral {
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

func objectionTo(node syntax.Node, lines []string) *Fault {
	objection := func(cause string, isOurs bool) *Fault {
		return &Fault{Line: int(syntax.Start(node).Line), Cause: cause, IsOurs: isOurs}
	}
	const multiplies = "it multiplies or shifts, which permtui does not run"
	switch node := node.(type) {
	case *syntax.LoadStmt:
		return objection("a rules file cannot load another", false)
	case *syntax.Ident:
		if node.Name == "print" {
			return objection("Codex has no print", false)
		}
	case *syntax.BinaryExpr:
		if node.Op == syntax.STAR || node.Op == syntax.LTLT {
			return objection(multiplies, true)
		}
	case *syntax.AssignStmt:
		if node.Op == syntax.STAR_EQ || node.Op == syntax.LTLT_EQ {
			return objection(multiplies, true)
		}
	}
	if _, isStatement := node.(syntax.Stmt); isStatement && strings.HasPrefix(lines[syntax.Start(node).Line-1], "\t") {
		return objection("it is indented with a tab", false)
	}
	return nil
}

// checkSize gives its argument back, and counts the time that measuring it takes as steps.
func checkSize(
	thread *starlark.Thread,
	_ *starlark.Builtin,
	args starlark.Tuple,
	_ []starlark.Tuple,
) (starlark.Value, error) {
	size := sizeOf(args[0], 0)
	thread.Steps += uint64(size)
	if size > mostInAValue {
		return nil, errTooMuch
	}
	return args[0], nil
}

// sizeOf adds to size, and stops once that is over the limit.
func sizeOf(value starlark.Value, size int) int {
	size++
	switch value := value.(type) {
	case starlark.String:
		return size + len(value)
	case starlark.Bytes:
		return size + len(value)
	case *starlark.Dict:
		for key, item := range value.Entries() {
			if size > mostInAValue {
				break
			}
			size = sizeOf(item, sizeOf(key, size))
		}
	case starlark.Iterable:
		for item := range starlark.Elements(value) {
			if size > mostInAValue {
				break
			}
			size = sizeOf(item, size)
		}
	}
	return size
}
