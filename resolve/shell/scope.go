package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Scope is a subshell: a change of folder in it ends with it. Claude Code does not go by this.
type Scope struct {
	Outer *Scope // nil for the line's own shell
}

// findScopes notes the statements that run in parentheses, in a substitution, in the background or before a pipe.
// What ends a pipeline is left out, since zsh runs it in the shell itself.
func (r *reader) findScopes(file *syntax.File) {
	if !strings.ContainsAny(r.source, "(`&|") {
		return
	}
	r.scopes = map[*syntax.Stmt]*Scope{}
	open := []*Scope{nil} // one for each node that the walk is in
	var beforePipe *syntax.Stmt
	syntax.Walk(file, func(node syntax.Node) bool {
		scope := open[len(open)-1]
		switch node := node.(type) {
		case nil:
			open = open[:len(open)-1]
			return true
		case *syntax.Subshell, *syntax.CmdSubst, *syntax.ProcSubst:
			scope = &Scope{scope}
		case *syntax.BinaryCmd:
			if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
				beforePipe = node.X
			}
		case *syntax.Stmt:
			if node.Background || node == beforePipe {
				scope = &Scope{scope}
			}
			if scope != nil {
				r.scopes[node] = scope
			}
		}
		open = append(open, scope)
		return true
	})
}
