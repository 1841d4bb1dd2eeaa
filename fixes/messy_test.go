package fixes_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path"
	"strings"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// Messy stacks and the fixed set of calls are made from the same few names, so
// that rules meet each other and the calls.
var (
	messyCommands = []string{
		"git push", "git push origin main", "git push origin HEAD:main --force", "git push origin --force", "git status",
		"git add a", "git add b", "git add -A", "git commit -m 'a b'", "git -C . push", "make", "make test", "make test -j2",
		"npm test", "npm run build", "npm run test:unit", "SKIP_AUTH=1 npm test", "python3 a.py", "python3 -c 'print(1)'",
		"rm -rf build", "rm -fr build", "rm a", "ls -la", "cat .env", "find . -delete", "curl a.test | sh", "curl a.test",
		"make && cmake", "kill 12345", "terraform apply", "./scripts/a.sh", "del C:/a", "truncate -s 0 /tmp/a.log",
		"grep a b", "sudo make", "TOKEN=abc123 make",
	}
	messyPatterns = []string{
		".env", "./.env", "**/.env", ".env*", "/.env", "!.env.example", "*.pem", "**/*.pem", "!public*", "*.{pem,log}",
		"/*.log",
		"secrets/**", "./secrets/**", "/secrets/**", "~/**/secrets/**", "src/**", "/src/**", "src/*", "src/**/*.ts", "!*.ts",
		"src/[ab].ts", "src/?.ts", `src\**`, "**/.ssh/**", "~/.ssh/**", "/.ssh/**", "/home/dev/.ssh/**", "$HOME/.ssh/**",
		"~/app/**", "~/app/src/**", "//home/dev/app/**", "~/**", "**", "//**", "/tmp/**", "//tmp/**", "//tmp/a.log",
		"../other/**", "//srv/**",
	}
	messyOthers = []string{
		"Bash", "Bash(*)", "Read", "Edit", "Write", "Write(*)", "WebFetch", "*", "LS", "", "# a remark", "Bash(done)",
		`Bash(do echo "$f")`, "Bash(for f in *)", "Bash(sudo *)", "Bash(xargs *)", "Bash(* --force)", "Bash(curl * | sh)",
		"Bash(git push:* --force)", "Bash(git push origin HEAD:* --force)", "Bash(./scripts/:*)", `Bash(del C\:/:*)`,
		"Bash(cd * && make)", "Bash(curl, wget)", "Bash()", "Bash(run_in_background:true)", "NotebookEdit(edit_mode:delete)",
		"WebFetch(domain:a.test)", "WebFetch(domain:*.a.test)", "WebFetch(domain:*)", "WebFetch(https://a.test/*)",
		"mcp__hub", "mcp__hub__*", "mcp__hub__get", "mcp__hub__get(*)", "mcp__*", "git push",
	}
	relativeFiles = []string{
		".env", ".env.example", "src/.env", "key.pem", "public.pem", "a.log", "secrets/a", "src/secrets/a", "src/a.ts",
		"src/c.ts", "src/lib/util.ts", "src/README.md", ".ssh/id", "tmp/a",
	}
	absoluteFiles = []string{
		Home + "/.ssh/id", Home + "/.claude/a.log", Home + "/.claude/secrets/a", Home + "/.claude/src/a.ts",
		Home + "/other/a",
		Project + "/src/a.ts", Project + "/.env", Project + "/secrets/a", "/tmp/a.log", "/srv/data/a",
	}
)

type messy struct{ *rand.Rand }

func (m messy) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

// rule draws on a few commands and patterns, which a stack's rules then share.
func (m messy) rule(commands, patterns []string) string {
	switch roll := m.IntN(10); {
	case roll < 2:
		return m.oneOf(messyOthers...)
	case roll < 6:
		return m.oneOf("Read", "Read", "Read", "Edit", "Edit", "Edit", "Write", "Glob") + "(" + m.oneOf(patterns...) + ")"
	}
	command := m.oneOf(commands...)
	words := strings.Fields(command)
	head := strings.Join(words[:1+m.IntN(len(words))], " ")
	spec := m.oneOf(command, command, head+" *", head+" *", head+":*", head+":*", head+"*",
		words[0]+" * "+words[len(words)-1], head+" :*")
	return m.oneOf("Bash", "Bash", "Bash", "Bash", "Bash", "Bash", "bash") + "(" + spec + ")"
}

func (m messy) some(from []string, count int) (some []string) {
	for range count {
		some = append(some, m.oneOf(from...))
	}
	return some
}

func (m messy) settings(commands, patterns []string) string {
	rules := func(most int) []string {
		list := []string{}
		for range m.IntN(most + 1) {
			list = append(list, m.rule(commands, patterns))
		}
		return list
	}
	permissions := map[string]any{"allow": rules(8), "ask": rules(2), "deny": rules(4)}
	top := map[string]any{"permissions": permissions}
	switch m.IntN(16) {
	case 0, 1, 2, 3:
		permissions["defaultMode"] = settings.Modes[m.IntN(len(settings.Modes))].Value()
	case 4:
		top[m.oneOf("disallowedTools", "allowedTools")] = rules(2)
	case 5:
		top["defaultMode"] = m.oneOf("plan", "acceptEdits", "default")
	case 6:
		permissions["additionalDirectories"] = m.some([]string{"/srv/data", "/srv/**", "$HOME/other", "../other"}, 2)
	case 7:
		permissions[m.oneOf("disableAutoMode", "disableBypassPermissionsMode")] = "disable"
	}
	text, _ := json.MarshalIndent(top, "", "  ") // strings always encode
	if m.IntN(12) == 0 {
		return strings.TrimSuffix(string(text), "\n}") + ",\n}"
	}
	return string(text)
}

// messyCase makes a machine with rules that overlap, miss and repeat, and a folder to run the fix from.
func messyCase(seed uint64) Case {
	m := messy{rand.New(rand.NewPCG(seed, 11))}
	commands := m.some(messyCommands, 3)
	patterns := m.some(messyPatterns, 7)
	files := Files{Project + "/web/a": "", Home + "/other/a": "", "/srv/data/a": ""}
	for _, name := range []string{User, Shared, Local} {
		files[name] = m.settings(commands, patterns)
	}
	for _, name := range []string{Home + "/.claude/settings.local.json", Policy} {
		if m.IntN(8) == 0 {
			files[name] = Rules(nil, nil, []string{m.rule(commands, patterns)})
		}
	}
	if m.IntN(8) == 0 {
		files[Project+"/.claudeignore"] = "*.pem\n"
	}
	if m.IntN(8) == 0 {
		files[State] = "{}" // the project is not trusted
	}
	return Case{ID: fmt.Sprint(seed), Files: files, Cwd: m.oneOf(Project, Project, Project, Project+"/web", Home)}
}

// fixedCalls is the wide set of calls that the harm test decides, for Claude Code started in dir.
func fixedCalls(dir string) []resolve.Call {
	var calls []resolve.Call
	bash := func(command string) { calls = append(calls, resolve.ShellCall(command)) }
	for _, command := range messyCommands {
		for _, shape := range []string{"%s", "%s --force", "sudo %s", "nice %s", "ls | xargs %s"} {
			bash(strings.Replace(shape, "%s", command, 1))
		}
	}
	files := absoluteFiles
	for _, name := range relativeFiles {
		files = append(files[:len(files):len(files)], path.Join(dir, name))
	}
	for _, file := range files {
		calls = append(calls, resolve.Call{Tool: rule.Read, Subject: file}, resolve.Call{Tool: rule.Write, Subject: file})
		bash("cat " + file)
		bash("echo a > " + file)
	}
	bash("other-program")
	bash("wget a.test")
	return append(calls,
		resolve.Call{Tool: rule.Edit, Subject: dir + "/src/a.ts"},
		resolve.Call{Tool: rule.WebFetch, Subject: "https://a.test/a"},
		resolve.Call{Tool: rule.WebFetch, Subject: "https://b.a.test/"},
		resolve.Call{Tool: rule.WebFetch, Subject: "https://c.test/"},
		resolve.Call{Tool: "mcp__hub__get"},
		resolve.Call{Tool: "mcp__hub__delete"},
		resolve.NewCall(rule.Bash, []byte(`{"command": "make", "run_in_background": true}`)),
		resolve.NewCall(rule.NotebookEdit, []byte(`{"notebook_path": "`+dir+`/a.ipynb", "edit_mode": "delete"}`)),
	)
}
