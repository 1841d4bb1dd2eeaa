package checks_test

import (
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	. "permtui/layers/layerstest"
)

func TestPowerShellRules(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		check    fixes.CheckID
		settings string
		want     string
	}{
		{"other-shell", Denying("Bash(git push *)"), "deny Bash(git push *); deny PowerShell(git push *)"},
		{"other-shell", Denying("Bash(rm -rf *)"), "deny Bash(rm -rf *); deny PowerShell(Remove-Item * -r*); deny PowerShell(Remove-Item -r*)"},
		{"other-shell", Allowing("Bash(npm test *)", "Bash(git *)"), "allow Bash(npm test *); allow PowerShell(npm test *); allow Bash(git *)"},
		{"other-shell", Allowing("Bash(Get-Process *)"), "allow Bash(Get-Process *); allow PowerShell(Get-Process *)"},
		{"other-shell", Denying("Bash(wget *)", "PowerShell(wget *)"), "deny Bash(wget *); deny PowerShell(Invoke-WebRequest *); deny PowerShell(Invoke-RestMethod *); deny PowerShell(wget *)"},
		{"leaky-deny", Denying("PowerShell(rm -rf *)"), "deny PowerShell(rm -rf *); deny PowerShell(Remove-Item * -r*); deny PowerShell(Remove-Item -r*)"},
		{"leaky-deny", Denying("PowerShell(del /s *)"), "deny PowerShell(del /s *); deny PowerShell(Remove-Item * -r*); deny PowerShell(Remove-Item -r*)"},
		{"leaky-deny", Denying("PowerShell(rmdir /S /Q *)"), "deny PowerShell(rmdir /S /Q *); deny PowerShell(Remove-Item * -r*); deny PowerShell(Remove-Item -r*)"},
		{"shadowed-rule", Rules([]string{"PowerShell(del a.txt -Force)"}, nil, []string{"PowerShell(Remove-Item *)"}), "deny PowerShell(Remove-Item *)"},
		{"redundant-rule", Allowing("PowerShell(Get-Process *)", "PowerShell(gps node)", "PowerShell(npm test *)", "PowerShell(npm.cmd test *)"), "allow PowerShell(Get-Process *); allow PowerShell(npm.cmd test *)"},
		{"broad-allow", Allowing("PowerShell(python *)"), "allow PowerShell(python -m pytest *); allow PowerShell(python -m unittest *)"},
		{"leaky-deny", Denying("PowerShell(npm publish)"), "deny PowerShell(npm publish); deny PowerShell(npm publish *)"},
		{"leaky-deny", Denying("PowerShell(Remove-Item -Recurse *)"), "deny PowerShell(Remove-Item -Recurse *); deny PowerShell(Remove-Item * -Recurse); deny PowerShell(Remove-Item * -Recurse *)"},
		{"inert-rule", Denying("PowerShell(git push:* --force)"), "deny PowerShell(git push:* --force); deny PowerShell(git push * --force)"},
		{"inert-rule", Allowing("PowerShell(Import-Module *)", "PowerShell(cd src; npm test)", "PowerShell(Set-Content *)"), "allow PowerShell(Set-Content *)"},
		{"inert-rule", Allowing(`PowerShell(.venv\Scripts\pytest.exe *)`), `allow PowerShell(.\\.venv\\Scripts\\pytest.exe *)`},
		{"leftover-rule", Allowing(`PowerShell(git commit -m "Fix the form")`, "PowerShell(a)"), "allow PowerShell(a)"},
	} {
		if got := prove(t, OnWindows(t, Files{WindowsLocal: c.settings}, "pwsh"), c.check); got != c.want {
			t.Errorf("%s on %s leaves %s", c.check, c.settings, got)
		}
	}
}

func TestOneShellIsEnoughWhereThereIsNoOther(t *testing.T) {
	t.Parallel()
	for name, w := range map[string]*World{
		"Linux":           With(t, Files{Local: Rules([]string{"Bash(npm test)"}, nil, []string{"Bash(git push *)"})}),
		"Git Bash":        OnWindows(t, Files{WindowsLocal: Denying("Bash(git push *)")}, "pwsh", "bash"),
		"both are denied": OnWindows(t, Files{WindowsLocal: Denying("Bash(git push *)", "PowerShell(git *)")}, "pwsh"),
		"one folder":      OnWindows(t, Files{WindowsLocal: Denying("Bash(rm -rf /)", "Bash(rm -rf /*)")}, "pwsh"),
	} {
		if found := findingsOf(Resolved(w), "other-shell"); len(found) > 0 {
			t.Errorf("%s: %s", name, found[0].Message)
		}
	}
}

func TestAHookForBashAlone(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		event, matcher string
		programs       []string
		want           int
	}{
		{"PreToolUse", "Bash", []string{"pwsh"}, 1},
		{"PreToolUse", "Bash", []string{"pwsh", "bash"}, 0}, // with Git Bash, the tool is off
		{"PreToolUse", "Bash|PowerShell", []string{"pwsh"}, 0},
		{"PreToolUse", "Edit", []string{"pwsh"}, 0},
		{"PostToolUse", "Bash", []string{"pwsh"}, 0},
	} {
		w := OnWindows(t, Files{WindowsLocal: hook(c.event, c.matcher, "node check.js")}, c.programs...)
		if found := findingsOf(Resolved(w), "other-shell"); len(found) != c.want {
			t.Errorf("%v has %d findings", c, len(found))
		}
	}
}
