package shell

import "mvdan.cc/sh/v3/syntax"

// A Scope is a subshell: a change of folder in it ends with it. Claude Code does not go by this.
type Scope struct {
	Outer *Scope // nil for the line's own shell
}

// visitInScope is [reader.visit] that keeps track of the subshells.
func (r *reader) visitInScope(node syntax.Node) bool {
	if node == nil || isPlainWord(node) {
		return false
	}
	if node == r.scopeStart || !r.startsScope(node) {
		return r.visit(node)
	}
	r.scopeStart, r.scope = node, &Scope{r.scope}
	syntax.Walk(node, r.visitInScope)
	r.scope = r.scope.Outer
	return false
}

// startsScope finds what runs in parentheses, in a substitution, in the background or before a pipe.
// What ends a pipeline is left out, since zsh runs it in the shell itself.
func (r *reader) startsScope(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Subshell, *syntax.CmdSubst, *syntax.ProcSubst:
		return true
	case *syntax.Stmt:
		return node.Background || node == r.beforePipe
	}
	return false
}
