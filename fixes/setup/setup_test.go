package setup_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/fixes/setup"
	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
)

var node = Files{
	User:                      StartingIn(settings.Manual),
	Project + "/.env":         Secret,
	Project + "/package.json": `{"scripts": {"test": "vitest", "lint": "eslint .", "deploy": "vercel", "clean": "rm -rf ~"}}`,
}

func with(base, more Files) Files {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

func plannerOf(w *World) *setup.Planner {
	past := session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{})
	return setup.NewPlanner(plan.New(Resolved(w)), past, Home+"/.local/state/permtui")
}

// planned also checks what holds for every setup: it leaves nothing to warn of, and a second run changes nothing.
func planned(t *testing.T, w *World, request setup.Request) *setup.Setup {
	t.Helper()
	result := plannerOf(w).Plan(request)
	Must(t, result.Plan.Err)
	for _, change := range result.Plan.Changes {
		w.Write(change.New.Path, change.New.Source())
	}
	for _, f := range Findings(Resolved(w)) {
		if f.Severity != fixes.Note {
			t.Errorf("%s leaves: %s", request.Name, f.Message)
		}
	}
	if again := plannerOf(w).Plan(request).Plan; again.Writes() != nil {
		t.Errorf("a second run of %s writes %s", request.Name, again.Changes[0].New.Source())
	}
	return result
}

func expectDecisions(t *testing.T, r *resolve.Resolution, want map[string]resolve.Decision) {
	t.Helper()
	for typed, decision := range want {
		command, isRetry := strings.CutPrefix(typed, "outside: ")
		call, _ := resolve.ParseCall(command)
		if isRetry {
			call = call.Retrying()
		}
		if got := r.Decide(call, resolve.Situation{}).Decision; got != decision {
			t.Errorf("%s is %s under %s", typed, got, Summary(r))
		}
	}
}

func TestQuietAsksOnlyForWhatMattersAndFailsSafe(t *testing.T) {
	t.Parallel()
	pile := Allowing("Bash", "Bash(python3 *)", "Bash(curl *)", "Bash(jq *)")
	after := planned(t, With(t, with(node, Files{Local: pile})), setup.Request{Name: setup.Quiet}).Plan.After()
	expectDecisions(t, after, map[string]resolve.Decision{
		"npm test": resolve.Allow, "python3 -c 1": resolve.Allow, "Edit(src/a.js)": resolve.Allow,
		"git push": resolve.Ask, "npm publish": resolve.Ask, "git reset --hard": resolve.Ask, "rm -rf src": resolve.Ask,
		"outside: jq . a": resolve.Ask, "Edit(~/.local/state/permtui/consent.json)": resolve.Ask, ".env": resolve.Deny,
	})
	expectDecisions(t, after.WithoutSandbox(), map[string]resolve.Decision{
		"python3 -c 1": resolve.Ask, "curl https://example.com": resolve.Ask, "jq . a": resolve.Allow,
	})
}

func TestEachKindOfProjectGetsItsCachesAndRegistries(t *testing.T) {
	t.Parallel()
	for manifests, want := range map[string]string{
		"package.json pnpm-lock.yaml": "registry.npmjs.org ~/.local/share/pnpm/store ~/.cache/pnpm",
		"api/pyproject.toml uv.lock":  "pypi.org files.pythonhosted.org ~/.cache/uv",
		"requirements-dev.txt":        "pypi.org files.pythonhosted.org ~/.cache/pip",
		"go.mod":                      "proxy.golang.org sum.golang.org ~/.cache/go-build ~/go/pkg",
		"Cargo.toml":                  "index.crates.io static.crates.io ~/.cargo/registry ~/.cargo/git",
		"pom.xml":                     "~/.m2/repository /tmp",
	} {
		files := Files{}
		for name := range strings.FieldsSeq(manifests) {
			files[Project+"/"+name] = "{}"
		}
		lists := plannerOf(With(t, files)).Plan(setup.Request{Name: setup.Quiet}).Plan.File(layers.Local).Sandbox.Lists
		var got []string
		for _, entry := range slices.Concat(lists[settings.Domains], lists[settings.Writable]) {
			got = append(got, entry.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", manifests, got)
		}
	}
}

func TestWhereNoSandboxCanRunCarefulIsRecommended(t *testing.T) {
	t.Parallel()
	w := Case{Env: map[string]string{"PATH": "/usr/bin"}, Files: with(node, Files{"/usr/bin/git": ""})}.LayOut(t)
	c := plannerOf(w).Compare(setup.Request{}, setup.Quiet)
	if err := c.Setups[0].Plan.Err; c.Recommended != setup.Careful || err == nil || !strings.Contains(err.Error(), "apt-get") {
		t.Errorf("%s is recommended, and quiet says %v", c.Recommended, err)
	}
	expectDecisions(t, plannerOf(w).Plan(setup.Request{Name: setup.Careful}).Plan.After(), map[string]resolve.Decision{
		"npm test": resolve.Allow, "npm run lint": resolve.Allow, "git commit -m a": resolve.Allow,
		"npm run deploy": resolve.Ask, "npm run clean": resolve.Ask, "Edit(a.js)": resolve.Ask, "git push": resolve.Ask, ".env": resolve.Deny,
	})
	accepting := plannerOf(w).Plan(setup.Request{Name: setup.Careful, Choices: map[string]bool{setup.AcceptEdits: true}})
	expectDecisions(t, accepting.Plan.After(), map[string]resolve.Decision{"Edit(a.js)": resolve.Allow})
}

func TestAutoIsForThoseWhoWorkInIt(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	if got := plannerOf(w).Compare(setup.Request{}).Recommended; got != setup.Quiet {
		t.Errorf("with no history, %s is recommended", got)
	}
	w.Save((&Transcript{ID: "a"}).Prompt(settings.Auto, "go").Call("make", "", ""))
	if got := plannerOf(w).Compare(setup.Request{}).Recommended; got != setup.Auto {
		t.Errorf("%s is recommended", got)
	}
	result := planned(t, w, setup.Request{Name: setup.Auto})
	if result.Forecast.Reviews != 1 || result.Plan.File(layers.User).Present() || !result.Plan.After().Sandbox.Runs() {
		t.Errorf("got %+v under %s", result.Forecast, Summary(result.Plan.After()))
	}
}

func TestTheForecastCountsHostsOnceAConversationAndEachRetry(t *testing.T) {
	t.Parallel()
	w := With(t, with(node, Files{Home + "/.config/gh/hosts.yml": Secret}))
	for _, id := range []string{"a", "b"} {
		past := (&Transcript{ID: id}).Prompt(settings.Manual, "go")
		for _, command := range []string{
			"npm install", "go test ./...", "echo a > /tmp/a", "gh pr view 1", "git config user.name", // none
			"curl https://a.test/1", "curl https://a.test/2", "curl https://a.test/3", // one host
			"git config user.name a", "docker compose up", "curl http://localhost:3000", "gh pr create", // retries
			"git push",
		} {
			past.Call(command, "user_temporary", "")
		}
		w.Save(past)
	}
	strict := plannerOf(w).Plan(setup.Request{Name: setup.Quiet, Strict: true}).Forecast
	result := planned(t, w, setup.Request{Name: setup.Quiet, Choices: map[string]bool{"gh pr view *": true}})
	if f := result.Forecast; f.Calls != 2 || f.Hosts != 2 || f.Retries != 8 {
		t.Errorf("got %+v", f)
	}
	if strict.Retries != 0 || strict.Stopped != 10 {
		t.Errorf("with --strict, got %+v", strict)
	}
}

func TestAConflictIsPutToTheUserAndTheirTickIsKept(t *testing.T) {
	t.Parallel()
	git := []string{"init -q", "remote add origin https://github.com/a/b"}
	s := plannerOf(Case{Files: with(node, Files{Home + "/.npmrc": Secret}), Git: git}.LayOut(t))
	usual := s.Plan(setup.Request{Name: setup.Quiet})
	conflicts := map[string]string{}
	for _, offer := range usual.Offers {
		if !offer.IsTicked {
			conflicts[offer.Value] = string(offer.Conflict)
		}
	}
	if !strings.Contains(conflicts["github.com"], "push") || !strings.Contains(conflicts["registry.npmjs.org"], ".npmrc") {
		t.Errorf("left out: %q", conflicts)
	}
	push := usual.Plan.After().Decide(resolve.ShellCall("git push"), resolve.Situation{})
	if push.Decision != resolve.Ask || push.Placement != resolve.Excluded {
		t.Errorf("a push is %s, and would ask again to leave the sandbox", push.Decision)
	}
	chosen := s.Plan(setup.Request{Name: setup.Quiet, Choices: map[string]bool{"github.com": true}})
	if chosen.Plan.After().DecideHost("github.com", settings.Manual) != resolve.Allow {
		t.Error("the ticked host was dropped")
	}
}

func TestAChoiceCanBeTakenBack(t *testing.T) {
	t.Parallel()
	w := With(t, node)
	planned(t, w, setup.Request{Name: setup.Quiet})
	request := setup.Request{Name: setup.Quiet, Choices: map[string]bool{"registry.npmjs.org": false}, InsistsOnChoices: true}
	if planned(t, w, request).Plan.After().DecideHost("registry.npmjs.org", settings.Manual) == resolve.Allow {
		t.Error("the host is still open")
	}
}

func TestTheFileForUnattendedRunsStandsByItself(t *testing.T) {
	t.Parallel()
	w := With(t, node)
	planned(t, w, setup.Request{Name: setup.Quiet})
	w.Case.Args = []string{"--settings", layers.UnattendedFile}
	result := plannerOf(w).Plan(setup.Request{Name: setup.Unattended})
	Must(t, result.Plan.Err)
	alone := resolve.New(result.Plan.Stack().Without(func(f *layers.File) bool { return f.Layer == layers.Local }))
	expectDecisions(t, alone, map[string]resolve.Decision{"A=1 make": resolve.Allow, "git push": resolve.Deny, ".env": resolve.Deny})
	if _, stops := alone.SandboxStopsWrite(Project + "/" + layers.UnattendedFile); !stops {
		t.Error("a command can change the file")
	}
}

func TestEveryWorktreeOfTheRepositoryIsProtected(t *testing.T) {
	t.Parallel()
	w := With(t, with(node, Files{Project + "/.git/worktrees/b/gitdir": Home + "/b/.git\n", Home + "/b/a.tfvars": Secret}))
	after := plannerOf(w).Plan(setup.Request{Name: setup.Quiet}).Plan.After()
	for _, file := range []string{"/b/a.tfvars", "/b/.env"} {
		if _, hides := after.SandboxHides(Home + file); !hides {
			t.Errorf("%s is readable under %s", file, Summary(after))
		}
	}
}

func TestNoSetupGoesIntoALocalFileThatGitTracks(t *testing.T) {
	t.Parallel()
	w := Case{Files: Files{Local: "{}"}, Git: []string{"init -q", "add -f .claude"}}.LayOut(t)
	c := plannerOf(w).Compare(setup.Request{}, setup.Daily...)
	if err := c.Setups[0].Plan.Err; c.Recommended != setup.NoName || err == nil || !strings.Contains(err.Error(), "git rm") {
		t.Errorf("%s is recommended, and quiet says %v", c.Recommended, err)
	}
}

func TestAnExcludedProgramAsksAndCarefulLeavesTheSandbox(t *testing.T) {
	t.Parallel()
	w := With(t, with(node, Files{Local: `{"sandbox": {"excludedCommands": ["npm *"]}}`}))
	result := plannerOf(w).Plan(setup.Request{Name: setup.Quiet})
	if got := result.Plan.File(layers.Local).Source(); strings.Contains(got, "npm test") || !strings.Contains(fmt.Sprint(result.Costs), "`npm *` will ask") {
		t.Errorf("the costs are %q, with %s", result.Costs, got)
	}
	w.Write(Local, result.Plan.File(layers.Local).Source())
	if plannerOf(w).Plan(setup.Request{Name: setup.Careful}).Plan.After().Sandbox.Enabled.On {
		t.Error("careful keeps the sandbox of quiet")
	}
}

func TestASetupNamesWhatItCannotCover(t *testing.T) {
	t.Parallel()
	withPowerShell := `{"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}}`
	for _, c := range []struct {
		name  setup.Name
		files Files
		words string
		want  bool
	}{
		{setup.Careful, Files{Project + "/package.json": `{"scripts": {"test": "vitest",}}`}, "not valid JSON", true},
		{setup.Careful, Files{Project + "/package.json": "\ufeff{}"}, "not valid JSON", false},
		{setup.Unattended, Files{User: withPowerShell}, "PowerShell", true},
		{setup.Unattended, nil, "PowerShell", false},
	} {
		laidOut := Case{Files: c.files, Shells: []string{"pwsh"}}
		if c.name == setup.Unattended {
			laidOut.Args = []string{"--settings", layers.UnattendedFile}
		}
		result := plannerOf(laidOut.LayOut(t)).Plan(setup.Request{Name: c.name})
		Must(t, result.Plan.Err)
		if strings.Contains(fmt.Sprint(result.Costs), c.words) != c.want {
			t.Errorf("%s with %v: %q", c.name, c.files, result.Costs)
		}
	}
}
