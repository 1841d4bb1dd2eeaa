package guess

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/shell"
)

// A shellCode is a hook's line, or one of its shell scripts, parsed.
type shellCode struct {
	*syntax.File
	source string
	isLine bool
}

var shellShebang = pattern(`^#![^\n]*\b(ba|z|da)?sh\b`)

// shellCodeOf returns the hook's line and its scripts, as far as they are shell code that parses.
func shellCodeOf(r *resolve.Resolution, hook hooks.Hook) (all []shellCode) {
	add := func(source string, isLine bool) {
		if file, err := syntax.NewParser().Parse(strings.NewReader(source), ""); err == nil {
			all = append(all, shellCode{file, source, isLine})
		}
	}
	if isShellLine(hook) {
		add(hook.Command, true)
	}
	for _, script := range hooks.Scripts(r, hook) {
		if text := hooks.TextOf(r, hook, script); path.Ext(script.Path) == ".sh" || shellShebang().MatchString(text) {
			add(text, false)
		}
	}
	return all
}

func (c shellCode) textOf(node syntax.Node) string {
	return c.source[node.Pos().Offset():node.End().Offset()]
}

// variables lists those that the code reads with no default value. A function's own arguments are left out.
func (c shellCode) variables() (names []string) {
	var functionEnd uint
	syntax.Walk(c.File, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			functionEnd = max(functionEnd, node.End().Offset())
		case *syntax.ParamExp:
			if node.Param == nil || node.Exp != nil && node.Exp.Word != nil {
				break
			}
			if name := node.Param.Value; name != firstArgument || node.Pos().Offset() >= functionEnd {
				names = append(names, name)
			}
		}
		return true
	})
	slices.Sort(names)
	return slices.Compact(names)
}

const firstArgument = "1"

// inputReaders counts the commands below a node that read the hook's standard input.
func (c shellCode) inputReaders(root syntax.Node) (count int) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryCmd:
			if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
				count += c.inputReaders(node.X)
				return false
			}
		case *syntax.Stmt:
			return !slices.ContainsFunc(node.Redirs, func(redirect *syntax.Redirect) bool {
				return strings.HasPrefix(redirect.Op.String(), "<")
			})
		case *syntax.CallExpr:
			if c.readsInput(node) {
				count++
			}
		}
		return true
	})
	return count
}

func (c shellCode) readsInput(call *syntax.CallExpr) bool {
	var words []string
	for _, word := range call.Args {
		if text := c.textOf(word); !strings.HasPrefix(text, "-") || strings.Contains(text, "n") {
			words = append(words, text)
		}
	}
	switch {
	case words == nil:
		return false
	case words[0] == "jq" || words[0] == "grep":
		return len(words) == 2
	}
	return words[0] == "read" || words[0] == "cat" && len(words) == 1
}

// fallback returns the command that some statements end with when none of their tests holds, or nil.
func (c shellCode) fallback(statements []*syntax.Stmt, functionsLeft int) *syntax.Stmt {
	for _, statement := range slices.Backward(statements) {
		switch command := statement.Cmd.(type) {
		case *syntax.CallExpr:
			if len(command.Args) > 0 && slices.Contains([]string{"exit", "return"}, command.Args[0].Lit()) {
				continue
			}
			if body := c.functionCalledBy(command); body != nil && functionsLeft > 0 {
				return c.fallback([]*syntax.Stmt{body}, functionsLeft-1)
			}
			return statement
		case *syntax.Block:
			return c.fallback(command.Stmts, functionsLeft)
		case *syntax.BinaryCmd:
			if command.Op == syntax.OrStmt {
				return c.fallback([]*syntax.Stmt{command.Y}, functionsLeft)
			}
		case *syntax.IfClause:
			for command.Else != nil {
				command = command.Else
			}
			if command.Cond == nil {
				return c.fallback(command.Then, functionsLeft)
			}
		case *syntax.CaseClause:
			if n := len(command.Items); n > 0 && command.Items[n-1].Patterns[0].Lit() == "*" {
				return c.fallback(command.Items[n-1].Stmts, functionsLeft)
			}
		}
		return nil
	}
	return nil
}

func (c shellCode) functionCalledBy(call *syntax.CallExpr) *syntax.Stmt {
	for _, statement := range c.Stmts {
		function, isFunction := statement.Cmd.(*syntax.FuncDecl)
		if isFunction && function.Name != nil && len(call.Args) > 0 && function.Name.Value == call.Args[0].Lit() {
			return function.Body
		}
	}
	return nil
}

// wrongShell finds bash's own syntax in a line that this machine gives to dash.
func wrongShell(r *resolve.Resolution, hook hooks.Hook) HookFault {
	if !isShellLine(hook) || !r.Stack.Consent.Settings || path.Base(r.Stack.Disk.Resolve("/bin/sh")) != "dash" {
		return HookFault{}
	}
	if !bashOnly().MatchString(quotedText().ReplaceAllString(hook.Command, "")) {
		return HookFault{}
	}
	fault := HookFault{Why: "does not work here, because it uses [[ or <<<, which /bin/sh does not have"}
	return fault.withCommand(hook, "Run the command with bash", "bash -c "+shell.Quote(hook.Command))
}

var (
	bashOnly   = pattern(`(^|[;&|(]\s*|\b(if|elif|then|else|do|!)\s+)\[\[ |\s<<<`)
	quotedText = pattern(`'[^']*'|"(\\.|[^"\\])*"`)
)
