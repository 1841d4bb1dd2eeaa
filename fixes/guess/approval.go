package guess

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// OneOff says why an approval will hardly match again, or is empty.
func OneOff(r *resolve.Rule) redact.Text {
	const longCommand = 100
	switch {
	case r.Form == rule.Path && isTemporaryFile(r):
		return "it names a temporary file"
	case r.Form == rule.Wildcard || !rule.IsShell(r.Tool):
		return ""
	case strings.Contains(r.Spec, "\n"):
		return "it has several lines"
	case r.Form == rule.Exact && len(r.Spec) > longCommand:
		return "it matches only one long command"
	case strings.HasPrefix(r.Spec, "git commit ") && strings.ContainsAny(r.Spec, `"'`):
		return "it contains a commit message"
	case r.Form != rule.Exact:
		return ""
	case namesProcessOrRun(r.Spec):
		return "it contains the id of a process or run"
	case strings.Contains(r.Spec, " /tmp/"):
		return "it names a temporary file"
	case strings.HasPrefix(r.Spec, "echo "):
		return "it prints one particular message"
	}
	return ""
}

// idLengths gives the fewest digits in a row that make an id, for the programs that take one.
var idLengths = map[string]int{"gh": 5, "kill": 3, "taskkill": 3}

func namesProcessOrRun(command string) bool {
	program, args, _ := strings.Cut(command, " ")
	shortest, takesID := idLengths[program]
	if !takesID || strings.Contains(args, "$(") {
		return false
	}
	numbers := strings.FieldsFunc(args, func(r rune) bool { return r < '0' || r > '9' })
	return slices.ContainsFunc(numbers, func(number string) bool { return len(number) >= shortest })
}

// FoldPrefix is the harmless action that a rule's command starts with, if more follows it.
func FoldPrefix(r *resolve.Rule) string {
	if r.Form == rule.Wildcard {
		return ""
	}
	if action := programs.ActionOfLine(r.Words()); len(action) < len(r.Key) {
		return action
	}
	return ""
}

func isTemporaryFile(r *resolve.Rule) bool {
	isOneFile := !strings.Contains(r.Spec, "*") && path.Ext(r.Spec) != ""
	return r.File.Layer == layers.Local && strings.HasPrefix(r.Spec, "//tmp/") && isOneFile
}
