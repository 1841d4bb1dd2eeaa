package setup_test

import (
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	"permtui/fixes/setup"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
)

func TestCarefulWhereTheOnlyShellIsPowerShell(t *testing.T) {
	t.Parallel()
	w := OnWindows(t, Files{
		WindowsUser:                      StartingIn(settings.Manual),
		WindowsLocal:                     Allowing("PowerShell"),
		WindowsProject + "/.env":         Secret,
		WindowsProject + "/package.json": `{"scripts": {"test": "vitest"}}`,
	}, "pwsh")
	planned(t, w, setup.Request{Name: setup.Careful})
	r := Resolved(w)
	expectDecisions(t, r, map[string]resolve.Decision{
		"PowerShell(npm test 2>&1)": resolve.Allow, "PowerShell(git add .; git commit -m a)": resolve.Allow,
		"PowerShell(Get-Content .env)": resolve.Deny, "PowerShell(git push)": resolve.Ask,
		"PowerShell(npm publish)": resolve.Ask, "PowerShell(node a.js)": resolve.Ask,
	})
	removal := resolve.PowerShellTool.Call("rm src -Recurse -Force")
	if got := r.Decide(removal, resolve.Situation{Mode: settings.AcceptEdits}).Decision; got != resolve.Ask {
		t.Errorf("where edits are accepted, removing a folder is %s", got)
	}
	if strings.Contains(Summary(r), "Bash(") {
		t.Errorf("it writes rules for Bash: %s", Summary(r))
	}
}
