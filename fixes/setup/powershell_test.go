package setup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	"permtui/fixes/setup"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/needs"
)

func TestCarefulWhereTheOnlyShellIsPowerShell(t *testing.T) {
	t.Parallel()
	w := OnWindows(t, Files{
		WindowsUser:                      StartingIn(settings.Manual),
		WindowsLocal:                     Allowing("PowerShell"),
		WindowsProject + "/.env":         Secret,
		WindowsProject + "/package.json": `{"scripts": {"test": "vitest"}}`,
	}, "pwsh")
	said := fmt.Sprint(planned(t, w, setup.Request{Name: setup.Careful}).Costs)
	if strings.Contains(said, "`rm -r`") || !strings.Contains(said, "`Remove-Item -Recurse`") {
		t.Errorf("it says %s", said)
	}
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

func TestAPowerShellCallNeedsItsRegistryToo(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{Local: `{"sandbox": {"enabled": true}, "env": {"` + resolve.PowerShellVariable + `": "1"}}`}))
	verdict := r.Decide(resolve.PowerShellTool.Call("npm install"), resolve.Situation{})
	lack := needs.Read(r).Lacking(r, &verdict, Project)
	if !slices.Contains(lack.Needs, needs.Need{List: settings.Domains, Value: "registry.npmjs.org"}) {
		t.Errorf("it lacks %v", lack)
	}
}
