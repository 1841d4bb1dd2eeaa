package grants

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/hooks"
)

func ofHooks(r *resolve.Resolution) (found []*Grant) {
	for _, hook := range hooks.Active(r) {
		grant := newGrant(RunHooks, hook.File, hook.Offset, hook.Shown())
		grant.Hook, grant.JSON = &hook, hook.Raw
		grant.runs(hook.Line(), hook.Plugin)
		event := redact.Show(string(hook.Event))
		name := "a " + event + " hook in " + portableName(r, hook.File)
		if hook.IsOwn() {
			name = "permtui's " + event + " hook"
		}
		grant.comparedAs(name, fmt.Sprint(hook.File.Path, toolsNamedBy(hook.Matcher), definitionOf(hook)))
		grant.command = normalizeCommand(hook.Line())
		grant.Restricts = hook.Decides()
		found = append(found, grant.judgedBy(func() redact.Text { return judgeHook(r, hook) }))
	}
	return found
}

// toolsNamedBy puts a plain list of tools in order. Any other matcher stays whole.
func toolsNamedBy(matcher string) []string {
	if matcher == "*" {
		return []string{""}
	}
	if strings.ContainsAny(matcher, `()[]\`) {
		return []string{matcher}
	}
	return slices.Compact(slices.Sorted(strings.SplitSeq(matcher, "|")))
}

// quotedPath matches the project's folder, or a plain path in it, in quotes.
var quotedPath = regexp.MustCompile(`(^|\s)"(\$CLAUDE_PROJECT_DIR[\w./-]*)"`)

// normalizeCommand is the same for the usual ways to write a path in the project.
func normalizeCommand(command string) string {
	return quotedPath.ReplaceAllString(
		strings.ReplaceAll(command, "${CLAUDE_PROJECT_DIR}/", "$CLAUDE_PROJECT_DIR/"),
		"$1$2",
	)
}

// definitionOf is all of a hook but its command that bears on what it does. A time limit can only undo a guard hook.
func definitionOf(hook hooks.Hook) string {
	if hook.Decides() {
		return jsondoc.Canonical(hook.Raw, "command", "statusMessage")
	}
	return jsondoc.Canonical(hook.Raw, "command", "statusMessage", "timeout")
}

// portableName is a file's name for people, alike in any checkout of the repository.
func portableName(r *resolve.Resolution, f *layers.File) redact.Text {
	if at := strings.LastIndex(f.Path, "/.claude/"); at >= 0 && f.Layer.InProject() {
		return redact.Show(f.Path[at+1:])
	}
	return r.Stack.NameOf(f)
}
