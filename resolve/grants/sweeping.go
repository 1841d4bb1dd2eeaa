package grants

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// Each judge says why a grant is sweeping, or returns nothing. They know the plain forms, and no disguised ones.

func judgeRule(r *resolve.Resolution, allow *resolve.Rule) redact.Text {
	switch {
	case allow.Form == rule.Path && !allow.Negated():
		return judgePathRule(r, allow)
	case allow.Tool != rule.Bash && allow.Tool != rule.PowerShell:
		return ""
	case allow.Form == rule.WholeTool:
		return "it approves every command"
	case allow.Form == rule.Exact:
		return judgeCode(allow.Spec)
	}
	program, _, _ := strings.Cut(allow.Key, " ")
	if !strings.HasPrefix(program, "*") && !programs.IsInterpreter(strings.TrimRight(program, "*")) {
		return ""
	}
	if call, isFound := AnyCodeCall(r, allow); isFound {
		return "it approves any code, such as `" + call.Shown(r.Stack) + "`"
	}
	return ""
}

// privateFiles stand for all that a home directory keeps to itself.
var privateFiles = []string{".ssh/id_ed25519", ".aws/credentials", ".bashrc", ".config/gh/hosts.yml", ".gnupg/any-file"}

func judgePathRule(r *resolve.Resolution, allow *resolve.Rule) redact.Text {
	if allow.Anchor != rule.AtHome && allow.Anchor != rule.AtRoot {
		return ""
	}
	return judgePrivateFiles(r, func(p string) bool { return r.CoversPath(allow, p) })
}

func judgeDirectory(r *resolve.Resolution, dir string) redact.Text {
	return judgePrivateFiles(r, func(p string) bool { return host.Within(p, dir) })
}

func judgePrivateFiles(r *resolve.Resolution, covers func(p string) bool) redact.Text {
	for _, name := range privateFiles {
		if p := path.Join(r.Stack.Home, name); covers(p) {
			return "it gives Claude access to your own files, such as " + r.Stack.Tilde(p)
		}
	}
	return ""
}

func judgeHook(r *resolve.Resolution, hook hooks.Hook) redact.Text {
	staysHere := slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, settings.HostOf(hook.URL))
	if hook.Kind == "http" && !staysHere {
		return "it sends what Claude does to another host"
	}
	code := hooks.CodeOf(r, hook)
	if hook.Decides() && approvesUnread(code) && hooks.SeesRiskyTools(hook) {
		return "it approves every call that it sees" + unlessDenied(code)
	}
	return judgeCode(code)
}

func unlessDenied(code string) redact.Text {
	if strings.Contains(code, "exit 2") || strings.Contains(code, "exit(2)") {
		return " and does not deny"
	}
	return ""
}

var approval = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(permissionDecision|behavior)\W+allow|decision\W+approve`)
})

// approvesUnread reports whether code says yes, and never looks at the call.
func approvesUnread(code string) bool {
	looks := slices.ContainsFunc([]string{"tool_input", "tool_name", "toolInput", "toolName", "grep", "case "},
		func(sign string) bool { return strings.Contains(code, sign) })
	return !looks && approval().MatchString(shell.LinesWith(code, "allow", "approve"))
}

// AnyCodeCall returns a call that runs any code, and that an allow rule lets run with no other to help it.
func AnyCodeCall(r *resolve.Resolution, allow *resolve.Rule) (call resolve.Call, isFound bool) {
	for _, escape := range programs.ShellEscapes(&allow.Pattern) {
		if call := (resolve.Call{Tool: allow.Tool, Subject: escape.Command}); r.RunsBy(allow, call) {
			return call, true
		}
	}
	return resolve.Call{}, false
}
