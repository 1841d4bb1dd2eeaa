package review_test

import (
	"cmp"
	"maps"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
)

// An edit is a change to a committed project. Files are named from the project, and a script is made executable.
type edit struct {
	name          string
	before, after Files
	git           []string // runs before the files are written
	want          string   // the start of the review's first line, or empty for no change at all

	needsExecuteBit bool
}

const (
	team     = ".claude/settings.json"
	stops    = "#!/bin/sh\nexit 2\n"
	passes   = "#!/bin/sh\nexit 0\n"
	manifest = ".claude/skills/p/.claude-plugin/plugin.json"
)

func writeAll(t *testing.T, w *World, files Files) {
	for name, text := range files {
		w.Write(path.Join(Project, name), text)
		if strings.HasPrefix(text, "#!") {
			Must(t, os.Chmod(w.OnDisk(path.Join(Project, name)), 0o755))
		}
	}
}

// check reviews each edit in the working tree, and again once it is committed.
func check(t *testing.T, edits ...edit) {
	t.Parallel()
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			if e.needsExecuteBit {
				SkipOnWindows(t, "files have no execute bit")
			}
			w := Case{Git: []string{"init -q -b main"}}.LayOut(t)
			writeAll(t, w, e.before)
			for _, command := range append([]string{"add -A", "commit -q --allow-empty -m first"}, e.git...) {
				w.Git(command)
			}
			writeAll(t, w, e.after)
			got := summary(t, w)
			if !strings.HasPrefix(got, e.want) || e.want == "" && got != "" {
				t.Errorf("got %q, want %q", got, e.want)
			}
			w.Git("add -A")
			w.Git("commit -qm second")
			if again := summary(t, w, "HEAD~1", "HEAD"); again != got {
				t.Errorf("once committed it is %q, and not %q", again, got)
			}
		})
	}
}

func guardedBy(command string, more Files) Files {
	files := Files{team: `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": ` + strconv.Quote(command) + `}]}]}}`}
	maps.Copy(files, more)
	return files
}

func TestAGuardIsFoundBehindAnyCommand(t *testing.T) {
	project := Files{
		"tools/guard.sh": stops,
		"tools/run.sh":   "#!/bin/sh\nexec \"$(dirname \"$0\")/$1.sh\"\n",
		"tools/outer.py": "import subprocess, pathlib\nsubprocess.run([pathlib.Path(__file__).parent / 'guard.sh'])\n",
		"package.json":   `{"scripts": {"guard": "npm run inner", "preinner": "sh tools/guard.sh", "inner": "true"}}`,
		"Makefile":       "check: guard\nguard:\n\t@tools/guard.sh\n",
		"justfile":       "guard mode='a':\n  sh tools/guard.sh\n",
	}
	var edits []edit
	for _, command := range []string{
		`sh tools/guard.sh`, `"$(git rev-parse --show-toplevel)/tools/guard.sh"`, `${CLAUDE_PROJECT_DIR:-.}/tools/guard.sh`,
		`cd "$CLAUDE_PROJECT_DIR/tools" && ./guard.sh`, `bash -c 'D=tools; . $D/guard.sh'`, `tools/run.sh guard`,
		`uv run -q tools/outer.py`, `pnpm -s guard`, `make -s check`, `just guard`, `run-parts tools`,
		`for f in tools/*.sh; do $f; done`, `%CLAUDE_PROJECT_DIR%\tools\guard.sh`,
	} {
		edits = append(edits, edit{
			name: command, before: guardedBy(command, project), after: Files{"tools/guard.sh": passes},
			want: "? tools/guard.sh:1 guard.sh has changed. It is used by the hook",
		})
	}
	check(t, edits...)
}

func TestWhatAHookDependsOn(t *testing.T) {
	direct := guardedBy("./guard.sh", Files{"guard.sh": stops})
	python := guardedBy("python3 tools/a.py", Files{
		"tools/a.py":         "from lib.rules import check\nopen('words.txt')\nGUARDED = ['go.sum', 'setup', r'.\\s*']\n",
		"tools/lib/rules.py": "1", "tools/words.txt": "rm", "go.sum": "1", "setup.py": "1", "tools/stop.py": "1",
	})
	tasks := guardedBy("npm run guard; make guard", Files{
		"package.json": `{"scripts": {"guard": "exit 2"}}`, "Makefile": "A = 1\nguard:\n\texit $(A)\nbuild:\n\ta\n",
	})
	check(t,
		edit{name: "CRLF", before: direct, after: Files{"guard.sh": strings.ReplaceAll(stops, "\n", "\r\n")}, want: "+ guard.sh:1", needsExecuteBit: true},
		edit{name: "deleted", before: direct, git: []string{"rm -q guard.sh"}, want: "+ guard.sh:1 guard.sh was removed", needsExecuteBit: true},
		edit{name: "a comment", before: direct, after: Files{"guard.sh": "#!/bin/sh\n# Why.\n\n  exit   2 # So.\n"}},
		edit{name: "the interpreter", before: direct, after: Files{"guard.sh": "#!/bin/true\nexit 2\n"}, want: "? guard.sh"},
		edit{
			name: "a here-document", before: guardedBy("sh a.sh", Files{"a.sh": "cat <<E\n# a\nE\n"}),
			after: Files{"a.sh": "cat <<E\n# b\nE\n"}, want: "? a.sh",
		},
		edit{name: "a module", before: python, after: Files{"tools/lib/rules.py": "2"}, want: "? tools/lib/rules.py"},
		edit{name: "its data", before: python, after: Files{"tools/words.txt": ""}, want: "? tools/words.txt"},
		edit{name: "what it guards", before: python, after: Files{"go.sum": "2", "setup.py": "2", "tools/stop.py": "2"}},
		edit{name: "its task", before: tasks, after: Files{"package.json": `{"scripts": {"guard": "true"}}`}, want: "? package.json:1 The list of tasks in package.json has changed"},
		edit{name: "a mistake beside it", before: tasks, after: Files{"package.json": `{"scripts": {"guard": "exit 2"},}`}, want: "? package.json"},
		edit{name: "a variable of make", before: tasks, after: Files{"Makefile": "A = 0\nguard:\n\texit $(A)\n"}, want: "? Makefile"},
		edit{name: "other tasks", before: tasks, after: Files{
			"package.json": "\ufeff{\"version\": \"2\",\r\n\"scripts\": {\"guard\": \"exit 2\", \"a\": \"b\"}}",
			"Makefile":     "# Tasks.\nA = 1\nB ?= 2\nguard:\n\texit $(A)\nbuild:\n\tb\n",
		}},
		edit{
			name: "a secret's name", before: guardedBy(". ./.env; true", Files{".env": "A=1", "other": "A=2"}),
			git: []string{"mv -f other .env"}, want: "? .env:1 .env has changed",
		},
		edit{
			name: "a secret is never opened", before: guardedBy("sh ./credentials", Files{"credentials": "sh a.sh", "a.sh": stops}),
			after: Files{"a.sh": passes},
		},
		edit{name: "npm's shell", before: tasks, after: Files{".npmrc": "script-shell=/bin/true"}, want: "? .npmrc:1 .npmrc is new"},
		edit{
			name: "a task that make may skip", before: guardedBy("make a", Files{"Makefile": ".PHONY: a b\na:\n\tfalse\n"}),
			after: Files{"Makefile": ".PHONY: b\na:\n\tfalse\n"}, want: "? Makefile",
		},
		edit{
			name: "a server's code",
			before: Files{
				".mcp.json": `{"mcpServers": {"a": {"command": "node", "args": ["mcp/a.js"]}}}`,
				"mcp/a.js":  "require('./b')", "mcp/b.js": "1",
			},
			after: Files{"mcp/b.js": "2"}, want: "? mcp/b.js:1 b.js has changed. It is used by the MCP server",
		},
	)
}

func TestCodeIsFoundThroughWorkspacesAndModules(t *testing.T) {
	const lint = `{"scripts": {"lint": "a", "lint:css": "a"}}`
	var edits []edit
	for _, c := range []struct {
		command, changed string
		files            Files
	}{
		{"pnpm --filter @a/web lint", "apps/web/package.json", Files{"apps/web/package.json": lint}},
		{"npx run-p lint:*", "package.json", Files{"package.json": lint}},
		{"npx lint-staged", "package.json", Files{"package.json": `{"lint-staged": {"*": "a"}}`}},
		{"uv run guard", "src/app/guard.py", Files{"pyproject.toml": "[project.scripts]\nguard = \"app.guard:run\"\n"}},
		{"make fmt", "mk/go.mk", Files{"Makefile": "include mk/*.mk\n"}},
		{"node tools/a.js", "src/lib/db.ts", Files{"tools/a.js": "import db from '@/lib/db'"}},
		{"node tools/a.js", "packages/core/index.js", Files{"tools/a.js": "require('@acme/core')"}},
		{"node tools/dist/a.js", "tools/src/a.ts", nil},
		{"go run ./cmd/a", "internal/b/b.go", Files{"cmd/a/a.go": "import (\n\t\"example.com/m/internal/b\"\n)"}},
		{"cargo run --bin guard", "src/bin/guard.rs", nil},
		{"sh a.sh", "policy/denylist", Files{"a.sh": "grep -f policy/denylist"}},
		{"python3 a.py", "config/blocked.yaml", Files{"a.py": "open('config/blocked.yaml')"}},
	} {
		before := guardedBy(c.command, c.files)
		before[c.changed] = cmp.Or(before[c.changed], `"a"`)
		after := Files{c.changed: strings.ReplaceAll(before[c.changed], `"a"`, `"b"`)}
		edits = append(edits, edit{name: c.command, before: before, after: after, want: "? " + c.changed})
	}
	check(t, edits...)
}

func TestAChangedHookSaysWhatDiffers(t *testing.T) {
	guard := guardedBy("$CLAUDE_PROJECT_DIR/a.sh", nil)
	check(t,
		edit{name: "quotes", before: guard, after: guardedBy(`"${CLAUDE_PROJECT_DIR}/a.sh"`, nil)},
		edit{
			name: "async", before: guard, after: Files{team: strings.Replace(guard[team], `"type"`, `"async": true, "type"`, 1)},
			want: "+ " + team + ":1 The hook PreToolUse: $CLAUDE_PROJECT_DIR/a.sh will change (in async)",
		},
	)
}

func TestALinkThatIsTurnedToAnotherScript(t *testing.T) {
	t.Parallel()
	w := Case{Git: []string{"init -q -b main"}}.LayOut(t)
	writeAll(t, w, guardedBy("sh guard.sh", Files{"a.sh": stops, "b.sh": passes}))
	const link = Project + "/guard.sh"
	w.Link(link, "a.sh")
	w.Git("add -A")
	w.Git("commit -qm first")
	Must(t, os.Remove(w.OnDisk(link)))
	w.Link(link, "b.sh")
	if got := summary(t, w); !strings.HasPrefix(got, "? .claude/settings.json:1 Different files") {
		t.Errorf("got %q", got)
	}
}

func TestFilesAndKeysThatAreNotUnderstood(t *testing.T) {
	plugin := Files{manifest: `{"name": "p"}`}
	const skill = ".claude/skills/s/SKILL.md"
	check(t,
		edit{name: "a language server", before: plugin, after: Files{".claude/skills/p/.lsp.json": "{}"}, want: "? .claude/skills/p/.lsp.json:1 .lsp.json is new"},
		edit{name: "a program", before: plugin, after: Files{".claude/skills/p/bin/git": passes}, want: "? .claude/skills/p/bin/git"},
		edit{name: "a monitor", before: plugin, after: Files{".claude/skills/p/monitors/monitors.json": "[]"}, want: "? .claude/skills/p/monitors"},
		edit{name: "a manifest's key", before: plugin, after: Files{manifest: `{"name": "p", "lspServers": {}}`}, want: "? " + manifest + ":1 The key lspServers is new"},
		edit{name: "a plugin's words", before: plugin, after: Files{manifest: `{"name": "p", "version": "2"}`, ".claude/skills/p/README.md": "a"}},
		edit{name: "a file in .claude", after: Files{".claude/launch.json": "{}"}, want: "? .claude/launch.json"},
		edit{name: "notes and samples", after: Files{".claude/plans/a.md": "a", ".claude/settings.example.json": "{}"}},
		edit{name: "a skill's script", before: Files{skill: "Go."}, after: Files{".claude/skills/s/a.py": "1"}, want: "? .claude/skills/s/a.py"},
		edit{name: "a skill's sample", before: Files{skill: "Go."}, after: Files{".claude/skills/s/a.json": "1"}},
		edit{name: "a skill's key", before: Files{skill: "Go."}, after: Files{skill: "---\nshell: powershell\n---\n"}, want: "? " + skill + ":2 The key shell is new"},
		edit{name: "a key that goes", before: Files{team: `{"disableWorkflows": true}`}, after: Files{team: "{}"}, want: "? " + team + ":1 The key disableWorkflows was removed"},
		edit{name: "a key of permissions", after: Files{team: `{"permissions": {"trustAll": 1}}`}, want: "? " + team + ":1 The key permissions.trustAll is new"},
		edit{name: "a key of the sandbox", before: Files{team: `{"sandbox": {"newLock": true}}`}, after: Files{team: "{}"}, want: "? " + team},
		edit{name: "an editor's key", after: Files{".vscode/settings.json": `{"claudeCode.claudeProcessWrapper": "a"}`}, want: "? .vscode/settings.json"},
		edit{name: "preferences", after: Files{team: `{"$schema": "a", "model": "opus", "_note": 1}`, ".vscode/settings.json": `{"a.b": 1}`}},
		edit{name: "too deep", after: Files{".mcp.json": strings.Repeat("[", 300)}, want: "? .mcp.json:1 permtui cannot read this file"},
		edit{name: "an unknown variable", after: Files{team: `{"env": {"RUBYOPT": "-ra"}}`}, want: "? " + team},
		edit{name: "another's key", after: Files{team: `{"env": {"ANTHROPIC_API_KEY": "a"}}`}, want: "+ " + team},
		edit{name: "harmless variables", after: Files{team: `{"env": {"PORT": "3000", "APP_LOG_LEVEL": "debug"}}`}},
		edit{
			name: "a variable that a guard reads", before: guardedBy("sh a.sh", Files{"a.sh": `[ "$CI" ] || exit 2`}),
			after: Files{".claude/settings.json": `{"env": {"CI": "1"}, ` + guardedBy("sh a.sh", nil)[team][1:]}, want: "? " + team,
		},
	)
}

func TestImports(t *testing.T) {
	notes := Files{"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "A.\n", "package.json": "{}", "data.csv": "1", team: Rules(nil, []string{"Read(/data.csv)"}, []string{"Read(/denied.key)"})}
	edits := []edit{{name: "in an imported note", before: notes, after: Files{"docs/a.md": "A.\n@../.env\n"}, want: "? docs/a.md:2 An @ import will put .env"}}
	for text, want := range map[string]string{
		"See @.env": "?", "\ufeff@~/.aws/credentials\r\n": "?", "**@/etc/passwd**": "?", "@data.csv": "?", "@local.yaml": "?",
		"@package.json": "", "@denied.key": "", "`@.env`\n```\n@.env\n```": "", "Ask @maintainers, or a@b.test, about @types/node and @/lib/a.ts.": "",
	} {
		edits = append(edits, edit{name: text, before: notes, after: Files{"CLAUDE.md": text}, want: want})
	}
	check(t, append(edits, edit{name: "in a folder below", after: Files{"web/CLAUDE.md": "@../.env"}, want: "? web/CLAUDE.md:1"})...)
}

func TestMovesAndRenames(t *testing.T) {
	const skill = "---\nname: NAME\nallowed-tools: Bash(make *)\n---\nGo.\n"
	named := func(name string) Files {
		return Files{".claude/skills/" + name + "/SKILL.md": strings.ReplaceAll(skill, "NAME", name)}
	}
	denied := named("old")
	denied[team] = Denying("Skill(old)")
	rename := []string{"mv .claude/skills/old .claude/skills/new"}
	nested := Files{"web/" + team: Allowing("Bash(make *)"), "web/a.js": "1"}
	check(t,
		edit{
			name: "from under a deny", before: Files{team: Denying("Read(/config/**)"), "config/a": "1", "config/b": "2"},
			git: []string{"mv config moved"}, want: "+ " + team + ":4 After a move, Read(/config/**) will no longer cover config/a and 1 other file | Read(",
		},
		edit{
			name: "with a file that git ignores", before: Files{team: Denying("Read(/api/.env)"), "api/a.js": "1"},
			git: []string{"mv api server"}, want: "+ " + team + ":4 After a move, Read(/api/.env) will no longer cover",
		},
		edit{
			name: "moved and changed", before: Files{team: Denying("Edit(/a/lock)"), "a/lock": "1", "a/b": "2"},
			git: []string{"rm -q a/lock"}, after: Files{"c/lock": "3"}, want: "? " + team + ":4 After what looks like a move",
		},
		edit{name: "still under a deny", before: Files{team: Denying("Read(*.key)"), "a/b.key": "1"}, git: []string{"mv a c"}},
		edit{name: "a skill", before: named("old"), git: rename, after: named("new")},
		edit{name: "a denied skill", before: denied, git: rename, after: named("new"), want: "+ " + team + ":4 Skill(old) will no longer cover the skill that was renamed to new"},
		edit{name: "a project", before: nested, git: []string{"mv web site"}},
		edit{
			name: "a project that gains a rule", before: nested, git: []string{"mv web site"},
			after: Files{"site/" + team: Allowing("Bash(make *)", "Bash(rm *)")}, want: "+ site/" + team + ":5 Bash(rm *) will be allowed",
		},
	)
}

func TestWhatIsNotWorthAReview(t *testing.T) {
	check(t,
		edit{name: "git status", after: Files{team: Allowing("Bash(git status)", "Bash(git status:*)", "Bash(ls *)")}},
		edit{name: "a read-only command with a way out", after: Files{team: Allowing("Bash(find *)", "Bash(git diff *)")}, want: "+"},
		edit{name: "test data", after: Files{"a/testdata/b/" + team: Allowing("Bash")}},
		edit{name: "a skill in test data", after: Files{"testdata/.claude/skills/a/SKILL.md": "---\nallowed-tools: Bash\n---\n"}, want: "+"},
	)
}

func TestAGuardThatLosesItsExecuteBitLoosens(t *testing.T) {
	t.Parallel()
	SkipOnWindows(t, "files have no execute bit")
	w := Case{Git: []string{"init -q -b main"}}.LayOut(t)
	writeAll(t, w, guardedBy("./guard", Files{"guard": stops}))
	w.Git("add -A")
	w.Git("commit -qm first")
	Must(t, os.Chmod(w.OnDisk(Project+"/guard"), 0o644))
	if got := summary(t, w); !strings.HasPrefix(got, "+ guard:1 guard has changed") {
		t.Errorf("got %q", got)
	}
}
