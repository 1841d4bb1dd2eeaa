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
	d := start(t, w, all).hit("]").sees("2 rules", "Codex", "NO SANDBOX", "Kimi Code").hit("d").sees("only reads other agents")
	d.hit("]").paste("make").sees("It asks you first", "In Codex it runs outside the sandbox", "In Kimi Code it is denied")
	if screen := start(t, With(t, nil), all).View(); strings.Contains(screen, "Agents") {
		t.Errorf("with no other agent:\n%s", screen)
	}
}
