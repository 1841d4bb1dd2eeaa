package resolve_test

import (
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/sandbox"
)

func TestOnlyThisMachineLacksAShell(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{Shared: Allowing("PowerShell(npm test)")}).Load())
	call := resolve.PowerShellTool.Call("npm test")
	if got := r.Decide(call, resolve.Situation{}).Decision; got != resolve.Allow {
		t.Errorf("for a teammate with PowerShell: %s", got)
	}
	here := r.Decide(call, resolve.Situation{OnThisMachine: true})
	if here.Decision != resolve.Deny || !strings.Contains(string(here.Blocker), resolve.PowerShellVariable) {
		t.Errorf("here: %s, %s", here.Decision, here.Blocker)
	}
}

func TestWindowsHasNoSandbox(t *testing.T) {
	t.Parallel()
	r := resolve.New(OnWindows(t, Files{WindowsUser: `{"sandbox": {"enabled": true}}`}, "bash").Load())
	if r.Sandbox.Runs() || r.Sandbox.WhyUnavailable() != sandbox.NotOnWindows {
		t.Errorf("it runs, or the reason is %q", r.Sandbox.WhyUnavailable())
	}
}
