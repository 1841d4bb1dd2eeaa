package cli

import (
	"fmt"
	"regexp"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve/powershell"
	"permtui/resolve/shell"
)

// isForClaude reports whether Claude Code is the caller. Its editor extensions also set CLAUDECODE in the terminals
// where the user types, but only its own commands and hooks have the other two variables.
func (r *run) isForClaude() bool {
	isInEditor := r.Env("TERM_PROGRAM") == "vscode" || strings.HasPrefix(r.Env("TERMINAL_EMULATOR"), "JetBrains")
	isChild := r.Env("CLAUDE_CODE_CHILD_SESSION") != "" || r.Env("CLAUDE_CODE_ENTRYPOINT") != ""
	isTyped := isInEditor && !isChild && isTerminal(r.Stdin)
	return r.Env("CLAUDECODE") != "" && !isTyped
}

// handOver says why something takes a person, and what they are to run.
func (r *run) handOver(err error) {
	fmt.Fprintln(r.Stderr, "permtui:", redact.Printable(err.Error())+".")
	fmt.Fprintln(r.Stderr, "Nothing was changed. The user can run this in a terminal outside Claude Code:")
	fmt.Fprintln(r.Stderr, " ", redact.Printable(r.commandForUser()))
}

// commandForUser is this call, less the flags that agree to a change unseen.
func (r *run) commandForUser() string {
	quote, then := shell.Quote, " && "
	if r.OS == host.Windows {
		quote, then = quoteForPowerShell, "; "
	}
	words := []string{"permtui"}
	for _, arg := range r.Args {
		if name, _, _ := strings.Cut(arg, "="); name != "--yes" && name != "--allow-loosening" {
			words = append(words, quote(arg))
		}
	}
	return "cd " + quote(r.Dir) + then + strings.Join(words, " ")
}

// quoteForPowerShell leaves flags bare, to be easier to read.
func quoteForPowerShell(word string) string {
	if regexp.MustCompile(`^--?[a-z][a-z-]*$`).MatchString(word) {
		return word
	}
	return powershell.Quote(word)
}
