package app

import (
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

func leaking(t *testing.T) *World {
	return With(t, Files{User: StartingIn(settings.Manual), Shared: Denying("Read(.env)"), Project + "/.env": Secret})
}

func TestSecretsAreProtectedInUnderTenKeysFromAColdStart(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"X p o enter y", "w 3 o enter y"} {
		d := start(t, leaking(t), none).sees("Going by the files read so far, Claude can read your .env").hit(keys)
		if !strings.Contains(d.Text(Local), "failIfUnavailable") {
			t.Errorf("%s wrote %s", keys, d.Text(Local))
		}
		d.hit("X").sees("asks       read .env")
		d.hit("[ cat space .en?").sees("inside the sandbox", "In the sandbox it cannot read", "**/.env")
	}
}

func TestARouteOpensOnTheWhyScreen(t *testing.T) {
	t.Parallel()
	d := start(t, leaking(t), all).hit("X").sees("allowed    read .env", "in every mode")
	d.hit("enter enter").sees("▐Why▌", "cat .en?", "It runs without asking")
	d.hit("X /").paste("Edit(src/a)").hit("enter").sees("▌asks       change src/a")
	d.hit("m m m m m").sees("in Accept edits", "▌allowed    change src/a")
	d.hit("p").sees("[x] Change src/a", "will ask first", "[ ] Reading secrets in this project")
}

func TestTheFirstFrameDoesNotWaitForTheSearch(t *testing.T) {
	t.Parallel()
	files := Files{User: StartingIn(settings.Manual), Project + "/z/z/z/.env": ""}
	for i := range 100 {
		files[Project+"/"+strings.Repeat("a", i+1)+"/x"] = ""
	}
	d := start(t, With(t, files), all).sees("has not searched every folder")
	d.run(d.reach.search(d.Model))
	d.sees("Claude can read your z/z/z/.env")
}

func TestAnUntrustedFolderOpensOnItsSweepingGrants(t *testing.T) {
	t.Parallel()
	start(t, With(t, Files{State: "{}", Shared: Allowing("Bash")}), all).sees(repositoryQuestion, "approves every command")
}

func TestProtectSaysWhyItDoesWithoutTheSandbox(t *testing.T) {
	t.Parallel()
	for policy, why := range map[string]string{
		`{"sandbox": {"enabled": false}}`: "keeps the", `{"sandbox": {"autoAllowBashIfSandboxed": true}}`: "would make the",
	} {
		w := leaking(t)
		w.Write(Policy, policy)
		start(t, w, all).hit("X p").sees("This will still work without asking", why)
	}
}

func TestWhatARepositoryRunsIsOnTheFirstScreenBeforeConsent(t *testing.T) {
	t.Parallel()
	hook := `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "make"}]}]}}`
	start(t, With(t, Files{State: "{}", Shared: hook}), none).sees("Repository (W for details)", "This repository adds 1 hook.")
}

func TestASuggestedTargetEndsInItsQuestionMark(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, Files{}), all).hit("X / secrts").sees("did you mean secrets?")
	if strings.Contains(d.View(), "?.") {
		t.Errorf("a full stop follows the question:\n%s", d.View())
	}
}
