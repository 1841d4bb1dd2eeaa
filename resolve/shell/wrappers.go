package shell

import (
	"path"
	"slices"
	"strings"
)

// harmlessVariables may stand before a command without hiding it from an allow rule.
const harmlessVariables = "NODE_ENV CI LANGUAGE LC_TIME CHARSET TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE TZ LS_COLORS " +
	"LSCOLORS GREP_COLOR GREP_COLORS GCC_COLORS TIME_STYLE BLOCK_SIZE BLOCKSIZE COLUMNS LINES GOOS GOARCH CGO_ENABLED GO111MODULE " +
	"GOEXPERIMENT RUST_BACKTRACE RUST_LOG PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTEST_DEBUG " +
	"ANTHROPIC_API_KEY GIT_TERMINAL_PROMPT DEBIAN_FRONTEND"

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func harmless(assign Word) bool {
	name, value, _ := strings.Cut(assign.Raw, "=")
	if value == "" || strings.Trim(value, letters+"0123456789_./:-") != "" {
		return false
	}
	if has("LANG LC_ALL LC_CTYPE", name) { // other encodings can hide a character inside another
		value = strings.ToLower(value)
		return value == "c" || value == "posix" || strings.HasSuffix(value, ".utf-8") || strings.HasSuffix(value, ".utf8")
	}
	return has(harmlessVariables, name)
}

// unwrapOnce removes a wrapper that only changes how its command is timed or scheduled.
func unwrapOnce(words []Word) (inner []Word, ok bool) {
	if len(words) < 2 {
		return words, false
	}
	rest := words[1:]
	switch words[0].Value {
	case "timeout":
		if rest = skipOptions(rest, "-k -s --kill-after --signal"); len(rest) == 0 || !isDuration(rest[0].Value) {
			return words, false
		}
		rest = rest[1:]
	case "nice":
		if rest[0].Value == "-n" && len(rest) > 2 {
			rest = rest[2:]
		} else if digits(strings.TrimPrefix(rest[0].Value, "-")) {
			rest = rest[1:]
		}
	case "stdbuf":
		for len(rest) > 0 && len(rest[0].Value) > 2 && has("-i -o -e", rest[0].Value[:2]) {
			rest = rest[1:]
		}
	case "command":
		for len(rest) > 0 && has("-p --", rest[0].Value) {
			rest = rest[1:]
		}
	case "time", "nohup", "builtin", "noglob":
	default:
		return words, false
	}
	if len(rest) == 0 || isFlag(rest[0].Value) || strings.ContainsAny(rest[0].Value, "=[") {
		return words, false
	}
	return rest, true
}

func isDuration(text string) bool {
	whole, fraction, dotted := strings.Cut(strings.TrimRight(text, "smhd"), ".")
	return digits(whole) && (!dotted || digits(fraction))
}

// skipOptions passes over leading options, and the values of those listed.
func skipOptions(words []Word, valued string) []Word {
	for len(words) > 0 && isFlag(words[0].Value) {
		if has(valued, words[0].Value) && len(words) > 1 {
			words = words[1:]
		}
		words = words[1:]
	}
	return words
}

// launched returns the command that a launcher such as sudo starts. Deny and ask rules see through these; allow rules do not.
func launched(words []Word) (inner []Word, ok bool) {
	var valued string
	operands := 0
	switch path.Base(nameOf(words)) {
	case "sudo", "doas", "pkexec":
		valued = "-u -g -h -p -C -D -R -T -U --user --group"
	case "env":
		valued = "-u -C --unset --chdir"
	case "xargs":
		valued = "-I -n -P -L -d -E -s -a"
	case "exec":
		valued = "-a"
	case "watch":
		valued = "-n --interval"
	case "ionice":
		valued = "-c -n"
	case "strace", "ltrace":
		valued = "-e -o -p -s"
	case "nsenter":
		valued = "-t"
	case "setsid", "unshare", "script", "nocorrect":
	case "flock", "chrt", "taskset":
		valued, operands = "-w -E", 1
	default:
		return words, false
	}
	rest := skipOptions(words[1:], valued)
	rest = rest[min(operands, len(rest)):]
	for len(rest) > 0 && strings.Contains(rest[0].Value, "=") {
		rest = rest[1:]
	}
	return rest, len(rest) > 0
}

// Core is the command without the wrappers that Claude Code looks through to judge it.
func (c *Command) Core() []Word {
	words := c.Words
	for more := true; more; {
		if words, more = unwrapOnce(words); !more && nameOf(words) == "env" && !anyValue(words, isSplitOption) {
			if inner, starts := launched(words); starts {
				words, more = inner, true
			}
		}
	}
	return words
}

func isSplitOption(value string) bool {
	return strings.HasPrefix(value, "-S") || strings.HasPrefix(value, "--split")
}

// AllowForms lists the spellings of the command that an allow rule may match.
func (c *Command) AllowForms() []string {
	forms := []string{c.Text()}
	assigns := c.Assigns
	for len(assigns) > 0 && harmless(assigns[0]) {
		assigns = assigns[1:]
	}
	words := c.Words
	for more := len(assigns) == 0; more; {
		words, more = unwrapOnce(words)
	}
	if len(assigns)+len(words) < len(c.Assigns)+len(c.Words) && len(words) > 0 {
		forms = append(forms, spell(assigns, words))
	}
	return forms
}

// DenyForms lists the spellings of the command that a deny or ask rule may match.
func (c *Command) DenyForms() []string {
	forms := []string{c.Text()}
	add := func(form string) {
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	// A long chain of wrappers gains nothing from more than this many looks.
	asTyped := true // past a launcher, only the unquoted words count
	for words, more, depth := c.Words, len(c.Words) > 0, 0; more && depth < 16; depth++ {
		if asTyped && len(words) < len(c.Assigns)+len(c.Words) {
			add(spell(nil, words))
		}
		if !asTyped || slices.ContainsFunc(words, func(w Word) bool { return w.Raw != w.Value || w.Gap != " " || w.Vanishes }) {
			add(values(words, false))
		}
		if strings.Contains(words[0].Value, "/") {
			add(values(words, true))
		}
		if words, more = unwrapOnce(words); !more {
			words, more = launched(words)
			asTyped = false
		}
	}
	return forms
}

func values(words []Word, baseName bool) string {
	texts := make([]string, 0, len(words))
	for i, word := range words {
		if !word.Vanishes || i == 0 {
			texts = append(texts, word.Value)
		}
	}
	if baseName {
		texts[0] = path.Base(texts[0])
	}
	return strings.Join(texts, " ")
}

// Bare is the command without its variables and launchers, and what was taken off.
func (c *Command) Bare() (text, removed string) {
	words := c.Words
	for more := true; more; {
		inner, wrapped := unwrapOnce(words)
		if !wrapped {
			inner, wrapped = launched(words)
		}
		if more = wrapped; more {
			words = inner
		}
	}
	return spell(nil, words), spell(c.Assigns, c.Words[:len(c.Words)-len(words)])
}

// SafeUnderXargs reports whether a rule for command also allows it under xargs,
// which adds words at the end. It does not where those words would be checked files.
func SafeUnderXargs(command string) bool {
	program, _, _ := strings.Cut(command, " ")
	return !has("touch rm rmdir mkdir cp mv ln sed sort uniq file base64 tee rg cd awk gawk jq "+
		"env timeout nice nohup stdbuf time command xargs eval source exec watch sudo", program) &&
		command != "git" && !strings.HasPrefix(command, "git diff") && !strings.HasPrefix(command, "git grep")
}

// FeedsReader reports whether the command is xargs handing file names to a program that reads them.
func (c *Command) FeedsReader() bool {
	words := c.Core()
	if nameOf(words) != "xargs" {
		return false
	}
	flags, _ := safeFlags("xargs")
	fed, _ := flags.operands("xargs", words[1:])
	return len(fed) > 0 && has(fileReaders+" grep egrep fgrep ls tr", fed[0].Value)
}

// SetsOnlyHarmlessVariables reports whether every variable before the command is a harmless one, whatever its value.
func (c *Command) SetsOnlyHarmlessVariables() bool {
	return !slices.ContainsFunc(c.Assigns, func(assign Word) bool {
		name, _, _ := strings.Cut(assign.Raw, "=")
		return assign.Unknown || !has(harmlessVariables, name) && !harmless(assign)
	})
}
