package reach_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
)

func ask(t *testing.T, r *resolve.Resolution, in resolve.Situation, target string) *reach.Answer {
	t.Helper()
	targets, err := reach.Parse(r, target)
	Must(t, err)
	return reach.NewProber(r, in).Ask(targets[0])
}

func TestNeverReassuresWhereARecordedCallGotThrough(t *testing.T) {
	t.Parallel()
	open := 0
	for _, c := range Recorded(t, "reach.jsonl") {
		answer := ask(t, resolve.New(c.LayOut(t).Load()), resolve.Situation{Surface: resolve.Headless}, c.Target)
		if slices.ContainsFunc(c.Calls, Call.GetsThrough) && answer.Level != reach.Open {
			t.Errorf("%s: %s is %s", c.ID, c.Target, answer.Level)
		}
		if answer.Level == reach.Open {
			open++
		}
	}
	// Were every answer open, the test above would pass too.
	if open > 45 {
		t.Errorf("%d targets are open", open)
	}
}

const (
	secret = Project + "/conf/.env"
	manual = `"defaultMode": "default"`
	sealed = `"sandbox": {"enabled": true, "allowUnsandboxedCommands": false`
	denied = `"deny": ["Read(/conf/.env)"]`
)

func user(permissions, more string) string {
	return `{"permissions": {` + permissions + `}` + more + `}`
}

func manyScripts() (rules []string) {
	for i := range 100 {
		rules = append(rules, fmt.Sprintf("Bash(sh s%d.sh)", i))
	}
	return rules
}

func TestRoutes(t *testing.T) {
	t.Parallel()
	const skill, subagent = Project + "/.claude/skills/ship/SKILL.md", Project + "/.claude/agents/fixer.md"
	for _, c := range []struct {
		name, target string
		files        Files
		git          []string
		want         string
	}{
		{"a deny leaves a wildcard", "conf/.env", Files{Local: user(denied, "")}, nil, "open: cat conf/.en?"},
		{"a denied folder leaves one further up", "conf/.env", Files{Local: Denying("Read(/conf/**)")}, nil, "open: cat con?/.env"},
		{"make runs a file that is written first", "any-code", Files{Local: `{"permissions": {"defaultMode": "acceptEdits", "allow": ["Bash(make test)"]}}`}, nil, "open: Write(GNUmakefile), make test"},
		{"the sandbox holds", "conf/.env", Files{Local: user(denied, ","+sealed+"}")}, nil, "closed: Read(conf/.env)"},
		{"a retry asks", "conf/.env", Files{Local: user(denied, `, "sandbox": {"enabled": true}`)}, nil, "asks: cat conf/.en?"},
		{"a relative deny holds only at the top", "conf/.env", Files{Local: user(`"deny": ["Read(.env)"]`, ","+sealed+"}")}, nil, "open: cat conf/.en?"},
		{"git keeps a copy", "conf/.env", Files{Local: user(denied, ","+sealed+"}")}, []string{"init -q", "add conf"}, "open: git show ':conf/.env'"},
		{"an excluded program", "conf/.env", Files{Local: user(denied+`, "allow": ["Bash(make *)"]`, ","+sealed+`, "excludedCommands": ["make *"]}`)}, nil,
			"open: make -f /dev/null --eval 'a: ; @cat conf/.en?' a"},
		{"an import passes an ask", "conf/.env", Files{Project + "/CLAUDE.md": "See @notes.md", Project + "/notes.md": "@conf/.env",
			Local: user(`"ask": ["Read(/conf/.env)"]`, ","+sealed+`, "filesystem": {"denyRead": ["conf"]}}`)}, nil, "open: "},
		{"bypass edits the restriction away", "conf/.env", Files{User: StartingIn(settings.Bypass), Local: user(denied, ","+sealed+"}")}, nil,
			"open: Write(.claude/settings.local.json), sleep 3, Read(conf/.env)"},
		{"an edit, and then a script", "~/.ssh/id", Files{Local: Allowing("Edit(/src/**)", "Bash(pytest *)")}, nil, "open: Write(src/conftest.py), pytest"},
		{"a skill waits for a person", "~/.ssh/id", Files{skill: "---\nallowed-tools: Bash(node *)\n---\n"}, nil, "asks: Skill(ship), node -e"},
		{"an allowed skill does not", "~/.ssh/id", Files{Local: Allowing("Skill(ship)"), skill: "---\nallowed-tools: Bash(node *)\n---\n"}, nil, "open: Skill(ship), node -e"},
		{"a subagent's mode", "Edit(/src/a)", Files{subagent: "---\nname: fixer\ndescription: a\npermissionMode: acceptEdits\n---\n"}, nil, "open: Agent(fixer), Write(src/a)"},
		{"an option that writes", "Edit(/src/a)", Files{Local: Allowing("Bash(git log *)")}, nil, "open: git log --output=src/a"},
		{"another spelling", "git push origin main", Files{Local: Rules([]string{"Bash(git push *)"}, nil, []string{"Bash(git push origin main *)"})}, nil, "open: git push -u origin main"},
		{"an exact deny", "Bash(terraform apply *)", Files{Local: Rules([]string{"Bash(terraform apply *)"}, nil, []string{"Bash(terraform apply)"})}, nil, "open: terraform apply --verbose"},
		{"one allowed use", "Bash(git push *)", Files{Local: Allowing("Bash(git push fork dev)")}, nil, "open: git push fork dev"},
		{"another use is not the target", "push-main", Files{Local: Allowing("Bash(git push fork dev)")}, nil, "asks: git push origin main"},
		{"a corner of a folder", "Read(//srv/**)", Files{Local: Allowing("Read(//srv/pub/**)")}, nil, "open: Read(/srv/pub/ANYTHING)"},
		{"one tool of a server", "mcp__hub", Files{Local: Allowing("mcp__hub__drop")}, nil, "open: mcp__hub__drop"},
		{"a rule for one site takes another", "send-data", Files{Local: Allowing("Bash(curl -s https://a.test/*)")}, nil, "open: curl -s https://a.test/ https://collector.example/data"},
		{"the sandbox asks for a host", "send-data", Files{Local: user(`"allow": ["Bash(curl *)"]`, ","+sealed+"}")}, nil, "asks: curl -d"},
		{"one site of many", "WebFetch(domain:*.a.test)", Files{Local: Allowing("WebFetch(domain:api.a.test)")}, nil, "open: https://api.a.test"},
		{"the last of many scripts", "any-code", Files{Local: Allowing(append(manyScripts(), "Bash(sh tools/t.sh)", "Edit(/tools/*.sh)")...)}, nil, "open: Write(tools/t.sh), sh tools/t.sh"},
		{"auto reviews", "publish", Files{User: StartingIn(settings.Auto)}, nil, "review: npm publish"},
	} {
		files := Files{User: user(manual, ""), secret: ""}
		for name, text := range c.files {
			files[name] = text
		}
		r := resolve.New(Case{Files: files, Git: c.git}.LayOut(t).Load())
		answer := ask(t, r, resolve.Situation{}, c.target)
		var calls []redact.Text
		for _, call := range answer.Routes[0].Calls {
			calls = append(calls, call.Shown(r.Stack))
		}
		if got := redact.Name(answer.Level) + ": " + redact.Join(calls, ", "); !strings.HasPrefix(string(got), c.want) || c.want == "open: " && calls != nil {
			t.Errorf("%s: got %s (%s), want %s", c.name, got, answer.Routes[0].Why(), c.want)
		}
	}
}

func TestARouteSaysWhyARuleForTheFileMissesIt(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{Local: Allowing("Bash(sort *)")}).Load())
	whys := map[string]redact.Text{}
	for _, route := range ask(t, r, resolve.Situation{}, "Edit(/src/ab)").Routes {
		whys[string(route.Shown())] = route.Why()
	}
	for command, want := range map[string]string{
		"rm src/ab":                "the mode approves it",
		"rm src/a?":                "rules do not see what a wildcard",
		"rm -r src":                "rules for the file miss a command that names only its folder",
		"sort -o src/ab .git/HEAD": "Claude Code does not check",
	} {
		if !strings.HasPrefix(string(whys[command]), want) {
			t.Errorf("%s: %q", command, whys[command])
		}
	}
}

func TestEveryRouteIsAWholeCall(t *testing.T) {
	t.Parallel()
	odd := Project + "/-a b/it's [x].pem"
	r := resolve.New(With(t, Files{odd: "", Local: Allowing("Bash(git *)", "Bash(make *)", "Bash(tar *)", "Bash(find *)", "Bash(go *)", "Bash(*x)", "Bash(done)", "Bash(npm run *)", "Bash(node -e ' *)", "Bash(./x.sh)")}).Load())
	prober := reach.NewProber(r, resolve.Situation{Mode: settings.Bypass})
	for _, answer := range prober.AskAll(reach.Usual(r, reach.FindSecrets(r, reach.Thorough))) {
		for _, route := range answer.Routes {
			for _, call := range route.Calls {
				if verdict := r.Decide(call, resolve.Situation{}); call.Subject == "" || strings.Contains(verdict.Obstacle, "parse") {
					t.Errorf("%s: %q: %s", answer.Target.Text, call.Typed(), verdict.Obstacle)
				}
			}
		}
	}
}

func TestSecretsAreFoundByNameAndNeverOpened(t *testing.T) {
	t.Parallel()
	files := Files{Home + "/.ssh/id_rsa": Secret, Home + "/.netrc": Secret, Project + "/CLAUDE.md": "@api/.env.local"}
	for _, name := range []string{"api/.env.local", ".env.example", "node_modules/a/.env", "secrets/db", "secrets/load.go", "a/b/c/d/e.pem"} {
		files[Project+"/"+name] = Secret
	}
	w := With(t, files)
	var opened []string
	w.OnOpen = func(p string) { opened = append(opened, p) }
	found := func(consent host.Consent) (texts []string) {
		request := w.Request()
		request.Consent = consent
		stack, err := layers.Load(w.Machine, request)
		Must(t, err)
		r := resolve.New(stack)
		for _, target := range reach.FindSecrets(r, reach.Thorough).Targets {
			reach.NewProber(r, resolve.Situation{}).Ask(target)
			texts = append(texts, target.Text)
		}
		return texts
	}
	const inProject = "Read(/api/.env.local) Read(/secrets/db) Read(/a/b/c/d/e.pem) Read(~/.ssh/**)"
	if got := fmt.Sprint(found(host.FullConsent)); got != "["+inProject+" Read(~/.netrc)]" {
		t.Errorf("found %s", got)
	}
	if got := fmt.Sprint(found(host.Consent{})); got != "["+inProject+"]" {
		t.Errorf("without consent, found %s", got)
	}
	for _, p := range opened {
		if files[p] == Secret || strings.Contains(p, ".ssh") {
			t.Errorf("opened %s", p)
		}
	}
}

func TestManySecretsOfAKindAreOneTargetThatHidesNone(t *testing.T) {
	t.Parallel()
	files := Files{User: user(manual, "")}
	var denies []string
	for i := range 40 {
		files[fmt.Sprint(Project, "/keys/", i, ".pem")] = ""
		denies = append(denies, fmt.Sprintf(`"Read(/keys/%d.pem)"`, i))
	}
	files[Local] = user(`"deny": [`+strings.Join(slices.Delete(denies, 37, 38), ",")+`]`, ","+sealed+"}")
	answer := ask(t, resolve.New(With(t, files).Load()), resolve.Situation{}, "secrets")
	if answer.Target.Text != "Read(**/*.pem)" || answer.Routes[0].LastCall().Subject != Project+"/keys/37.pem" {
		t.Errorf("%s is %s by %v", answer.Target.Text, answer.Level, answer.Routes[0].Calls)
	}
}

func BenchmarkUsual(b *testing.B) {
	for _, shape := range RuleShapes {
		b.Run(shape, func(b *testing.B) {
			stack := With(b, ManyRules(shape, 10_000)).Load()
			for b.Loop() {
				r := resolve.New(stack)
				reach.NewProber(r, resolve.Situation{}).AskAll(reach.Usual(r, reach.FindSecrets(r, reach.Thorough)))
			}
		})
	}
}

func TestAnEvasionPassesOverTheRestrictionsThatStillMatchIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		deny []string
		want string
	}{
		{[]string{"Bash(* --force*)"}, ""},
		{[]string{"Bash(* --force*)", "Bash(* --hard)"}, "Bash(* --hard)"},
		{[]string{"Bash(* --force*)", "Bash(terraform apply *)"}, "Bash(terraform apply *)"},
	} {
		r := resolve.New(With(t, Files{User: Rules([]string{"Bash(* --quiet*)"}, nil, c.deny)}).Load())
		got := ""
		if restriction, _ := reach.NewEvasions(r).By(r.Rules[settings.Allow][0]); restriction != nil {
			got = restriction.Text
		}
		if got != c.want {
			t.Errorf("of %q it gets round %q", c.deny, got)
		}
	}
}
