package guess

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/shell"
)

// These find why a hook never learns what the call is. Recorded: the cases named "hook input: …".

var (
	// inventedVariable finds, in any language, what guides say a hook is given. A hook has none of them.
	inventedVariable = pattern(`(\$\{?|env[.:]|env(?:iron)?(?:\.get)?[(\[]["'])` +
		`((?:CLAUDE_)?TOOL_(?:INPUT|NAME|OUTPUT|RESULT|ARGS|RESPONSE)\w*|` +
		`CLAUDE_(?:FILE_PATHS?|FILE|COMMAND|BASH_COMMAND|HOOK_INPUT)|FILE_PATH)\b`)
	// nameOfCall matches the other names that people give the call, or a part of it.
	nameOfCall = pattern(`(?i)^((CLAUDE|CODE|HOOK|TOOL|USE|USER|EVENT|EDITED|CHANGED|JSON|STDIN|INPUT)_)*` +
		`(INPUT|STDIN|JSON|PAYLOAD|DATA|ARGS|ARGUMENTS|PARAMS|PARAMETERS|PROMPT|TOOL|` +
		`COMMAND|CMD|FILES?|FILE_?(PATHS?|NAME))$`)
	// nameOfSurroundings matches what a hook may well take from the user's environment.
	nameOfSurroundings = pattern(`^(\W|\d|CLAUDE_(CODE|PROJECT|PLUGIN)_|BASH|GIT)|` +
		`(PWD|USER|SHELL|PATH|TYPE|TERM|LANG|ENV|ENVIRONMENT|PROFILE|` +
		`URL|HOST|HOSTNAME|CONTEXT|CONFIG|DIR|HOME|BRANCH|REGION)$`)
	loadsOtherCode = pattern(`(?m)(^|[;&|]|then)\s*(source|\.|eval) `)
)

// isSet reports whether the settings, the environment or the hook's own code gives a variable a value.
func isSet(r *resolve.Resolution, name, code string) bool {
	value, setIn := r.Variable(name, layers.Layer.IsClaudes)
	setting := `\b` + name + `(\+?=|:=|:-\$\()|\b(read|for|mapfile|readarray|getopts|-v)\s([^\n;|$]*\s)?` + name + `\b`
	return value != "" || setIn != nil || regexp.MustCompile(setting).MatchString(code)
}

func unsetVariable(r *resolve.Resolution, hook hooks.Hook, code string) HookFault {
	parsed := shellCodeOf(r, hook)
	readsInput := containsAny(code, "stdin", "$(cat)", "$(cat -", "readFileSync(0")
	for _, each := range parsed {
		readsInput = readsInput || each.inputReaders(each.File) > 0
	}
	if readsInput {
		return HookFault{} // any such variable is then only a fallback
	}
	names := slices.DeleteFunc(suspectVariables(hook, code, parsed), func(name string) bool {
		return name != firstArgument && isSet(r, name, code)
	})
	if len(names) == 0 {
		return HookFault{}
	}
	name := names[0]
	fault := HookFault{
		Why: "reads $" + redact.Show(name) + ", which is never set. The call arrives as JSON on standard input",
	}
	// A script that the line starts may need the input for itself.
	reader := readerFor(name)
	if len(names) > 1 || reader == "" || !isShellLine(hook) || hooks.Scripts(r, hook) != nil {
		return fault
	}
	label := "Fill $" + redact.Show(name) + " from standard input"
	if reader != "cat" {
		label += ", with jq"
	}
	return fault.withCommand(hook, label, name+"=$("+reader+"); "+hook.Command)
}

// suspectVariables lists those that the code seems to take for the call.
func suspectVariables(hook hooks.Hook, code string, parsed []shellCode) (names []string) {
	const mostTried = 20
	suspect := shell.LinesWith(code, "TOOL_", "CLAUDE_FILE", "FILE_PATH", "COMMAND", "HOOK_INPUT")
	for _, found := range inventedVariable().FindAllStringSubmatch(suspect, mostTried) {
		names = append(names, found[2])
	}
	blocks := isMeantToBlock(hook, code)
	for _, each := range parsed {
		if loadsOtherCode().MatchString(each.source) {
			continue
		}
		variables := each.variables()
		hasArguments := !each.isLine && !endsWithScript().MatchString(hook.Line()) || strings.Contains(each.source, "set -- ")
		for _, name := range variables[:min(len(variables), mostTried)] {
			if name == firstArgument && !hasArguments && hook.Event.IsAboutATool() || nameOfCall().MatchString(name) ||
				blocks && !nameOfSurroundings().MatchString(name) && isSearched(name, each.source) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var endsWithScript = pattern(`^\S+$|\.sh["']?$`)

// isSearched reports whether shell code looks for a pattern in a variable.
func isSearched(name, source string) bool {
	value := `"?\$\{?` + name + `\b\}?"?`
	searches := value + `\s*\|\s*(e?grep|jq)\b|<<<\s*` + value + `|` + value + `\s+(in\s+\*|=~|==?\s*\*)`
	return regexp.MustCompile(searches).MatchString(source)
}

// readerFor is the command that prints what a variable's name promises. It is empty where the name does not tell.
func readerFor(name string) string {
	name = strings.ToUpper(name)
	switch {
	case containsAny(name, "FILE"):
		return "jq -r .tool_input.file_path"
	case containsAny(name, "COMMAND", "CMD"):
		return "jq -r .tool_input.command"
	case strings.HasSuffix(name, "TOOL_NAME"):
		return "jq -r .tool_name"
	case strings.HasSuffix(name, "TOOL_INPUT"):
		return "jq -c .tool_input"
	case !strings.Contains(name, "TOOL") && containsAny(name, "INPUT", "STDIN", "JSON", "PAYLOAD"):
		return "cat"
	}
	return ""
}

var (
	// fieldInJq and fieldInScript find the command or the file being taken from anywhere but tool_input.
	fieldInJq = pattern(
		`(\bjq(?: -\w+)* ['"]?)((?:\.(?:tool|input|parameters|params|arguments|args|toolInput))*)\.(command|file_path)\b`)
	fieldInScript = pattern(`(?:\.get\(|\[)["'](command|file_path)["']`)
)

func wrongField(hook hooks.Hook, code string) HookFault {
	if !hook.Event.IsAboutATool() || strings.Contains(code, "tool_input") || importsOwnCode().MatchString(code) {
		return HookFault{}
	}
	found := fieldInJq().FindStringSubmatch(code)
	if found == nil && containsAny(code, "json.load(sys.stdin)", "json.loads(sys.stdin") {
		found = fieldInScript().FindStringSubmatch(code)
	}
	if found == nil {
		return HookFault{}
	}
	field := redact.Show(found[len(found)-1])
	fault := HookFault{Why: "looks for " + field + " in the wrong place. It is in tool_input." + field}
	if !isShellLine(hook) || !fieldInJq().MatchString(hook.Command) {
		return fault
	}
	return fault.withCommand(
		hook,
		"Read tool_input."+field,
		fieldInJq().ReplaceAllString(hook.Command, "$1.tool_input.$3"),
	)
}

// importsOwnCode finds a script that has part of its work done in a file which permtui has not read.
var importsOwnCode = pattern(
	`(?m)^\s*(source|\.) |(from|require\()\s*["']\.|sys\.path\.|^from [\w.]*(hook|util|lib\b|common)`,
)

// readsInputTwice finds two variables that are each filled from standard input, which leaves the second empty.
func readsInputTwice(r *resolve.Resolution, hook hooks.Hook) HookFault {
	for _, code := range shellCodeOf(r, hook) {
		readers := 0
		for _, statement := range code.Stmts {
			call, isCall := statement.Cmd.(*syntax.CallExpr)
			// ${A:-$(cat)} reads only where there is no A.
			if isCall && call.Args == nil && !strings.Contains(code.textOf(call), ":-$(") {
				readers += min(code.inputReaders(statement), 1)
			}
		}
		if readers > 1 {
			return HookFault{Why: "reads standard input twice, and gets nothing the second time. Keep it in a variable"}
		}
	}
	return HookFault{}
}
