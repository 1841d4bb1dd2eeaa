package resolve

import (
	"path"
	"slices"
	"strings"

	"permtui/resolve/risk"
	"permtui/resolve/shell"
)

// A HookScript is the file that a hook's command runs.
type HookScript struct {
	Path string // absolute; empty where the command is no plain start of one file
	// IsProgram says that it is run by itself, and not by an interpreter, so that it must be executable.
	IsProgram bool
}

// ScriptOf finds the file that a hook runs.
func (r *Resolution) ScriptOf(hook Hook) HookScript {
	words := hookWords(hook, r.Stack.Home)
	for i, word := range words {
		isLauncher := risk.IsInterpreter(word) || slices.Contains([]string{"uv", "run", "npx", "bun", "deno"}, word)
		switch {
		case isLauncher && !strings.Contains(word, "/"):
			continue
		case strings.HasPrefix(word, "-") || !strings.Contains(word, "/") && (i == 0 || path.Ext(word) == ""):
			return HookScript{}
		case isLauncher:
			continue
		}
		if expanded := r.expandFolders(word, hook); !strings.ContainsAny(expanded, "$`*?%") {
			return HookScript{Path: r.Absolute(r.Stack.Project, expanded), IsProgram: i == 0}
		}
		break
	}
	return HookScript{}
}

// hookWords is nil for a line of several commands, which may itself deal with a missing file.
func hookWords(hook Hook, home string) (words []string) {
	if hook.Args != nil {
		return append([]string{hook.Command}, hook.Args...)
	}
	commands := shell.Parse(hook.Command, home).Commands
	if !hook.IsCommand() || len(commands) != 1 {
		return nil
	}
	for _, word := range commands[0].Words {
		words = append(words, word.Value)
	}
	return words
}

func (r *Resolution) expandFolders(word string, hook Hook) string {
	folders := map[string]string{"CLAUDE_PROJECT_DIR": r.Stack.Project, "HOME": r.Stack.Home}
	if hook.Plugin != nil {
		folders["CLAUDE_PLUGIN_ROOT"] = hook.Plugin.Dir
	}
	word = strings.ReplaceAll(word, `"`, "")
	for name, folder := range folders {
		word = strings.NewReplacer("${"+name+"}", folder, "$"+name, folder).Replace(word)
	}
	return word
}

// CodeOf is a hook's command, followed by its script where that lies in the repository. It is not for display.
func (r *Resolution) CodeOf(hook Hook) string {
	if script := r.ScriptOf(hook); script.Path != "" {
		return hook.Line() + "\n" + r.Stack.TextInRepository(script.Path)
	}
	return hook.Line()
}
