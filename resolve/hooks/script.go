package hooks

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/shell"
)

// A Script is the file that a hook's command runs.
type Script struct {
	Path string // absolute; empty where the command is no plain start of one file
	// IsProgram says that it is run by itself, and not by an interpreter, so that it must be executable.
	IsProgram bool
	// Word is the file's name as the command has it, without quotes.
	Word string
	// IsRelative says that the name is looked up from the folder that Claude is in at the time.
	IsRelative bool
	// IsSourced says that the shell reads it in, as it does a file of variables and keys.
	IsSourced bool
}

// ScriptOf finds the file that a hook runs. A line of several commands has none, since it may itself deal with a
// file that is missing.
func ScriptOf(r *resolve.Resolution, hook Hook) Script {
	if commands := hookCommands(hook, r.Stack.Home); len(commands) == 1 {
		return scriptIn(r, commands[0], hook)
	}
	return Script{}
}

// packageName matches what a launcher downloads, such as @scope/tool or example.com/tool.
var packageName = regexp.MustCompile(`^[^/]*@|://|^[\w-]+\.[\w.]+/`)

func scriptIn(r *resolve.Resolution, words []string, hook Hook) Script {
	at := len(words) - len(programs.AfterInterpreter(words))
	isOption := func(word string) bool { return strings.HasPrefix(word, "-") } // it may change what the next word is
	if at == len(words) || slices.ContainsFunc(words[:at+1], isOption) || at > 0 && packageName.MatchString(words[at]) {
		return Script{}
	}
	namesFile := strings.Contains(words[at], "/") || at > 0 && path.Ext(words[at]) != ""
	if expanded := expandFolders(r, words[at], hook); namesFile && !strings.ContainsAny(expanded, "$`*?%") {
		script := Script{Path: r.Absolute(r.Stack.Project, expanded), IsProgram: at == 0, Word: words[at]}
		script.IsRelative = script.Path != r.Absolute(path.Join(r.Stack.Project, "below"), expanded)
		script.IsSourced = words[0] == "source" || words[0] == "."
		return script
	}
	return Script{}
}

// hookCommands returns the words of each command of a hook.
func hookCommands(hook Hook, home string) (commands [][]string) {
	if hook.Args != nil {
		return [][]string{append([]string{hook.Command}, hook.Args...)}
	}
	for _, command := range shell.Parse(hook.Command, home).Commands {
		commands = append(commands, shell.ValuesOf(command.Words))
	}
	return commands
}

// foldersOf returns the variables in which Claude Code names folders to a hook.
func foldersOf(r *resolve.Resolution, hook Hook) map[string]string {
	folders := map[string]string{"CLAUDE_PROJECT_DIR": r.Stack.Project}
	if hook.Plugin != nil {
		folders["CLAUDE_PLUGIN_ROOT"] = hook.Plugin.Dir
	}
	return folders
}

func expandFolders(r *resolve.Resolution, word string, hook Hook) string {
	folders := foldersOf(r, hook)
	folders["HOME"] = r.Stack.Home
	word = strings.ReplaceAll(word, `"`, "")
	for name, folder := range folders {
		word = strings.NewReplacer("${"+name+"}", folder, "$"+name, folder).Replace(word)
	}
	return word
}

// Scripts lists the files that the first few commands of a hook run.
func Scripts(r *resolve.Resolution, hook Hook) (scripts []Script) {
	const mostCommands = 10
	if !strings.ContainsAny(hook.Line(), "./") {
		return nil
	}
	commands := hookCommands(hook, r.Stack.Home)
	for _, words := range commands[:min(len(commands), mostCommands)] {
		if script := scriptIn(r, words, hook); script.Path != "" {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

// CodeOf is a hook's command, followed by those of its scripts that permtui may open. It is not for display.
func CodeOf(r *resolve.Resolution, hook Hook) string {
	code := hook.Line()
	for _, script := range Scripts(r, hook) {
		code += "\n" + TextOf(r, hook, script)
	}
	return code
}

// TextOf is empty for a script that permtui may not open. A repository's hook cannot have a file of the user's opened.
func TextOf(r *resolve.Resolution, hook Hook, script Script) string {
	text := r.Stack.TextInRepository(script.Path)
	isUsers := hook.File != nil && hook.File.Personal() && !hook.File.FromRepository()
	if text == "" && isUsers && !script.IsSourced {
		return r.Stack.TextOfOwnScript(script.Path)
	}
	return text
}
