package resolve

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

// A scriptState is a hook's script as one side has it.
type scriptState struct {
	path      string
	digest    [sha256.Size]byte
	cannotRun bool // it lacks the permission
}

// hookGrants counts a script in the repository as part of its hook.
func (r *Resolution) hookGrants() (grants []grant) {
	states := map[HookScript]scriptState{}
	for _, hook := range r.WrittenHooks() {
		if r.launchSkipsHooksOf(hook.File) || !r.Admits(hook) {
			continue
		}
		event := redact.Show(string(hook.Event))
		found := grant{name: "a " + event + " hook in " + r.portableName(hook.File), place: hook.Place()}
		if hook.IsOwn() {
			found.name = "permtui's " + event + " hook"
		}
		for _, script := range r.scriptsOf(hook) {
			if _, isKnown := states[script]; !isKnown {
				states[script] = r.stateOf(script)
			}
			found.scripts = append(found.scripts, states[script])
		}
		value := fmt.Sprint(hook.File.Path, toolsNamedBy(hook.Matcher), essenceOf(hook), found.scripts)
		found.grantKey = grantKey{kind: event, command: hook.Line(), value: value, guards: hook.Decides()}
		grants = append(grants, found)
	}
	return grants
}

func (r *Resolution) stateOf(script HookScript) scriptState {
	text := strings.ReplaceAll(r.Stack.TextInRepository(script.Path), "\r\n", "\n") // git may convert line ends
	state := scriptState{path: script.Path, digest: sha256.Sum256([]byte(text))}
	if text != "" && script.IsProgram && r.Stack.OS != host.Windows {
		info := r.Stack.Disk.Stat(script.Path)
		state.cannotRun = info != nil && info.Mode()&0o111 == 0
	}
	return state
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

// essenceOf is all of a hook that bears on what it does. A time limit can only undo a guard.
func essenceOf(hook Hook) string {
	if hook.Decides() {
		return jsondoc.Canonical(hook.Raw, "statusMessage")
	}
	return jsondoc.Canonical(hook.Raw, "statusMessage", "timeout")
}

// changedScript is empty where both sides have the same scripts.
func changedScript(had, has []scriptState) string {
	for _, script := range has {
		if !slices.Contains(had, script) {
			return script.path
		}
	}
	return ""
}

// portableName is a file's name for people, alike in any checkout of the repository.
func (r *Resolution) portableName(f *layers.File) string {
	if at := strings.LastIndex(f.Path, "/.claude/"); at >= 0 && f.Layer.InProject() {
		return redact.Show(f.Path[at+1:])
	}
	return r.Stack.NameOf(f)
}
