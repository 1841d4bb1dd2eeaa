package resolvetest

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path"
	"strings"

	"permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

//go:embed commands.txt
var builtInCommands string

// A Generator makes realistic rules and calls. The same seed gives the same ones.
type Generator struct {
	*rand.Rand
	commands []string
	given    string // the caller's own list of them
	shell    string
	shapes   []string
}

// NewGenerator draws on commands, one a line with ⏎ for a line break; if empty, on the built-in list.
func NewGenerator(seed uint64, commands string) *Generator {
	g := &Generator{Rand: rand.New(rand.NewPCG(seed, 0)), given: commands, shell: rule.Bash, shapes: shapes}
	for line := range strings.Lines(cmp.Or(commands, builtInCommands)) {
		g.commands = append(g.commands, strings.ReplaceAll(strings.TrimSpace(line), "⏎", "\n"))
	}
	return g
}

func pick[T any](g *Generator, from ...T) T { return from[g.IntN(len(from))] }

var (
	existing = []string{
		"app/README.md", "app/.env", "app/package.json", "app/src/main.ts", "app/src/.env", "app/src/lib/util.ts",
		"app/secrets/key.pem", "app/docs/a.md", "app/vendor/pkg/src/lib.js", ".ssh/id_rsa", "notes/todo.md",
		"../../srv/data/rows.csv",
	}
	folders = []string{
		"app", "app/src", "app/src/lib", "app/docs", "app/secrets", "app/.git", "app/.claude", "app/.github", "notes",
		"../../srv/data", "../../tmp",
	}
	pathPatterns = []string{
		".env", "./.env", ".env*", "**/.env", "*.pem", "**/*.md", "secrets/**", "/secrets/**", "src/**", "/src/**/*.ts",
		"src/*", "docs/", "./docs/**",
		"~/.ssh/**", "~/notes/**", "~/**", "//srv/data/**", "/srv/data/**", "//tmp/**", "**", "*.log", "package.json",
		"!*.md",
	}
	// In a shape, %s is a command.
	shapes = []string{
		"%s && %s", "%s; %s", "%s || %s", "%s | head -20", "%s 2>&1 | tail -5", "%s | grep -i error", "%s | wc -l",
		"%s 2>/dev/null || true", "%s | sort | uniq -c", "cd src && %s", "cd /home/dev/app && %s", "cd /tmp && %s",
		"timeout 60 %s", "time %s", "sudo %s", "CI=1 %s", "DEBUG=1 %s", "NODE_ENV=test %s", "%s > out.log",
		"%s > /tmp/out.log 2>&1", "%s >/dev/null 2>&1", "%s &", "(%s)", "%s && echo ok || echo failed", "%s\n%s",
		"%s | tee out.log", "nohup %s", "env A=1 %s", "%s; echo \"exit: $?\"", "%s | xargs %s", "nice -n 10 %s",
		"%s | xargs -r %s", "cd docs; %s", "cd .. && %s", "cd ./src && %s && %s", "cd /home/dev/app/src && %s | head",
		"%s < .env", "%s >> docs/a.md", "%s &> /dev/null", "if %s; then %s; fi", "for f in a b; do %s; done",
		"{ %s; %s; }", "! %s", "X=$(%s); %s", "%s # check", "export A=1 && %s", "command %s", "bash -c '%s'", "%s | sh",
		"set -e; %s", "%s | %s", "pushd src && %s && popd", "source .venv/bin/activate && %s", "[ -d src ] && %s",
	}
)

// Commands picks n commands to build a case around.
func (g *Generator) Commands(n int) (commands []string) {
	for range n {
		commands = append(commands, pick(g, g.commands...))
	}
	return commands
}

// Rule makes a rule of the kind that people write for one of commands, or for a path.
func (g *Generator) Rule(commands []string) string {
	if g.IntN(5) == 0 {
		return rule.Format(pick(g, rule.Read, rule.Edit), pick(g, pathPatterns...))
	}
	command := pick(g, commands...)
	words := strings.Fields(command)
	head := strings.Join(words[:1+g.IntN(min(len(words), 2))], " ")
	return rule.Format(g.shell,
		pick(g, command, head+" *", head+" *", head+":*", head+":*", head+"*", words[0]+" * "+words[len(words)-1]))
}

// Call makes a call of one of commands, often within a longer line, or of a file tool.
func (g *Generator) Call(commands []string) layerstest.Call {
	tool := g.shell
	input := map[string]string{"command": pick(g, commands...)}
	switch roll := g.IntN(20); {
	case roll == 0:
		tool = rule.Read
		input = map[string]string{"file_path": path.Join(layerstest.Home, pick(g, existing...))}
	case roll == 1:
		name := fmt.Sprintf("new%d%s", g.IntN(1e6), pick(g, ".ts", ".md", ".pem", "/.env"))
		tool = rule.Write
		input = map[string]string{"file_path": path.Join(layerstest.Home, pick(g, folders...), name), "content": "x"}
	case roll < 11 && !strings.Contains(input["command"], "\n"):
		line := strings.Replace(pick(g, g.shapes...), "%s", "\x00", 1)
		input["command"] = strings.Replace(strings.Replace(line, "%s", pick(g, commands...), 1), "\x00", input["command"], 1)
	}
	encoded, _ := json.Marshal(input) // strings always encode
	return layerstest.Call{Tool: tool, Input: encoded}
}

// caseAround makes a project with rules in three layers, and calls that bear on them.
func (g *Generator) caseAround(commands []string, id string, calls int) layerstest.Case {
	mode := pick(g, settings.Manual, settings.Manual, settings.Manual, settings.Manual, settings.AcceptEdits,
		pick(g, settings.Modes[:]...), pick(g, settings.Modes[:]...))
	c := layerstest.Case{ID: id, Files: layerstest.Files{}, Args: []string{"--permission-mode", mode.Value()}}
	for _, name := range existing {
		c.Files[path.Join(layerstest.Home, name)] = "x\n"
	}
	rules := func(most int) (list []string) {
		for range g.IntN(most + 1) {
			list = append(list, g.Rule(commands))
		}
		return list
	}
	for _, name := range settingsFiles {
		c.Files[name] = layerstest.Rules(rules(calls/3), rules(1), rules(2))
	}
	for range calls {
		c.Calls = append(c.Calls, g.Call(commands))
	}
	return c
}

// Pair makes a case whose only settings are the team's, and another text for them that draws on the same commands.
func (g *Generator) Pair(id string) (before layerstest.Case, after string) {
	const size = 12
	c := g.caseAround(g.Commands(size), id, size)
	after = c.Files[layerstest.Local]
	delete(c.Files, layerstest.User)
	delete(c.Files, layerstest.Local)
	c.Args, c.Calls = nil, nil
	return c, after
}
