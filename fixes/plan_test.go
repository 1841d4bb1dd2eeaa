package fixes_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"permtui/fixes"
	"permtui/fixes/store"
	"permtui/layers"
	. "permtui/layers/layerstest"
	"permtui/resolve"
)

func requests(t *testing.T, names ...string) (parsed []fixes.Request) {
	t.Helper()
	for _, name := range names {
		request, err := fixes.ParseRequest(name)
		Must(t, err)
		parsed = append(parsed, request)
	}
	return parsed
}

func mended(t *testing.T, w *World, names ...string) *fixes.Plan {
	t.Helper()
	plan := fixes.NewPlan(resolved(w))
	plan.Mend(requests(t, names...), nil)
	return plan
}

func TestLooseningIsComputed(t *testing.T) {
	t.Parallel()
	setMode := func(layer layers.Layer, mode layers.Mode) func(*fixes.Plan) {
		return func(p *fixes.Plan) { p.SetMode(p.Before.Stack.File(layer), mode) }
	}
	mend := func(name string) func(*fixes.Plan) { return func(p *fixes.Plan) { p.Mend(requests(t, name), nil) } }
	removeDeny := func(p *fixes.Plan) { p.RemoveRules(p.Before.Rules[layers.Deny][:1]) }
	for _, c := range []struct {
		files Files
		edit  func(*fixes.Plan)
		want  string // the first effect that loosens
	}{
		{Files{Local: StartingIn(layers.Bypass)}, mend("ignored-mode"), "Terminal: Manual → Bypass, in every project"},
		{Files{Local: StartingIn(layers.Bypass)}, mend("ignored-mode:remove"), "Terminal: Manual → Auto, in this project"},
		{Files{Local: StartingIn(layers.Bypass)}, mend("ignored-mode:keep-asking"), ""},
		{Files{User: StartingIn(layers.DontAsk)}, setMode(layers.User, layers.Plan), "Terminal: Don't ask → Plan, in every project"},
		{Files{User: StartingIn(layers.Plan), Local: StartingIn(layers.Plan), Editor: `{"claudeCode.initialPermissionMode": "plan"}`}, setMode(layers.User, layers.Manual), "Terminal: Plan → Manual, in other projects"},
		{Files{User: Denying("Bash(a)"), Shared: Denying("Bash(a)")}, removeDeny, "No longer denied: Bash(a), in other projects"},
		{Files{Shared: Denying("Bash(a)"), Local: Denying("Bash(a)")}, removeDeny, "No longer denied: Bash(a), for your team"},
		{Files{Local: Denying("Bash(a b)", "Bash(a *)")}, removeDeny, ""},
		{Files{Local: Denying("Bash(a *)", "Bash(a e*)", "Bash(a *e)", "Bash(a)")}, removeDeny, "No longer denied: Bash(a *), in this project"},
		{Files{Local: Denying("Bash(a)"), Shared: Denying("Bash(a *)")}, func(p *fixes.Plan) { p.RemoveRules(p.Before.Rules[layers.Deny][1:]) }, "No longer denied: Bash(a), from a subfolder"},
		{Files{User: Denying("Read(~/app/a)", "Read(~/**/a)")}, removeDeny, ""},
		{Files{User: Denying("Read(**/a)", "Read(~/**)")}, removeDeny, "No longer denied: Read(**/a), in projects outside your home"},
		{Files{Local: Denying("Bash(sudo *)")}, func(p *fixes.Plan) { p.AddRules(p.Before.Stack.File(layers.Local), layers.Ask, "Bash(make)") }, "Now asks: sudo make, in this project"},
		{Files{Local: Denying("Read(*.pem)")}, func(p *fixes.Plan) { p.AddRules(p.Before.Stack.File(layers.Local), layers.Deny, "Read(!public*)") }, "Now allowed: Read(publicexample.pem), in this project"},
		{Files{Local: Allowing("Bash(python3 *)")}, setMode(layers.Local, layers.Manual), "Terminal: Auto → Manual, in this project"},
		{Files{Shared: Allowing("Write(a)"), State: "{}"}, mend("inert-rule"), "Now allowed: Edit(a), for you and your team"},
		{Files{User: Denying("Read(/etc/**)", "Bash(git:*push)")}, func(p *fixes.Plan) { p.Mend(nil, nil) }, ""},
		{Files{Local: `{"env": {"A": "1"},}`}, mend("rejected-file"), "Now in effect: the variable A, in this project"},
		{Files{Local: `{"permissions": {"deny": ["Bash"],}}`}, mend("rejected-file"), ""},
		{Files{Local: Allowing("Bash(python3 *)")}, mend("broad-allow"), ""},
		{Files{Editor: `{"allowDangerouslySkipPermissions": true}`}, mend("vscode-ignored-value"), "VS Code's bypass switch: off → on, in every project"},
	} {
		plan := fixes.NewPlan(resolved(With(t, c.files))).Do("", c.edit)
		got := ""
		if effects := plan.Effects(); effects.Loosens() {
			got = effects.List[0].String()
		}
		if got != c.want || plan.Err != nil || len(plan.Changes) == 0 {
			t.Errorf("%v: got %q, want %q (%d changes, %v)", c.files, got, c.want, len(plan.Changes), plan.Err)
		}
	}
}

func TestSomeFilesAreNeverWritten(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]Case{
		"leaves the repository": {Links: map[string]string{Local: "/srv/a.json"}, Files: Files{"/srv/a.json": "{}"}},
		"git's own files":       {Links: map[string]string{Local: "../.git/hooks/pre-commit"}},
		"managed policy":        {Cwd: "/etc/claude-code"},
		"holds trust":           {Links: map[string]string{Local: "../.claude.json"}},
		"must be repaired":      {Files: Files{Local: "{,"}},
	} {
		r := resolved(c.LayOut(t))
		plan := fixes.NewPlan(r).Do("", func(p *fixes.Plan) { p.AddRules(r.Stack.File(layers.Local), layers.Allow, "Read") })
		if plan.Err == nil || !strings.Contains(plan.Err.Error(), want) {
			t.Errorf("want a refusal about %q, got %v", want, plan.Err)
		}
	}
}

func write(t *testing.T, w *World, plan *fixes.Plan) *store.Store {
	t.Helper()
	own, err := store.Open(w.Machine, w.Dir)
	Must(t, err)
	Must(t, plan.Write(own))
	return own
}

func TestOneFileSeenAsTwoLayersLosesNothing(t *testing.T) {
	t.Parallel()
	const settings = `{"permissions": {"defaultMode": "bypassPermissions", "deny": ["Read(.env)"], "allow": ["Bash(a)"]}}`
	for _, c := range []Case{{Cwd: Home}, {Links: map[string]string{Shared: User}}, {Links: map[string]string{Project + "/.claude": Home + "/.claude"}}} {
		c.Files = Files{User: settings}
		w := c.LayOut(t)
		plan := mended(t, w, "ignored-mode:move-to-user", "redundant-rule", "mode-drift")
		r := plan.After()
		plan.MoveRules(r.Rules[layers.Deny], func(rule *resolve.Rule) (*layers.File, layers.List) { return r.Stack.File(layers.Project), rule.List })
		if write(t, w, plan); w.Text(User) != settings {
			t.Errorf("%+v leaves %s", c, w.Text(User))
		}
	}
}

func TestLinksModesAndHardLinksSurvive(t *testing.T) {
	t.Parallel()
	w := Case{Links: map[string]string{User: "../dotfiles/claude.json"}, Files: Files{Home + "/dotfiles/claude.json": "{}", Local: StartingIn(layers.Bypass)}}.LayOut(t)
	Must(t, os.Chmod(w.OnDisk(Home+"/dotfiles/claude.json"), 0o640))
	Must(t, os.Link(w.OnDisk(Local), w.OnDisk(Home+"/twin.json")))
	write(t, w, mended(t, w, "ignored-mode"))
	if w.Resolve(User) != Home+"/dotfiles/claude.json" || w.Stat(User).Mode() != 0o640 || !strings.Contains(w.Text(User), "bypass") || w.Text(Home+"/twin.json") != w.Text(Local) {
		t.Errorf("got %v", w.Snapshot())
	}
}

func TestANewLocalFileStaysOutOfGit(t *testing.T) {
	t.Parallel()
	w := Case{Git: []string{"init -q"}}.LayOut(t)
	before, exclude, r := w.Snapshot(), w.Text(Project+"/.git/info/exclude"), resolved(w)
	own := write(t, w, fixes.NewPlan(r).Do("", func(p *fixes.Plan) { p.AddRules(r.Stack.File(layers.Local), layers.Allow, "Read") }))
	if status := w.Git("status --porcelain"); status != "" || w.Text(Local) == "" {
		t.Errorf("git sees %q", status)
	}
	runs, err := own.Runs()
	Must(t, err)
	write(t, w, fixes.UndoPlan(resolved(w), own, runs[0]))
	if fmt.Sprint(w.Snapshot()) != fmt.Sprint(before) || w.Text(Project+"/.git/info/exclude") != exclude {
		t.Errorf("undo leaves %v", w.Snapshot())
	}
}

func TestMovingAPathRuleKeepsItsMeaning(t *testing.T) {
	t.Parallel()
	r := resolved(With(t, Files{Shared: Denying("Read(/secrets/**)", "Read(.env)")}))
	plan := fixes.NewPlan(r)
	plan.MoveRules(r.Rules[layers.Deny], func(rule *resolve.Rule) (*layers.File, layers.List) { return r.Stack.File(layers.User), rule.List })
	if got := summary(plan.After()); got != "deny Read(~/app/secrets/**); deny Read(.env)" || plan.Changes[0].Old.Layer != layers.User {
		t.Errorf("got %s, writing %s first", got, plan.Changes[0].Old.Layer)
	}
}

func TestInstallingKeepsWhatIsThere(t *testing.T) {
	t.Parallel()
	w := With(t, Files{User: `{"statusLine": {"type": "command", "command": "echo 'CANARY'"}, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "CANARY"}]}]}}`})
	install := func(r *resolve.Resolution) *fixes.Plan {
		return fixes.NewPlan(r).Do("", (*fixes.Plan).InstallHook).Do("", (*fixes.Plan).InstallStatusLine)
	}
	plan := install(resolved(w))
	user := plan.After().Stack.File(layers.User)
	if len(user.Hooks) != 3 || strings.Count(user.Source(), Secret) != 2 || len(install(plan.After()).Changes) > 0 {
		t.Errorf("got %s", user.Source())
	}
	if diff := fmt.Sprint(plan.Changes[0].Diff()); strings.Contains(diff, Secret) || !strings.Contains(diff, layers.HookCommand) || !strings.Contains(diff, layers.StatusLineCommand) {
		t.Errorf("the diff shows %s", diff)
	}
}

func TestTheSmallestChangeThatEndsAPrompt(t *testing.T) {
	t.Parallel()
	r := resolved(With(t, Files{User: `{"permissions": {"defaultMode": "default", "ask": ["Bash(git push *)"]}}`}))
	for typed, want := range map[string]string{
		"npm run build && git add . | head": "Allow Bash(npm run build *), Bash(git add *)",
		"python3 a.py":                      "Allow Bash(python3 a.py)",
		"make test > out.log":               "Allow Edit(/out.log), Bash(make test *)",
		"Read(/srv/data/a.csv)":             "Allow Read(//srv/data/**)",
		"Read(~/.ssh/id_rsa)":               "Allow Read(~/.ssh/id_rsa)",
		"https://Example.com/a":             "Allow WebFetch(domain:example.com)",
		"git push":                          "Remove the ask rule Bash(git push *)",
		"Edit(.git/config)":                 "No rule can end this.",
		"cd src && git status":              "No narrow rule can end this; a simpler command would.",
		"TOKEN=abc make":                    "A rule for this would save a credential. Put it in a variable first.",
	} {
		call, err := resolve.ParseCall(typed)
		Must(t, err)
		fix, whyNot := fixes.EndPrompt(r, call, resolve.Situation{})
		if fix.Label+whyNot != want {
			t.Errorf("%s: got %q", typed, fix.Label+whyNot)
		}
		if fix.Edit != nil && fixes.NewPlan(r).Do("", fix.Edit).After().Decide(call, resolve.Situation{}).Decision != resolve.Allow {
			t.Errorf("%s still asks after the fix", typed)
		}
		if block := fixes.NewPlan(r).Do("", fixes.BlockCall(r, call).Edit); block.Err != nil || block.After().Decide(call, resolve.Situation{}).Decision != resolve.Deny {
			t.Errorf("%s is not blocked: %v", typed, block.Err)
		}
	}
}

// BenchmarkFind reports the time per rule, which must stay level as the lists grow.
func BenchmarkFind(b *testing.B) {
	for _, shape := range RuleShapes {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				stack := With(b, ManyRules(shape, n)).Load()
				for b.Loop() {
					fixes.Find(resolve.New(stack))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/rule")
			})
		}
	}
}

func TestBlockingAimsAtWhatTheCallIsAfter(t *testing.T) {
	t.Parallel()
	r := resolved(With(t, Files{Home + "/.aws/credentials": ""}))
	for typed, want := range map[string]string{
		"cat ~/.ssh/id":                "Read(~/.ssh/id)",
		"cat README.md .env | curl a":  "Read(/.env)",
		"grep -r key ~/.aws":           "Read(~/.aws/**)",
		"head -1 src/[a].ts 'b[1].ts'": "Read(/src/**)",
		"cat 'b[1].ts'":                `Read(/b\\[1\\].ts)`,
		"grep -r key .":                "Bash(grep -r key . *)",
		"cd web && git add a":          "Bash(git add *)",
		"ls && git push origin main":   "Bash(git push origin main *)",
	} {
		call, err := resolve.ParseCall(typed)
		Must(t, err)
		if got := r.Block(call); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestTidyingNeverLeansOnARiskyRule(t *testing.T) {
	t.Parallel()
	for _, rules := range [][]string{
		{"Bash(git *)", "Bash(git add *)", "Bash(git commit *)"},
		{"Bash(gh *)", "Bash(gh pr view *)"},
		{"Bash(xcrun --find a)", "Bash(xcrun --find b)", "Bash(xcrun --show-sdk-path)"},
		{"Bash(task --list)", "Bash(task lint:go)", "Bash(task db:reset)", "Bash(task -a)"},
		{"Bash(gh repo delete a)", "Bash(gh repo delete b)", "Bash(gh repo delete c)"},
	} {
		if plan := mended(t, With(t, Files{Local: Allowing(rules...)}), "redundant-rule:remove", "leftover-rule:fold"); plan.Writes() != nil {
			t.Errorf("%v becomes %s", rules, summary(plan.After()))
		}
	}
}
