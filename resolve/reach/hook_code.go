package reach

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/programs"
	"permtui/resolve/shell"
)

// A hookAbility is what a hook's code shows that it can do for a call.
type hookAbility uint8

const (
	onlyRestricts hookAbility = iota // all of its code was read, and none of it prints an approval
	unread                           // it runs something that was not read, or computes its answer
	approves
	rewrites
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	// answerKey finds each key that can carry an approval, with its value if that is a plain word.
	answerKey = pattern(`(?i)(?:decision[\s:={]*behavior|decision|behavior)\b[\s:=]*(\w*)`)
	approval  = pattern(`\b(allow|approve)\b`)
	// hiddenText finds the ways to print a text that does not stand in the code.
	hiddenText = pattern(`\\[xu0-7]|\.json\b|@base64|implode|chr\(|decode\(`)
	// pythonImport and pythonEscape find the ways in which Python runs other code, or reads another file.
	pythonImport = pattern(`\bfrom\s+(\S+)\s+import\b|\bimport\s+([\w., ]+)`)
	pythonEscape = pattern(`\b(system|popen|exec\w*|spawn\w*|eval|open|read_text|read_bytes|getattr|__import__)\(`)
)

var (
	// inputOnlyPrograms print nothing but the hook's input and their own arguments.
	inputOnlyPrograms = strings.Fields(`: [ [[ test true false exit return set local read echo printf jq grep egrep tr cut
		wc date basename dirname sleep notify-send afplay say`)
	quietModules = strings.Fields("json sys re os os.path shlex pathlib fnmatch typing datetime")
)

func abilityOfHook(r *resolve.Resolution, hook hooks.Hook) hookAbility {
	if slices.ContainsFunc(hooks.Scripts(r, hook), func(script hooks.Script) bool { return IsSecret(r, script.Path) }) {
		return unread
	}
	code := strings.NewReplacer(`\"`, "", `"`, "", "'", "").Replace(hooks.CodeOf(r, hook))
	answers := answerKey().FindAllStringSubmatch(code, -1)
	mayApprove := slices.ContainsFunc(answers, func(found []string) bool {
		return !slices.Contains([]string{"deny", "ask", "block"}, found[1])
	})
	switch {
	case strings.Contains(code, "updatedInput"):
		return rewrites
	case mayApprove && approval().MatchString(code):
		return approves
	case mayApprove || hiddenText().MatchString(code) || !isAllRead(r, hook):
		return unread
	}
	return onlyRestricts
}

// isAllRead reports whether a hook is a plain line of shell, or one script of the repository that runs no other code.
func isAllRead(r *resolve.Resolution, hook hooks.Hook) bool {
	script := hooks.ScriptOf(r, hook)
	if script.Path == "" {
		return hook.IsCommand() && hook.Shell == "" && isQuietShell(hook.Line())
	}
	text := r.Stack.TextInRepository(script.Path)
	starter, _, _ := strings.Cut(text, "\n")
	if !script.IsProgram {
		words := programs.Unwrap(strings.Fields(hook.Line()))
		starter = strings.Join(words[:min(1, len(words))], "")
	}
	switch {
	case text == "":
		return false
	case strings.Contains(starter, "python"):
		return isQuietPython(text)
	}
	return strings.HasSuffix(path.Base(strings.TrimSpace(starter)), "sh") && isQuietShell(text)
}

func isQuietShell(text string) bool {
	script := shell.Parse(text, "")
	return !script.Syntax.Has(shell.Unreadable) && !slices.ContainsFunc(script.Commands, func(command shell.Command) bool {
		words := shell.ValuesOf(command.Words)
		passesInputOn := slices.Equal(words, []string{"cat"})
		readsFile := slices.ContainsFunc(
			command.FilesRead(),
			func(file shell.Word) bool { return file.Value != "/dev/stdin" },
		)
		return readsFile || len(words) > 0 && !passesInputOn && !slices.Contains(inputOnlyPrograms, words[0])
	})
}

func isQuietPython(text string) bool {
	for _, found := range pythonImport().FindAllStringSubmatch(text, -1) {
		for module := range strings.SplitSeq(found[1]+found[2], ",") {
			if !slices.Contains(quietModules, strings.TrimSpace(module)) {
				return false
			}
		}
	}
	return !pythonEscape().MatchString(text)
}
