package app

import (
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

func TestOtherAgentsStandBesideClaudeCode(t *testing.T) {
	t.Parallel()
	w := With(t, Files{
		User:                             StartingIn(settings.Manual),
		Home + "/.codex/rules/a.rules":   `prefix_rule(["make"])`,
		Home + "/.kimi-code/config.toml": "[[permission.deny]]\npattern = 'Bash(make)'",
	})
	d := start(t, w, all).hit("]").sees("2 rules", "Codex", "UNSANDBOXED", "Kimi Code").hit("d").sees("only reads other agents")
	d.hit("]").paste("make")
	if words := strings.Join(strings.Fields(d.View()), " "); !strings.Contains(words, "asks runs outside the sandbox denied") {
		t.Error(d.View())
	}
	if screen := start(t, With(t, nil), all).View(); strings.Contains(screen, "Agents") {
		t.Errorf("with no other agent:\n%s", screen)
	}
}
