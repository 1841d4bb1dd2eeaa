package shell

import (
	"path"
	"slices"
	"strings"
)

// Doubt says why a command could do more than its words show, or is empty.
// No wildcard rule approves such a command; only an exact one does.
func (c *Command) Doubt() string {
	if doubt := programDoubt(c.Core()); doubt != "" {
		return doubt
	}
	for _, word := range c.Words {
		if strings.Contains(word.Value, "/proc/") && strings.Contains(word.Value, "/environ") {
			return "it reads a process's environment"
		}
		if _, later, lines := strings.Cut(word.Value, "\n"); lines && hasCommentLine(later) {
			return "a quoted line starts with #"
		}
	}
	return ""
}

func hasCommentLine(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			return true
		}
	}
	return false
}

const findActions = "-exec -execdir -ok -okdir -delete -rm -fprint -fprint0 -fprintf -fls -files0-from"

func programDoubt(words []Word) string {
	name := nameOf(words)
	switch args := words[min(1, len(words)):]; name {
	case "eval", "source", ".", "exec", "trap", "alias", "hash", "let", "mapfile", "readarray", "enable", "bind", "complete", "compgen", "shopt", "nocorrect":
		return name + " can run other commands"
	case "watch", "setsid", "ionice", "flock", "strace", "ltrace", "chrt", "taskset", "nsenter", "unshare", "script":
		if len(args) > 0 {
			return "what " + name + " starts cannot be checked"
		}
	case "timeout", "stdbuf":
		if len(args) > 0 && (name == "stdbuf" || !isFlag(args[0].Value) && !isDuration(args[0].Value) || anyValue(args, func(v string) bool { return has("--help --version", v) })) {
			return "the options of " + name + " cannot be checked"
		}
	case "env":
		if anyValue(args, isSplitOption) {
			return "env -S splits a command of its own"
		}
	case "xargs":
		if nameOf(args) == "find" {
			return "what xargs adds to find cannot be checked"
		}
	case "find":
		return findDoubt(args)
	case "awk", "gawk", "mawk", "nawk":
		if anyValue(args, func(v string) bool { return strings.HasPrefix(v, "-f") || runsFromAwk(v) }) {
			return "the awk program can run commands"
		}
	case "jq":
		if anyValue(args, func(v string) bool { return strings.Contains(v, "system(") || loadsIntoJq(v) }) {
			return "the jq program can load or run other things"
		}
	}
	return ""
}

func runsFromAwk(program string) bool {
	program = strings.ReplaceAll(program, " ", "")
	return strings.Contains(program, "system(") || strings.Contains(program, "|getline") || strings.Contains(program, `|"`)
}

func loadsIntoJq(arg string) bool {
	if strings.HasPrefix(arg, "--") {
		name, _, _ := strings.Cut(arg, "=")
		return has("--from-file --rawfile --slurpfile --library-path --run-tests", name)
	}
	return isFlag(arg) && strings.ContainsAny(arg, "fL") || strings.HasPrefix(arg, "import ") || strings.HasPrefix(arg, "include ")
}

func findDoubt(args []Word) string {
	for i, arg := range args {
		if arg.Glob {
			return "an unquoted wildcard could become an option of find"
		}
		if has(findActions, arg.Value) && (i == 0 || !has("-name -iname -path -regex", args[i-1].Value)) {
			return "find " + arg.Value + " can run commands or change files"
		}
	}
	return ""
}

// interpreters run whatever they are given.
const interpreters = "python node deno tsx bun ruby perl php lua npx pnpx bunx bash sh zsh fish dash ksh ssh eval exec env xargs sudo doas su " +
	"timeout nice nohup time command stdbuf osascript pwsh powershell tmux claude parallel"

var scriptRunners = []string{
	"npm run", "npm exec", "yarn run", "yarn dlx", "pnpm run", "pnpm exec", "pnpm dlx", "bun run", "deno run",
}

func programOf(word string) string { return strings.TrimRight(path.Base(word), "0123456789.") }

// IsInterpreter reports whether a program runs whatever it is given.
func IsInterpreter(program string) bool { return has(interpreters, programOf(program)) }

// SuspendedInAuto reports whether auto mode sets aside an allow rule with this
// key. open says that more words may follow it; wild that it holds a wildcard.
func SuspendedInAuto(key string, open, wild bool) bool {
	if wild {
		head, _, _ := strings.Cut(key, "*")
		if !strings.Contains(head, " ") {
			return head == "" || has("./ / /usr/bin/ /bin/ /usr/local/bin/", head) || len(head) > 1 && strings.Contains(" "+interpreters, " "+head) || IsInterpreter(head)
		}
		key, open = strings.TrimSpace(head), true
	}
	program, rest, _ := strings.Cut(key, " ")
	switch {
	case strings.Contains(program, "="):
		return rest == "" && open || SuspendedInAuto(rest, open, false)
	case slices.Contains(scriptRunners, key), program == "[", program == "[[":
		return true
	case !IsInterpreter(program):
		return false
	case rest == "" || !open:
		return rest == "" || rest[0] == '-' && has("sudo npx node", program) || program == "ssh" && !strings.Contains(rest, " ")
	case has("timeout nice nohup time command stdbuf env", program):
		next, after, _ := strings.Cut(rest, " ")
		if isDuration(next) || isFlag(next) || strings.Contains(next, "=") {
			rest = after
		}
		return rest == "" || SuspendedInAuto(rest, open, false)
	}
	return rest[0] == '-'
}
