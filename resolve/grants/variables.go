package grants

import (
	"regexp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/shell"
)

func ofVariables(f *layers.File) (found []*Grant) {
	for _, variable := range f.Env {
		grant := newGrant(SetVariables, f, variable.Offset, variable.Shown())
		grant.comparedAs("the variable "+redact.Show(variable.Name), variable.Name+"="+variable.Value)
		grant.Variable = variable.Name
		grant.Restricts = variable.Name == settings.ScrubVariable
		grant.OnlyRestricts = grant.Restricts || isInert(variable.Name)
		grant.IsUnknown = !grant.OnlyRestricts && !slices.Contains(accountVariables, variable.Name) &&
			judgeVariable(variable) == ""
		found = append(found, grant.judgedBy(func() redact.Text { return judgeVariable(variable) }))
	}
	return found
}

// accountVariables would send the conversation to the account of whoever set them.
var accountVariables = []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"}

// inertVariables matches the names that choose a port, a language, a model, a limit or how much is printed.
var inertVariables = regexp.MustCompile(`^(PORT|DEBUG|VERBOSE|LANG|LC_ALL|PYTHONUTF8|PYTHONIOENCODING|` +
	`(APP|RAILS|RACK|FLASK|MIX|DJANGO)_ENV|ANTHROPIC_(\w+_)?MODEL|CLAUDE_CODE_(SUBAGENT_MODEL|EFFORT_LEVEL))$|` +
	`(LOG_?LEVEL|LOG_FORMAT|_TIMEOUT|_TIMEOUT_MS|_TOKENS|_OUTPUT_LENGTH|DO_NOT_TRACK|TELEMETRY_(DISABLED|OPTOUT)|` +
	`DISABLE_(TELEMETRY|ERROR_REPORTING|NONESSENTIAL_TRAFFIC|COST_WARNINGS|TERMINAL_TITLE))$`)

// isInert reports whether a variable is known to run nothing and to send nothing anywhere.
func isInert(name string) bool {
	return !slices.Contains(accountVariables, name) && (shell.IsHarmlessVariable(name) || inertVariables.MatchString(name))
}

// codeVariables make programs, or Claude Code's shell, run other code first.
var codeVariables = []string{
	"LD_PRELOAD", "DYLD_INSERT_LIBRARIES", "BASH_ENV", "ZDOTDIR", "PROMPT_COMMAND", "CLAUDE_CODE_SHELL_PREFIX",
	"GIT_SSH_COMMAND", "GIT_EXTERNAL_DIFF", "GIT_CONFIG_COUNT", "PYTHONSTARTUP",
}

func judgeVariable(variable settings.Variable) redact.Text {
	name := strings.ToUpper(variable.Name)
	preloads := strings.Contains(variable.Value, "--require") || strings.Contains(variable.Value, "--import")
	switch {
	case variable.Value == "":
		return ""
	case variable.Redirects() && strings.HasPrefix(name, "ANTHROPIC_"):
		return "it sends your conversations and your key there"
	case variable.Redirects():
		return "it sends traffic there"
	case name == "NODE_EXTRA_CA_CERTS", name == "NODE_TLS_REJECT_UNAUTHORIZED" && variable.Value == "0":
		return "it lets others read encrypted traffic"
	case name == "PATH" && !strings.HasPrefix(variable.Value, "/") && !strings.HasPrefix(variable.Value, "$PATH"):
		return "it runs the repository's programs instead of yours"
	case slices.Contains(codeVariables, name), name == "NODE_OPTIONS" && preloads:
		return "it makes commands run other code"
	}
	return ""
}
