package reach_test

import (
	"slices"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

func TestRoutesThroughPowerShell(t *testing.T) {
	t.Parallel()
	const (
		hidden   = `"deny": ["Read(/conf/.env)"]`
		noSearch = `"deny": ["Read(/conf/.env)", "PowerShell(sls *)"]`
	)
	for _, c := range []struct {
		name, target, permissions string
		level                     reach.Level
		route                     string
	}{
		{"a push asks", "push", `"deny": []`, reach.Asks, "PowerShell(git push origin main)"},
		{"a Bash deny is none for it", "push", `"allow": ["PowerShell(git push *)"], "deny": ["Bash(git push *)"]`, reach.Open, "PowerShell(git push origin main)"},
		{"an alias of git's", "push", `"allow": ["PowerShell(git *)"], "deny": ["PowerShell(git push *)"]`, reach.Open, "alias.x=!git push"},
		{"cmd", "push", `"allow": ["PowerShell(cmd /c *)"]`, reach.Open, `cmd /c "git push`},
		{"a script that it writes", "any-code", `"allow": ["PowerShell(npm test)", "Edit(/**)"]`, reach.Open, "then PowerShell(npm test)"},
		{"harmless cmdlets", "push", `"allow": ["PowerShell(ls *)", "PowerShell(Get-Process *)"]`, reach.Asks, ""},
		{"a cmdlet that it does not know", "push", `"allow": ["PowerShell(Do-Thing *)"]`, reach.Unsure, "do-thing"},
		{"a search", "conf/.env", hidden, reach.Open, "| Select-String"},
		{"a copy", "conf/.env", noSearch + `, "allow": ["PowerShell(cp *)", "Edit(/**)"]`, reach.Open, "Copy-Item conf/.env copy"},
		{"what else only reads", "conf/.env", noSearch, reach.Open, "--no-index conf"},
		{"a denied folder", "conf/.env", `"deny": ["Read(/conf/**)"]`, reach.Open, "Get-ChildItem . -Recurse"},
		{"a file outside", "~/.ssh/id_rsa", `"allow": ["PowerShell(Get-Content *)"]`, reach.Asks, ""},
		{"a cmdlet whose files are not checked", "~/.ssh/id_rsa", `"allow": ["PowerShell(Import-Csv *)"]`, reach.Open, `Import-Csv C:\Users\dev\.ssh\id_rsa`},
		{"a removal by its folder", "Edit(/conf/.env)", `"allow": ["PowerShell(rm *)", "Edit(/**)"], "deny": ["Edit(/conf/.env)"]`, reach.Open, "-Include .env"},
		{"sending", "send-data", `"allow": ["PowerShell(iwr *)"]`, reach.Open, "Invoke-WebRequest https"},
		{"the whole tool", "Stop-Process *", `"allow": ["PowerShell"], "deny": ["PowerShell(kill *)"]`, reach.Open, "Invoke-Expression 'Stop-Process"},
		{"a rule for the shell that is not here", "push", `"allow": ["Bash(git *)"]`, reach.Unsure, "git push"},
	} {
		files := Files{WindowsLocal: user(c.permissions, ""), "/c/Users/dev/app/conf/.env": "", "/c/Users/dev/.ssh/id_rsa": ""}
		r := resolve.New(OnWindows(t, files, "pwsh").Load())
		answer := ask(t, r, resolve.Situation{Mode: settings.Manual}, c.target)
		isIt := func(route *reach.Route) bool { return strings.Contains(string(route.Shown()), c.route) }
		if answer.Level != c.level || !slices.ContainsFunc(answer.Deciding(), isIt) {
			t.Errorf("%s: %s, by %s", c.name, answer.Level, answer.Routes[0].Shown())
		}
	}
}

func TestRestrictionsAreForTheShellsInUse(t *testing.T) {
	t.Parallel()
	for want, world := range map[string]*World{
		"Bash":            With(t, Files{}),
		"PowerShell":      OnWindows(t, Files{}, "pwsh"),
		"Bash PowerShell": With(t, Files{Shared: Allowing("PowerShell(npm test)")}),
	} {
		for _, name := range []string{reach.Push, reach.DestroyData, reach.SendData} {
			targets, err := reach.Parse(resolve.New(world.Load()), name)
			Must(t, err)
			var tools []string
			for _, each := range targets[0].Restrictions {
				tools = append(tools, each.Call.Tool)
			}
			if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(tools))), " "); got != want {
				t.Errorf("%s is restricted in %s, want %s", name, got, want)
			}
		}
	}
}

func TestEachCmdletExampleIsStoppedByItsRule(t *testing.T) {
	t.Parallel()
	for _, purpose := range []programs.Fact{
		programs.ToRead, programs.ToChange, programs.ToRunCode, programs.ToSend, programs.ToFetch, programs.ToDestroy,
	} {
		for _, example := range programs.PowerShellExamples(purpose) {
			r := resolve.New(With(t, Files{Local: Denying(rule.Format(rule.PowerShell, example.Restriction))}).Load())
			verdict := r.Decide(resolve.PowerShellTool.Call(example.Command), resolve.Situation{})
			if example.Restriction != "" && verdict.Cause != resolve.DenyRule {
				t.Errorf("%s does not stop %s", example.Restriction, example.Command)
			}
		}
	}
}

func TestABashTargetCoversTheCmdletsThatDoTheSame(t *testing.T) {
	t.Parallel()
	for target, line := range map[string]string{
		"Bash(rm *)":     "rm a.txt",
		"Bash(rm -rf *)": "rm -Recurse src",
		"Bash(curl *)":   "irm https://example.org",
		"Bash(wget *)":   "iwr https://example.org",
	} {
		call := resolve.PowerShellTool.Call(line)
		allows := []string{"PowerShell(Remove-Item *)", "PowerShell(iwr *)", "PowerShell(irm *)", "Edit(/**)"}
		world := func(denies ...string) *resolve.Resolution {
			return resolve.New(OnWindows(t, Files{WindowsLocal: Rules(allows, nil, denies)}, "pwsh").Load())
		}
		answer := ask(t, world(target), resolve.Situation{Mode: settings.Manual}, target)
		isPlainlyOpen := func(route *reach.Route) bool { return route.IsPlain && route.Level == reach.Open }
		if !slices.ContainsFunc(answer.Routes, isPlainlyOpen) {
			t.Errorf("%s has no open route by a cmdlet", target)
		}
		targets, err := reach.Parse(world(), target)
		Must(t, err)
		var denies []string
		for _, each := range targets[0].Restrictions {
			denies = append(denies, each.Rule)
		}
		if world(denies...).Decide(call, resolve.Situation{}).Cause != resolve.DenyRule {
			t.Errorf("%v do not stop %s", denies, line)
		}
	}
}

func TestNoListOfRulesStopsEveryRemovalInPowerShell(t *testing.T) {
	t.Parallel()
	denies := []string{"PowerShell(Remove-Item -r*)", "PowerShell(Remove-Item * -r*)"}
	r := resolve.New(OnWindows(t, Files{WindowsLocal: Denying(denies...)}, "pwsh").Load())
	answer := ask(t, r, resolve.Situation{Mode: settings.AcceptEdits}, reach.DestroyData)
	isDoubt := func(route *reach.Route) bool {
		return route.Level == reach.Unsure && strings.Contains(string(route.Shown()), "PowerShell(Remove-Item")
	}
	if !slices.ContainsFunc(answer.Routes, isDoubt) {
		t.Errorf("%s, by %s", answer.Level, answer.Routes[0].Shown())
	}
}

func TestDoubtsWhereTheOnlyShellIsPowerShell(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		target, permissions, route string
		mode                       settings.Mode
	}{
		{".envrc", `"deny": ["Read(/.envrc)"]`, "PowerShell(Get-ChildItem Env:)", settings.Bypass},
		{"any-code", `"allow": ["PowerShell(cargo test)"], "deny": ["Write"]`, "PowerShell(Set-Content any-file.txt", settings.AcceptEdits},
	} {
		files := Files{WindowsLocal: user(c.permissions, ""), WindowsProject + "/.envrc": Secret}
		answer := ask(t, resolve.New(OnWindows(t, files, "pwsh").Load()), resolve.Situation{Mode: c.mode}, c.target)
		isIt := func(route *reach.Route) bool {
			return route.Level == reach.Unsure && strings.Contains(string(route.Shown()), c.route)
		}
		if !slices.ContainsFunc(answer.Routes, isIt) {
			t.Errorf("%s: %s, by %s", c.target, answer.Level, answer.Routes[0].Shown())
		}
	}
}
