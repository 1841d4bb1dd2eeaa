package protect_test

import (
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	. "permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/reach"
)

func TestAPushFromPowerShellIsStopped(t *testing.T) {
	t.Parallel()
	allowsGit := `{"permissions": {"defaultMode": "default", "allow": ["PowerShell(git *)"]}}`
	for name, w := range map[string]*World{
		"only PowerShell": OnWindows(t, Files{WindowsUser: allowsGit}, "pwsh"),
		"it is off here":  OnWindows(t, Files{WindowsUser: allowsGit}, "pwsh", "bash"),
	} {
		p, level := protecting(t, Resolved(w), reach.Push)
		if level == reach.Open {
			t.Errorf("%s: still open after %s", name, Summary(p.After()))
		}
		for command, want := range map[string]resolve.Decision{
			"git push origin main": resolve.Ask, "git.exe -C . push": resolve.Ask, "git add .; GIT push": resolve.Ask,
			"git -c 'alias.x=!git push' x": resolve.Ask, "git commit -m a": resolve.Allow,
		} {
			if got := decide(p.After(), "PowerShell("+command+")"); got != want {
				t.Errorf("%s: %s is %s after %s", name, command, got, Summary(p.After()))
			}
		}
		if summary := Summary(p.After()); strings.Contains(summary, "Bash(") == (name == "only PowerShell") {
			t.Errorf("%s: the rules are for the wrong shells: %s", name, summary)
		}
	}
}
