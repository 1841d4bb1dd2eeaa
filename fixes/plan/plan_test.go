package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/layers"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
)

func TestLooseningIsComputed(t *testing.T) {
	t.Parallel()
	setMode := func(layer layers.Layer, mode settings.Mode) func(*plan.Plan) {
		return func(p *plan.Plan) { p.SetMode(p.Before.Stack.File(layer), mode) }
	}
	fix := func(name string) func(*plan.Plan) { return func(p *plan.Plan) { TakeFixes(t, p, name) } }
	removeDeny := func(p *plan.Plan) { p.RemoveRules(p.Before.Rules[settings.Deny][:1]) }
	for _, c := range []struct {
		files Files
		edit  func(*plan.Plan)
		want  string // the first effect that loosens
	}{
		{Files{Local: StartingIn(settings.Bypass)}, fix("ignored-mode"), "In every project, Claude Code will start in Bypass mode instead of Manual in the terminal and in headless runs"},
		{Files{Local: StartingIn(settings.Bypass)}, fix("ignored-mode:remove"), "Claude Code will start in Auto mode instead of Manual in the terminal"},
		{Files{Local: StartingIn(settings.Bypass)}, fix("ignored-mode:keep-asking"), ""},
		{Files{User: StartingIn(settings.DontAsk)}, setMode(layers.User, settings.Plan),
			"In every project, Claude Code will start in Plan mode instead of Don't ask in the terminal, in VS Code and in headless runs"},
		{Files{User: StartingIn(settings.Plan), Local: StartingIn(settings.Plan),
			Editor: `{"claudeCode.initialPermissionMode": "plan"}`}, setMode(layers.User, settings.Manual),
			"In other projects, Claude Code will start in Manual mode instead of Plan in the terminal and in headless runs"},
		{Files{User: Denying("Bash(a)"), Shared: Denying("Bash(a)")}, removeDeny,
			"In other projects, Bash(a) will no longer be denied"},
		{Files{Shared: Denying("Bash(a)"), Local: Denying("Bash(a)")}, removeDeny,
			"For your team, Bash(a) will no longer be denied"},
		{Files{Local: Denying("Bash(a b)", "Bash(a *)")}, removeDeny, ""},
		{Files{Local: Denying("Bash(a *)", "Bash(a e*)", "Bash(a *e)", "Bash(a)")}, removeDeny,
			"Bash(a *) will no longer be denied"},
		{Files{Local: Denying("Bash(a)"), Shared: Denying("Bash(a *)")},
			func(p *plan.Plan) { p.RemoveRules(p.Before.Rules[settings.Deny][1:]) },
			"If you start in a subfolder, Bash(a) will no longer be denied"},
		{Files{Local: Denying("Read([ab][cd])", "Read([ab]c)")}, removeDeny,
			"Read([ab][cd]) will no longer be denied"},
		{Files{User: Denying("Read(~/app/a)", "Read(~/**/a)")}, removeDeny, ""},
		{Files{User: Denying("Read(**/a)", "Read(~/**)")}, removeDeny,
			"In projects outside your home, Read(**/a) will no longer be denied"},
		{Files{Local: Denying("Bash(sudo *)")}, func(p *plan.Plan) {
			p.AddRules(p.Before.Stack.File(layers.Local),
				settings.Ask, "Bash(make)")
		}, "`sudo make` will ask first instead of being denied"},
		{Files{Local: Denying("Read(*.pem)")}, func(p *plan.Plan) {
			p.AddRules(p.Before.Stack.File(layers.Local),
				settings.Deny, "Read(!public*)")
		}, "Reading `public.pem` will run without asking"},
		{Files{Local: Allowing("Bash(python3 *)")}, setMode(layers.Local, settings.Manual),
			"Claude Code will start in Manual mode instead of Auto in the terminal"},
		{Files{Shared: Allowing("Write(a)"), State: "{}"}, fix("inert-rule"), "For you and your team, Edit(a) will be allowed"},
		{Files{User: Denying("Read(/etc/**)", "Bash(git:*push)")}, func(p *plan.Plan) { TakeFixes(t, p) }, ""},
		{Files{Local: Allowing("bash(rm -rf ../*)")}, fix("inert-rule"), "Bash(rm -rf ../*) will be allowed"},
		{Files{Local: Allowing("bash(cp * /home/*)")}, fix("inert-rule"),
			"Bash(cp * /home/*) will be allowed"},
		{Files{Local: Allowing("Write(.claude/**)")}, fix("inert-rule"), "Edit(.claude/**) will be allowed"},
		{Files{Local: `{"sandbox": {"excludedCommands": ["a"]},}`}, fix("rejected-file"),
			`sandbox.excludedCommands: "a" will take effect`},
		{Files{User: `{"sandbox": {"network": {"allowedDomains": ["a.com", "b.com"]}},}`}, fix("rejected-file"),
			`In every project, sandboxed commands will be able to reach "a.com" and "b.com"`},
		{Files{Local: `{"env": {"A": "1"},}`}, fix("rejected-file"), "The variable A will take effect"},
		{Files{Local: `{"permissions": {"deny": ["Bash"],}}`}, fix("rejected-file"), ""},
		{Files{Local: Allowing("Bash(python3 *)")}, fix("broad-allow"), ""},
		{Files{Editor: `{"allowDangerouslySkipPermissions": true}`}, fix("vscode-ignored-value"),
			"In every project, VS Code's bypass switch will be turned on"},
	} {
		p := plan.New(Resolved(With(t, c.files))).Do("", c.edit)
		got := ""
		if effects := p.Effects(); effects.Loosens() {
			got = string(effects.List[0].Text)
		}
		if got != c.want || p.Err != nil || len(p.Changes) == 0 {
			t.Errorf("%v: got %q, want %q (%d changes, %v)", c.files, got, c.want, len(p.Changes), p.Err)
		}
	}
}

func TestTheSandboxsAutoAllowIsDescribedOnce(t *testing.T) {
	t.Parallel()
	files := Files{Local: `{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true},}`}
	p := plan.New(Resolved(With(t, files)))
	TakeFixes(t, p, "rejected-file")
	got := fmt.Sprint(p.Effects().List)
	if strings.Contains(got, "autoAllowBashIfSandboxed") ||
		!strings.Contains(got, "Sandboxed commands will run without asking") {
		t.Errorf("got %s", got)
	}
}

func TestSomeFilesAreNeverWritten(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]Case{
		"leaves the repository":   {Links: map[string]string{Local: "/srv/a.json"}, Files: Files{"/srv/a.json": "{}"}},
		"git's own files":         {Links: map[string]string{Local: "../.git/hooks/pre-commit"}},
		"managed settings":        {Cwd: "/etc/claude-code"},
		"which folders you trust": {Links: map[string]string{Local: "../.claude.json"}},
		"must be repaired":        {Files: Files{Local: "{,"}},
	} {
		r := Resolved(c.LayOut(t))
		p := plan.New(r).Do("", func(p *plan.Plan) { p.AddRules(r.Stack.File(layers.Local), settings.Allow, "Read") })
		if p.Err == nil || !strings.Contains(p.Err.Error(), want) {
			t.Errorf("want a refusal about %q, got %v", want, p.Err)
		}
	}
}

func TestMovingAPathRuleKeepsItsMeaning(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{Shared: Denying("Read(/secrets/**)", "Read(.env)")}))
	p := plan.New(r)
	p.MoveRules(r.Rules[settings.Deny],
		func(rule *resolve.Rule) (*layers.File, settings.List) { return r.Stack.File(layers.User), rule.List })
	if got := Summary(p.After()); got != "deny Read(~/app/secrets/**); deny Read(.env)" ||
		p.Changes[0].Old.Layer != layers.User {
		t.Errorf("got %s, writing %s first", got, p.Changes[0].Old.Layer)
	}
}

func TestInstallingKeepsWhatIsThere(t *testing.T) {
	t.Parallel()
	w := With(t, Files{
		User: `{"statusLine": {"type": "command", "command": "echo 'CANARY'"}, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "CANARY"}]}]}}`,
	})
	install := func(r *resolve.Resolution) *plan.Plan {
		return plan.New(r).Do("", (*plan.Plan).InstallHook).Do("", (*plan.Plan).InstallStatusLine)
	}
	p := install(Resolved(w))
	user := p.After().Stack.File(layers.User)
	if len(user.Hooks) != 3 || strings.Count(user.Source(), Secret) != 2 || len(install(p.After()).Changes) > 0 {
		t.Errorf("got %s", user.Source())
	}
	if diff := fmt.Sprint(p.Changes[0].Diff()); strings.Contains(diff, Secret) ||
		!strings.Contains(diff, settings.HookCommand) ||
		!strings.Contains(diff, settings.StatusLineCommand) {
		t.Errorf("the diff shows %s", diff)
	}
}

func TestLeavingAutoMayLoosenAProjectThatWasNotRead(t *testing.T) {
	t.Parallel()
	for dir, want := range map[string]bool{Home: true, Project + "/web": true, Project: false} {
		p := plan.New(Resolved(Case{Cwd: dir, Files: Files{Project + "/web/a": ""}}.LayOut(t)))
		p.SetMode(p.File(layers.User), settings.Manual)
		if effects := p.Effects(); effects.Loosens() != want {
			t.Errorf("from %s: %v", dir, effects.List)
		}
	}
}

func TestAStepThatMissesItsPurposeIsRefused(t *testing.T) {
	t.Parallel()
	const rejected = `{"model": 5, "permissions": {"allow": ["Bash(a)"]}}`
	startInBypass := func(p *plan.Plan) { p.StartTerminalIn(settings.Bypass) }
	uselessFix := func(p *plan.Plan) {
		edit := func(p *plan.Plan) { p.AddRules(p.File(layers.Local), settings.Deny, "Bash(b)") }
		fixes.Take(p, Findings(p.Before)[0], fixes.Fix{Edit: edit})
	}
	for _, c := range []struct {
		files Files
		edit  func(*plan.Plan)
		want  string
	}{
		{Files{User: rejected}, startInBypass, "ignores all of ~/.claude/settings.json"},
		{Files{User: rejected}, (*plan.Plan).InstallHook, "ignores all of ~/.claude/settings.json"},
		{Files{Policy: StartingIn(settings.Plan)}, startInBypass, "would start in Plan and not in Bypass, because of /etc"},
		{Files{Shared: `{"disableAllHooks": true}`}, (*plan.Plan).InstallHook, ".claude/settings.json turns your own hooks off"},
		{Files{Shared: Denying("Write(a)")}, uselessFix, "would not solve the problem in .claude/settings.json"},
		{Files{User: rejected}, func(p *plan.Plan) { p.RemoveRules(p.Before.Rules[settings.Allow]) }, "<nil>"},
	} {
		p := plan.New(Resolved(With(t, c.files))).Do("", c.edit)
		if got := fmt.Sprint(p.Err); !strings.Contains(got, c.want) {
			t.Errorf("want %q, got %s", c.want, got)
		}
	}
}
