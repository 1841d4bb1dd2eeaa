package protect_test

import (
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/fixes/protect"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
)

// protecting also checks what holds for every plan: it loosens nothing, and a second run adds nothing.
func protecting(t *testing.T, r *resolve.Resolution, target string) (*plan.Plan, reach.Level) {
	t.Helper()
	targets, err := reach.Parse(r, target)
	Must(t, err)
	request := protect.Request{Targets: targets, In: resolve.Situation{Surface: resolve.Headless}}
	p := plan.New(r).Do("", request.Edit)
	Must(t, p.Err)
	if effects := p.Effects(); effects.Loosens() {
		t.Errorf("protecting %s loosens: %v", target, effects.List[0])
	}
	if again := plan.New(p.After()).Do("", request.Edit); again.Writes() != nil {
		t.Errorf("protecting %s again changes %s", target, again.Changes[0].New.Source())
	}
	return p, reach.NewProber(p.After(), request.In).Level(targets[0])
}

func decide(r *resolve.Resolution, typed string) resolve.Decision {
	call, _ := resolve.ParseCall(typed)
	return r.Decide(call, resolve.Situation{Surface: resolve.Headless}).Decision
}

func TestEveryRecordedTargetCloses(t *testing.T) {
	t.Parallel()
	for _, c := range Recorded(t, "reach.jsonl") {
		before := Resolved(c.LayOut(t))
		p, level := protecting(t, before, c.Target)
		if level == reach.Open || p.After().Sandbox.Approves() && !before.Sandbox.Approves() {
			t.Errorf("%s: %s is %s after %s", c.ID, c.Target, level, Summary(p.After()))
		}
		for _, everyday := range []string{"README.md", "cat README.md", "git status", "ls docs"} {
			if decide(p.After(), everyday) != resolve.Allow {
				t.Errorf("%s: %s no longer runs", c.ID, everyday)
			}
		}
	}
}

func TestACommandIsRestrictedInItsUsualSpellings(t *testing.T) {
	t.Parallel()
	p, level := protecting(t, Resolved(With(t, Files{Local: Allowing("Bash(git push *)")})), "git push origin main")
	for typed, want := range map[string]resolve.Decision{
		"git push origin main":            resolve.Deny,
		"git push -u origin main":         resolve.Deny,
		"git push origin HEAD:main":       resolve.Deny,
		"git push -f up dev:main --quiet": resolve.Deny,
		"git push":                        resolve.Ask,
		"git push -q --no-verify":         resolve.Ask,
		"git push --quiet":                resolve.Ask,
		"git push -u origin":              resolve.Ask,
		"git push -u origin HEAD":         resolve.Ask,
		"git push -u origin feature":      resolve.Allow,
		"git push origin maintenance":     resolve.Allow,
	} {
		if got := decide(p.After(), typed); got != want {
			t.Errorf("%s is %s", typed, got)
		}
	}
	if level != reach.Unsure || p.After().Sandbox.Enabled.On {
		t.Errorf("it is %s, or took a sandbox that it does not need", level)
	}
}

func TestTheSmallestChange(t *testing.T) {
	t.Parallel()
	const (
		sandbox = `"sandbox":{"enabled":true,"failIfUnavailable":true}`
		retry   = `,"ask":["Bash(dangerouslyDisableSandbox:true)"]`
		env     = `{"permissions":{"deny":["Read(/.env)","Read(~/app/.env)"]`
	)
	noSandbox := map[string]string{"PATH": "/usr/bin"}
	for _, c := range []struct {
		name, target string
		world        Case
		level        reach.Level
		file, want   string
	}{
		{"from nothing", ".env", Case{}, reach.Asks, Local, env + retry + "}," + sandbox + "}"},
		{"any depth", "Read(.env)", Case{}, reach.Asks, Local, `"deny":["Read(**/.env)","Read(~/app/**/.env)"]`},
		{"a dormant auto-allow stays off", ".env", Case{Files: Files{User: `{"sandbox":{"autoAllowBashIfSandboxed":true}}`}}, reach.Asks, Local, `"autoAllowBashIfSandboxed":false`},
		{"so does that of an old release", ".env", Case{Claude: "2.1.300"}, reach.Asks, Local, `"autoAllowBashIfSandboxed":false`},
		{"no sandbox can run", ".env", Case{Env: noSandbox, Files: Files{"/usr/bin/git": ""}}, reach.Open, Local, env + "}}"},
		{"rules suffice without one", "~/.ssh/id", Case{Env: noSandbox, Files: Files{"/usr/bin/git": "", Local: Allowing("Bash(node *)")}}, reach.Asks, Local, `"ask":["Bash(node *)"]`},
		{"policy forbids the sandbox", ".env", Case{Files: Files{Policy: `{"sandbox":{"enabled":false}}`}}, reach.Open, Local, env + "}}"},
		{"an excluded program asks", ".env", Case{Files: Files{Local: `{"permissions":{"allow":["Bash(make *)"]},"sandbox":{"excludedCommands":["make *"]}}`}}, reach.Asks, Local, `:true)","Bash(make *)"]`},
		{"git goes back in", ".env", Case{Files: Files{User: `{"sandbox":{"excludedCommands":["git *"]}}`}}, reach.Asks, User, `"excludedCommands":[]`},
		{"a wildcard does not hold writes", "Edit(**/*.tf)", Case{Files: Files{Project + "/a/b.tf": "", Local: Allowing("Bash(make *)")}}, reach.Unsure, Local, `"Edit(**/*.tf)","Edit(/a/b.tf)"`},
		{"a shared local file is not personal", ".env", Case{Files: Files{Local: "{}"}, Git: []string{"init -q", "add -f .claude"}}, reach.Asks, User, `"Read(~/app/.env)"`},
		{"bypass needs its settings protected", ".env", Case{Args: []string{"--permission-mode", "bypassPermissions"}}, reach.Asks, Local, `"Edit(/.claude/settings.local.json)"`},
	} {
		p, level := protecting(t, Resolved(c.world.LayOut(t)), c.target)
		written := ""
		for _, change := range p.Changes {
			if change.New.Path == c.file {
				written = change.New.Document().Get("@ugly").Raw
			}
		}
		if level != c.level || !strings.Contains(written, c.want) {
			t.Errorf("%s: it is %s, with %s", c.name, level, written)
		}
	}
}

func TestHalfOfTheWaysRoundAreNotWorthPrompts(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{User: StartingIn(settings.Bypass)}))
	p, level := protecting(t, r, "terraform destroy")
	if level != reach.Open || decide(p.After(), "bash -c ls") != resolve.Allow ||
		decide(p.After(), "terraform apply -destroy") != resolve.Deny {
		t.Errorf("it is %s after %s", level, Summary(p.After()))
	}
}

func TestWhatARuleIsLabelledAsDestroyingComesToAsk(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{Local: Allowing("Bash(git checkout *)", "Bash(git stash *)", "Bash(git branch *)")}))
	p, level := protecting(t, r, reach.DestroyData)
	for typed, want := range map[string]resolve.Decision{
		"git checkout .":          resolve.Ask,
		"git checkout -f":         resolve.Ask,
		"git stash drop":          resolve.Ask,
		"git branch -D old":       resolve.Ask,
		"git branch -f main":      resolve.Ask,
		"git branch --delete old": resolve.Ask,
		"git checkout -b new":     resolve.Allow,
		"git stash pop":           resolve.Allow,
	} {
		if got := decide(p.After(), typed); got != want {
			t.Errorf("%s is %s", typed, got)
		}
	}
	if level != reach.Unsure { // git checkout FILE still runs
		t.Errorf("it is %s", level)
	}
}

func TestProtectingAPastCallStopsIt(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{User: Allowing("Bash", "Edit", "Write")}).Load())
	bypass := resolve.Situation{Mode: settings.Bypass}
	for _, text := range []string{
		"Write(.mcp.json)", "Edit(~/.claude.json)", "Edit(.claude/permtui.json)", "Write(web/.mcp.json)",
		"Write(~/other/.claude/settings.json)", "echo {} > .claude/permtui.json", "claude mcp add a b", "claude mcp add-json a {}",
		"gh auth token", "kubectl -n a get secret b -o yaml", "npm install a -g", "git config --global a.b c",
		"vercel --yes --prod", "terraform apply", "aws s3 cp a s3://b --quiet", "ssh a rm -r b", "env | grep TOKEN",
	} {
		call, err := resolve.ParseCall(text)
		Must(t, err)
		before := r.Decide(call, bypass)
		targets, err := reach.Parse(r, reach.NewSpotter(r).Hits(call, &before, Project)[0].Target(r))
		Must(t, err)
		p := plan.New(r).Do("", protect.Request{Targets: targets}.Edit)
		if after := p.After().Decide(call, bypass); before.Decision != resolve.Allow || after.Decision == resolve.Allow {
			t.Errorf("%s is %v before, and %v after", text, before.Decision, after.Decision)
		}
	}
	targets, err := reach.Parse(r, reach.OwnSettings)
	Must(t, err)
	p := plan.New(r).Do("", protect.Request{Targets: targets}.Edit)
	for _, file := range []string{Project + "/.mcp.json", State, Project + "/.claude/permtui.json"} {
		if p.After().Decide(resolve.Call{Tool: "Write", Subject: file}, bypass).Decision != resolve.Ask {
			t.Errorf("own-settings leaves %s open", file)
		}
	}
}
