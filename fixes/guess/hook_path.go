package guess

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/fixes/edit"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/shell"
)

// These find why a hook does not reach its script. Recorded: the cases named "hook path: …".

// The project's folder, as a shell line and a list of arguments must name it.
const (
	projectInLine      = `"$CLAUDE_PROJECT_DIR"`
	projectInArguments = "${CLAUDE_PROJECT_DIR}"
)

var (
	backslashedScript = pattern(`\\[\w-][\w.-]*\.(sh|py|[cm]?js|ts|rb|ps1|cmd|bat|exe)$`)
	otherShellsFolder = pattern(`^"?(?:%(\w+)%|\$env:(\w+))[/\\]`)
	leadingVariable   = pattern(`^\$(?:(\w+)|\{(\w+)\})/(.+)`)
)

func alwaysFails(hook hooks.Hook, cause redact.Text) HookFault {
	return HookFault{Why: "always fails, because " + cause, MeantToBlock: hook.Decides()}
}

func misspeltPath(r *resolve.Resolution, hook hooks.Hook) HookFault {
	if hook.IsCommand() && hook.Args != nil {
		return misspeltArguments(r, hook)
	}
	if !isShellLine(hook) {
		return HookFault{}
	}
	for _, command := range shell.OutlineOf(hook.Command).Commands {
		// What follows these is for another shell to read, or is only text.
		words := command.Words
		if at := slices.IndexFunc(words, passesTextOn); at >= 0 {
			words = words[:at]
		}
		for _, word := range words {
			if why, meant := misspeltWord(r, hook, word); why != "" {
				fault := alwaysFails(hook, why)
				if meant == "" {
					return fault
				}
				return fault.withCommand(hook, "Correct the path", replaceWord(hook.Command, word.Raw, meant))
			}
		}
	}
	return HookFault{}
}

func passesTextOn(word shell.Token) bool {
	starts := []string{"echo", "printf", "grep", "sed", "jq", "awk", "cmd", "cmd.exe", "-c", "-lc", "-command", "-e"}
	return slices.Contains(starts, strings.ToLower(word.Value))
}

// misspeltWord says why the shell does not read a word as the path that it was meant to be.
func misspeltWord(r *resolve.Resolution, hook hooks.Hook, word shell.Token) (why redact.Text, meant string) {
	slashed := strings.ReplaceAll(word.Raw, `\`, "/")
	unquoted := strings.NewReplacer(`"`, "", "'", "").Replace(word.Raw)
	switch other := otherShellsFolder().FindStringSubmatch(word.Raw); {
	case other != nil:
		name := cmp.Or(other[1], other[2])
		rest := strings.ReplaceAll(slashed[len(other[0]):], `"`, "")
		return "it runs in sh or bash, where the variable is written $" + redact.Show(name), `"$` + name + "/" + rest + `"`
	case backslashedScript().MatchString(word.Bare):
		return "the shell drops the backslashes of a path that is not in quotes", slashed
	case word.Raw != unquoted && strings.HasPrefix(word.Raw[1:], "~/") && word.Bare == "":
		return "the shell does not expand ~ in quotes", `"$HOME` + unquoted[1:] + `"`
	case word.Raw == "'"+unquoted+"'" && strings.HasPrefix(strings.TrimLeft(unquoted, "${"), "CLAUDE_PROJECT_DIR"):
		return "the shell does not expand a variable in single quotes", `"` + unquoted + `"`
	}
	found := leadingVariable().FindStringSubmatch(unquoted)
	if found == nil || !word.Expands {
		return "", ""
	}
	name, rest := cmp.Or(found[1], found[2]), found[3]
	folder := map[string]string{"CLAUDE_PROJECT_DIR": r.Stack.Project, "HOME": r.Stack.Home}[name]
	switch {
	case word.Raw == unquoted && strings.Contains(folder, " "):
		return "$" + redact.Show(name) + " is not in quotes, and that folder has a space in its name", `"` + word.Raw + `"`
	case name == "CLAUDE_PLUGIN_ROOT" && hook.Plugin == nil && hook.File.Format != layers.Markdown:
		why = "only a plugin's hook is given $CLAUDE_PLUGIN_ROOT"
	case inventedFolder().MatchString(name) && !isSet(r, name, hook.Command):
		why = "$" + redact.Show(name) + " is never set. The project's folder is $CLAUDE_PROJECT_DIR"
	}
	if why != "" && r.Stack.Disk.Stat(path.Join(r.Stack.Project, rest)) != nil {
		meant = `"$CLAUDE_PROJECT_DIR/` + rest + `"`
	}
	return why, meant
}

// inventedFolder matches what people call the project's folder, other than CLAUDE_PROJECT_DIR.
var inventedFolder = pattern(`^(CLAUDE_(CODE_)?(PROJECT|WORKSPACE|WORKING|REPO)(_ROOT|_PATH|_DIRECTORY)?|` +
	`CLAUDE_(CODE_PROJECT|WORKSPACE|WORKING)_DIR|CLAUDE_(CWD|ROOT)|(PROJECT|WORKSPACE|REPO)_(ROOT|DIR)|workspaceFolder)$`)

// misspeltArguments judges a hook with args, which no shell reads.
func misspeltArguments(r *resolve.Resolution, hook hooks.Hook) HookFault {
	program, _, hasSpace := strings.Cut(hook.Command, " ")
	if hasSpace && !strings.ContainsAny(program, `/\`) {
		return alwaysFails(hook, `"command" must be just the program when there are "args"`)
	}
	for _, script := range append([]string{hook.Command}, hook.Args[:min(1, len(hook.Args))]...) {
		start, rest, _ := strings.Cut(script, "/")
		folder := map[string]string{
			"$CLAUDE_PROJECT_DIR": projectInArguments, "~": r.Stack.Home, "$HOME": r.Stack.Home, "${HOME}": r.Stack.Home,
		}[start]
		if folder == "" {
			continue
		}
		fault := alwaysFails(hook, redact.Show(start)+` is not expanded in a hook with "args"`)
		if folder == projectInArguments || hook.File.Personal() && r.Stack.OS != host.Windows {
			fault.Label = "Correct the path"
			fault.Repair = replacingArguments(hook, map[string]string{script: folder + "/" + rest})
		}
		return fault
	}
	return HookFault{}
}

func replacingArguments(hook hooks.Hook, meant map[string]string) func(*edit.Doc) error {
	return func(doc *edit.Doc) error {
		var args []string
		for _, arg := range hook.Args {
			args = append(args, jsondoc.Quote(cmp.Or(meant[arg], arg)))
		}
		if slices.ContainsFunc(hook.Args, func(arg string) bool { return meant[arg] != "" }) {
			if err := doc.SetIn(hook.Offset, "args", "["+strings.Join(args, ", ")+"]"); err != nil {
				return err
			}
		}
		return doc.SetIn(hook.Offset, "command", jsondoc.Quote(cmp.Or(meant[hook.Command], hook.Command)))
	}
}

// replaceWord replaces a word of a shell line wherever it stands by itself.
func replaceWord(line, word, with string) string {
	alone := regexp.MustCompile(`(^|[\s(;&|])` + regexp.QuoteMeta(strings.ToValidUTF8(word, "")) + `($|[\s);&|<>])`)
	return alone.ReplaceAllString(line, "${1}"+strings.ReplaceAll(with, "$", "$$")+"${2}")
}

// missingScript judges a file outside the repository only on the user's own machine, which consent stands for.
func missingScript(r *resolve.Resolution, hook hooks.Hook) HookFault {
	script := hooks.ScriptOf(r, hook)
	isInProject := host.Within(script.Path, r.Stack.Project)
	if script.Path == "" || !isInProject && !r.Stack.Consent.Settings {
		return HookFault{}
	}
	// What a build or an install makes is not there in a fresh clone.
	if containsAny(script.Path, "/node_modules/", "/.venv/", "/venv/", "/dist/", "/target/", "/vendor/") {
		return HookFault{}
	}
	name := r.Stack.Short(script.Path)
	isRunByUnix := script.IsProgram && r.Stack.OS != host.Windows
	switch info := r.Stack.Disk.Stat(script.Path); {
	case info == nil && hook.Event == settings.BeforeCall && exitsTwoWithoutScript().MatchString(hook.Command):
		return HookFault{
			Why:          "blocks every call that it sees, because " + name + " is missing and Python then exits with code 2",
			MeantToBlock: true,
		}
	case info == nil:
		return alwaysFails(hook, name+" does not exist")
	case isRunByUnix && info.Mode().Perm()&0o111 == 0:
		return alwaysFails(hook, name+" is not executable")
	case isRunByUnix && windowsShebang().MatchString(hooks.TextOf(r, hook, script)):
		return alwaysFails(hook, "the #! line of "+name+" has a Windows line ending")
	}
	return HookFault{}
}

// missingProgram finds a blocking hook that starts with a program which the user's own machine lacks.
func missingProgram(r *resolve.Resolution, hook hooks.Hook) HookFault {
	_, pathIsSetIn := r.Variable("PATH", layers.Layer.IsClaudes)
	if !r.Stack.Consent.Settings || pathIsSetIn != nil || !isShellLine(hook) || !hook.Decides() {
		return HookFault{}
	}
	name, _, _ := strings.Cut(hook.Command, " ")
	if !slices.Contains(hookRunners, name) || !r.Stack.Disk.LacksProgram(name) {
		return HookFault{}
	}
	return HookFault{Why: "needs " + redact.Show(name) + ", which is not on the PATH here", IsUnsure: true}
}

var hookRunners = strings.Fields("jq python python3 node uv bun deno ruby pwsh npx")

var windowsShebang = pattern(`^#![^\n]*\r\n`)

// staysInProject makes Claude Code go back to the project's folder after each command.
const staysInProject = "CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR"

// WhyHookFailsAfterCd finds a hook that names a script of the project by a relative path. A hook runs in the folder
// that Claude's last command left it in. Here Why is a whole clause.
func WhyHookFailsAfterCd(r *resolve.Resolution, hook hooks.Hook) (script string, fault HookFault) {
	hook = inItsShell(r, hook)
	stays, _ := r.Variable(staysInProject, layers.Layer.IsClaudes)
	isAtTheStart := hook.Event == "SessionStart" || hook.Event == "Setup"
	if settings.MeansYes(stays) || isAtTheStart || findsItsFolder().MatchString(hook.Line()) {
		return "", HookFault{}
	}
	relative := slices.DeleteFunc(hooks.Scripts(r, hook), func(script hooks.Script) bool {
		return !script.IsRelative || r.Stack.Disk.Stat(script.Path) == nil
	})
	if len(relative) == 0 {
		return "", HookFault{}
	}
	fault = HookFault{Why: "after a cd, it does nothing", Repair: anchoring(hook, relative)}
	switch blocks := hook.Event == settings.BeforeCall && hook.Decides(); {
	case blocks && (hook.FailureBlocks || exitsTwoWithoutScript().MatchString(hook.Command) && !swallowsExit(hook)):
		fault.Why = "after a cd, it blocks every call that it sees"
	case isMeantToBlock(hook, hooks.CodeOf(r, hook)):
		fault.Why = "after a cd, it no longer blocks anything"
	}
	return relative[0].Word, fault
}

var (
	findsItsFolder = pattern(`(^|[\s(;&|'"])(cd|pushd|Set-Location|--directory)[\s=]`)
	// Python exits with 2 where its script is missing, and that is the code that blocks.
	exitsTwoWithoutScript = pattern(`^(\S*/)?python[\d.]*(\s|$)`)
)

// anchoring returns the edit that starts each script's path at the project's folder, or nil.
func anchoring(hook hooks.Hook, scripts []hooks.Script) func(*edit.Doc) error {
	meant := map[string]string{}
	for _, script := range scripts {
		meant[script.Word] = projectInArguments + "/" + strings.TrimPrefix(script.Word, "./")
	}
	if hook.Args != nil {
		return replacingArguments(hook, meant)
	}
	if !isShellLine(hook) {
		return nil
	}
	line, isDone := hook.Command, map[string]bool{}
	for _, command := range shell.OutlineOf(hook.Command).Commands {
		for _, word := range command.Words {
			if meant[word.Value] != "" && !isDone[word.Raw] {
				isDone[word.Raw] = true
				line = replaceWord(line, word.Raw, projectInLine+"/"+strings.TrimPrefix(word.Raw, "./"))
			}
		}
	}
	if line == hook.Command {
		return nil
	}
	return HookFault{}.withCommand(hook, "", line).Repair
}
