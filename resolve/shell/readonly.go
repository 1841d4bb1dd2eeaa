package shell

import (
	"slices"
	"strings"
)

// anyFlags lists the programs that are read-only whatever their options.
const anyFlags = "ls cat head tail wc stat strings hexdump od nl cut paste column tac rev fold expand unexpand fmt comm cmp numfmt diff tsort pr " +
	"id uname free df du locale groups nproc basename dirname realpath tr readlink true false sleep type expr seq cal uptime"

// takesGlobs lists the read-only programs that a wildcard cannot hand a harmful option.
const takesGlobs = "ls cat head tail wc stat grep egrep fgrep diff du df echo strings hexdump od nl cut column tr tac rev cmp " +
	"basename dirname realpath readlink sha256sum sha1sum md5sum cd"

var exactlyReadOnly = []string{
	"pwd", "whoami", "history", "arch", "arch -h", "arch --help", "ifconfig", "ip addr", "node -v", "node --version",
	"python --version", "python3 --version", "claude -h", "claude --help",
}

// ReadOnly reports whether Claude Code runs the command without a rule,
// provided that the script is not Fancy and its files may be read.
func (c *Command) ReadOnly() bool {
	words := c.Words
	for len(words) > 1 {
		if name := words[0].Value; name == "timeout" && len(words) > 2 && isDuration(words[1].Value) && !has("cd type history help command builtin", words[2].Value) {
			words = words[2:]
		} else if has("command builtin noglob", name) {
			words = words[1:]
		} else {
			break
		}
	}
	if len(words) == 0 || c.Timed || !c.SetsOnlyHarmlessVariables() {
		return false
	}
	name, args := words[0].Value, words[1:]
	if slices.ContainsFunc(args, func(w Word) bool { return w.Glob }) && !has(takesGlobs, name) {
		return false
	}
	if slices.ContainsFunc(args, func(w Word) bool { return w.Unknown }) {
		return (name == "echo" || has(anyFlags, name)) && !slices.ContainsFunc(args, func(w Word) bool { return w.Unknown && !w.Plausible() })
	}
	if verdict, special := readOnlyByOwnRule(name, args); special {
		return verdict
	}
	if slices.ContainsFunc(args, func(w Word) bool { return !w.Plausible() }) {
		return false
	}
	return has(anyFlags, name) || readOnlyByFlags(name, args) || len(args) < 2 && slices.Contains(exactlyReadOnly, values(words, false))
}

func readOnlyByOwnRule(name string, args []Word) (readOnly, special bool) {
	switch name {
	case "echo", "find":
		return true, true
	case "cd":
		return len(args) < 2, true
	case "printf":
		return printfIsSafe(args), true
	case "test", "[", "[[":
		return testIsSafe(args) && (name != "test" || !anyValue(args, func(v string) bool { return v == "=" })), true
	case "jq":
		return len(positional(args, "")) > 0 && !anyValue(args, func(v string) bool { return strings.ContainsAny(v, "$`") || mentions(v, "env") }), true
	case "sed":
		return sedOnlyPrints(args) || len(positional(args, "")) == 1 && sedSubstitutes(args, "-E -r --regexp-extended --posix"), true
	case "uniq":
		return len(positional(args, "-f -s -w")) == 0, true
	case "history":
		return len(args) == 0 || len(args) == 1 && digits(args[0].Value), true
	case "ifconfig":
		return len(args) == 0 || len(args) == 1 && !isFlag(args[0].Value) && !strings.Contains(args[0].Value, "/"), true
	}
	return false, false
}

func mentions(text, name string) bool {
	return slices.Contains(strings.FieldsFunc(text, func(r rune) bool { return !strings.ContainsRune(letters+"0123456789_", r) }), name)
}

func printfIsSafe(args []Word) bool {
	if len(args) > 0 && args[0].Value == "--" {
		args = args[1:]
	} else if len(args) > 0 && isFlag(args[0].Value) {
		return false
	}
	numeric := false
	for i, spec := range strings.Split(strings.ReplaceAll(nameOf(args), "%%", ""), "%") {
		if verb := strings.TrimLeft(spec, "-+ #0123456789.*"); i > 0 && verb != "" {
			if verb[0] == 'n' {
				return false
			}
			numeric = numeric || strings.IndexByte("diouxXfeEgG", verb[0]) >= 0
		}
	}
	// A shell evaluates a numeric argument as arithmetic, which can run commands.
	return !numeric || !anyValue(args[1:], func(v string) bool { return strings.Trim(v, "0123456789.-+") != "" })
}

func testIsSafe(args []Word) bool {
	for i, arg := range args {
		compares := has("-eq -ne -lt -le -gt -ge", arg.Value)
		if has("-v -R -a -o", arg.Value) || strings.HasPrefix(arg.Value, "--") || strings.ContainsAny(arg.Value, "$`") ||
			compares && (i == 0 || i+1 == len(args) || !digits(args[i-1].Value) || !digits(args[i+1].Value)) {
			return false
		}
	}
	return len(args) != 1 || !isFlag(args[0].Value)
}

// sedOnlyPrints knows sed -n '1,5p' and nothing more elaborate.
func sedOnlyPrints(args []Word) bool {
	quiet := false
	for _, arg := range args {
		if flag := arg.Value; isFlag(flag) {
			if !has("--quiet --silent --regexp-extended --posix", flag) && strings.Trim(flag[1:], "nErz") != "" {
				return false
			}
			quiet = quiet || has("--quiet --silent", flag) || flag[1] != '-' && strings.Contains(flag, "n")
		}
	}
	for step := range strings.SplitSeq(nameOf(positional(args, "")), ";") {
		lines, prints := strings.CutSuffix(strings.TrimSpace(step), "p")
		first, last, isRange := strings.Cut(lines, ",")
		if !prints || lines != "" && (!digits(first) || isRange && !digits(last)) {
			return false
		}
	}
	return quiet
}

// sedSubstitutes knows one s/a/b/ with plain flags.
func sedSubstitutes(args []Word, flags string) bool {
	script := nameOf(positional(args, ""))
	parts := strings.Split(script, "/")
	if anyValue(args, func(v string) bool { return isFlag(v) && !has(flags, v) }) || len(parts) != 4 || parts[0] != "s" ||
		strings.Trim(parts[3], "gpiImM123456789") != "" || strings.ContainsAny(script, "$`;{}!\n") || strings.HasSuffix(parts[1], `\`) {
		return false
	}
	for _, command := range []string{"/ w", "/ e", "/ W", "/ E"} {
		if strings.Contains(script, command) {
			return false
		}
	}
	// Read as one text with the script, a file's name can look like sed's w or e command.
	return !strings.ContainsFunc(script, func(r rune) bool { return r > '~' }) &&
		!anyValue(positional(args, "")[1:], func(file string) bool { return file == "e" || file == "w" || looksLikeSubstitution(file) })
}

func looksLikeSubstitution(file string) bool {
	return len(file) > 2 && file[0] == 's' && strings.Count(file, file[1:2]) >= 3 && strings.ContainsAny(file[1:2], "ewEW")
}

// A flagSet holds a program's safe options, by what follows them.
type flagSet struct{ alone, number, text string }

func readOnlyByFlags(name string, args []Word) bool {
	if name == "git" || name == "docker" {
		for depth := 0; depth < 2 && len(args) > 0; depth++ {
			if _, known := safeFlags(name + " " + args[0].Value); depth == 0 || known {
				name, args = name+" "+args[0].Value, args[1:]
			}
		}
	}
	if name == "docker ps" || name == "docker images" {
		return !anyValue(args, func(v string) bool {
			option, _, _ := strings.Cut(v, "=")
			return has("-H -c --host --context --config --tlscacert --tlscert --tlskey", option)
		})
	}
	flags, known := safeFlags(name)
	if !known || anyValue(args, looksExpandable) {
		return false
	}
	operands, safe := flags.operands(name, args)
	return safe && operandsAreSafe(name, operands, args)
}

func looksExpandable(value string) bool {
	return strings.Contains(value, "\n") || strings.Contains(value, "{") && (strings.Contains(value, ",") || strings.Contains(value, ".."))
}

// operands checks every option, and returns what is left.
func (f flagSet) operands(program string, args []Word) (operands []Word, safe bool) {
	for i := 0; i < len(args); i++ {
		arg := args[i].Value
		flag, value, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			return append(operands, args[i+1:]...), true
		case !isFlag(arg) || strings.IndexByte(letters+"0123456789-_", arg[1]) < 0:
			if operands = append(operands, args[i]); program == "xargs" {
				return operands, true
			}
		case has(f.alone, arg), strings.HasPrefix(program, "git") && digits(arg[1:]):
		case has(f.number, flag) || has(f.text, flag):
			if !joined {
				if i++; i == len(args) {
					return nil, false
				}
				value = args[i].Value
			}
			if !f.takes(program, flag, value, joined) {
				return nil, false
			}
		case has("grep egrep fgrep rg", program) && has(f.number+" "+f.text, arg[:2]) && digits(arg[2:]):
		case arg[1] == '-' || strings.ContainsFunc(arg[1:], func(letter rune) bool { return !has(f.alone, "-"+string(letter)) }):
			return nil, false
		}
	}
	return operands, true
}

func (f flagSet) takes(program, flag, value string, joined bool) bool {
	switch git := strings.HasPrefix(program, "git"); {
	case has(f.number, flag):
		return digits(value)
	case git && (flag == "--format" || flag == "--pretty"):
		// Another name could be an alias, and %G runs a signature check.
		named := has("oneline short medium full fuller reference email raw", value)
		return !strings.Contains(value, "%G") && (named || value == "" || strings.Contains(value, "%") || strings.Contains(value, "format:"))
	case git && flag == "--sort":
		return joined || !strings.HasPrefix(value, "-")
	}
	return !strings.HasPrefix(value, "-")
}

// operandsAreSafe knows the programs that an operand turns from looking to doing.
func operandsAreSafe(program string, operands, args []Word) bool {
	given := func(flags string) bool { return anyValue(args, func(v string) bool { return has(flags, v) }) }
	switch program {
	case "git branch":
		return len(operands) == 0 || given("-l --list --merged --no-merged")
	case "git tag":
		return len(operands) == 0 || given("-l --list")
	case "git remote":
		return len(operands) == 0 && (len(args) == 0 || given("-v --verbose"))
	case "git ls-remote", "hostname":
		return len(operands) == 0
	case "git remote show":
		return len(operands) == 1 && given("-n")
	case "git reflog":
		return len(operands) == 0 || isFlag(args[0].Value) && !has("expire delete", operands[0].Value) || has("show list", operands[0].Value)
	case "date":
		return !anyValue(operands, func(v string) bool { return !strings.HasPrefix(v, "+") })
	case "ps": // a BSD-style e prints each process's environment
		return !anyValue(operands, func(v string) bool {
			return strings.Contains(v, ".") || strings.Trim(v, letters) == "" && strings.Contains(v, "e")
		}) &&
			(len(operands) == 0 || !given("-e"))
	case "lsof":
		return !anyValue(operands, func(v string) bool { return strings.Contains(v, "@") || strings.HasPrefix(v, "+m") })
	case "ss":
		return !anyValue(operands, func(v string) bool {
			return !digits(strings.TrimPrefix(v, ":")) && !has("state exclude sport dport and or not all connected established listening time-wait close-wait", v)
		})
	case "man", "help":
		return !anyValue(operands, func(v string) bool { return strings.Contains(v, "/") })
	case "tput":
		return !has("clear reset init flash smcup rmcup", nameOf(operands))
	case "xargs":
		return len(operands) == 0 || has("echo printf wc grep egrep fgrep head tail", operands[0].Value)
	}
	return true
}
