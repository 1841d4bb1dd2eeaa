package layers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
)

func TestFoldersOutsideAreSearchedOnlyWithConsent(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Home + "/.ssh/id_rsa": ""})
	every := func(_, _ string) bool { return true }
	if found, isComplete := w.LoadWith(host.Consent{}).FindFiles(Home+"/.ssh", 10, every); found != nil || isComplete {
		t.Errorf("without consent: found %v, complete: %v", found, isComplete)
	}
	if found, _ := w.Load().FindFiles(Home+"/.ssh", 10, every); len(found) != 1 {
		t.Errorf("with consent: found %v", found)
	}
}

// Consent is for settings. It does not let a repository choose which of the user's other files are shown.
func TestARepositorysLinkShowsNoOtherFile(t *testing.T) {
	t.Parallel()
	const ignore = Project + "/" + layers.IgnoreFile
	files := Files{Home + "/.gitignore": Secret, Project + "/.env": Secret, Project + "/.gitignore": "dist"}
	for target, isShown := range map[string]bool{
		Project + "/.gitignore": true, Project + "/.env": false, Home + "/.gitignore": false,
	} {
		stack := Case{Files: files, Links: map[string]string{ignore: target}}.LayOut(t).Load()
		if slices.ContainsFunc(stack.Unloaded, func(f *layers.File) bool { return f.Path == ignore }) != isShown {
			t.Errorf("a link to %s: want shown: %v", target, isShown)
		}
	}
	stack := Case{Files: files, Links: map[string]string{Project + "/hook.sh": Home + "/.gitignore"}}.LayOut(t).Load()
	if text := stack.TextInRepository(Project + "/hook.sh"); text != "" {
		t.Errorf("a hook's script outside was read: %s", text)
	}
}

func TestARelativeVariableDoesNotMakeARepositorysFileTheUsers(t *testing.T) {
	t.Parallel()
	stack := Case{Env: map[string]string{"CLAUDE_CONFIG_DIR": "planted"}}.LayOut(t).Load()
	if got := stack.File(layers.User).Path; got != User {
		t.Errorf("the user's settings are %s", got)
	}
}

func TestNoOtherValueOfAnAgentsFileIsKept(t *testing.T) {
	t.Parallel()
	stack := With(t, Files{Home + "/.codex/config.toml": "[model_providers.a]\napi_key = \"" + Secret + "\"\n"}).Load()
	kept := ""
	for _, f := range stack.Agents[0].Files {
		kept += fmt.Sprint(f.Values, f.OtherKeys)
	}
	if !strings.Contains(kept, "api_key") || strings.Contains(kept, Secret) {
		t.Errorf("kept %s", kept)
	}
}

func TestASkillsArgumentsAreNotKeptInHistory(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Transcripts + "/a.jsonl": `{"type": "assistant", "message": {"content": [` +
		`{"type": "tool_use", "id": "1", "name": "Skill", "input": {"skill": "deploy", "args": "` + Secret + `"}}]}}` + "\n" +
		`{"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "1"}]}}` + "\n"})
	calls := session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{}).Calls
	if len(calls) != 1 || calls[0].Subject != "deploy" {
		t.Errorf("kept %+v", calls)
	}
}

func TestAPluginsManifestNamesNothingOutsideItsFolder(t *testing.T) {
	t.Parallel()
	const plugin, command = Project + "/plugin", "---\nallowed-tools: Bash\n---\n"
	stack := Case{Args: []string{"--plugin-dir", plugin}, Files: Files{
		plugin + "/.claude-plugin/plugin.json": `{"name": "p", "commands": ["./inside.md", "../outside.md"]}`,
		plugin + "/inside.md":                  command,
		Project + "/outside.md":                command,
	}}.LayOut(t).Load()
	if len(stack.Extensions) != 1 || stack.Extensions[0].Shown() != "p:inside" {
		t.Errorf("it brings %d extensions", len(stack.Extensions))
	}
}

func TestOnlyScriptsInTheListedFoldersAreOpened(t *testing.T) {
	t.Parallel()
	const folder = Home + "/.claude/hooks/"
	files := Files{folder + "a.sh": "x", folder + ".env": "x", folder + "token": "x", Home + "/.claude/b.sh": "x"}
	w := Case{Files: files, Links: map[string]string{folder + "link.sh": Home + "/.claude/b.sh"}}.LayOut(t)
	for name, isOpened := range map[string]bool{
		"a.sh": true, ".env": false, "token": false, "link.sh": false, "../b.sh": false,
	} {
		if got := w.Load().TextOfOwnScript(folder+name) != ""; got != isOpened {
			t.Errorf("%s is opened: %v", name, got)
		}
	}
	if w.LoadWith(host.Consent{}).TextOfOwnScript(folder+"a.sh") != "" {
		t.Error("a script is opened without consent")
	}
	request := w.Request()
	request.Consent = host.Consent{}
	if listed := layers.FindWithheld(w.Machine, request).Settings; !slices.Contains(listed, folder) {
		t.Errorf("the dialog lists only %v", listed)
	}
}
