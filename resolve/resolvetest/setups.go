package resolvetest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/sjson"

	"permtui/layers/jsondoc"
	"permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// A Setup is one of the things beside the rule lists that decide calls.
type Setup string

// The setups that a [Generator] can add to a case.
const (
	RulesOnly Setup = "rules"
	Sandbox   Setup = "sandbox"
	Skill     Setup = "skill"
	Subagent  Setup = "subagent"
	Hooks     Setup = "hooks"
	// Terminal puts the calls to Claude Code in a terminal, and not through the SDK.
	Terminal Setup = "terminal"
	// PowerShell puts that shell in the place of Bash.
	PowerShell Setup = "powershell"
)

// CaseWith makes a project with random rules and a setup, and calls that bear on them.
func (g *Generator) CaseWith(setup Setup, id string, calls int) layerstest.Case {
	if setup == PowerShell {
		return g.powerShellCase(id, calls)
	}
	commands := g.Commands(calls / 2)
	c := g.caseAround(commands, id, calls)
	switch setup {
	case Sandbox:
		g.addSandbox(&c, commands)
	case Skill:
		g.addSkill(&c, commands)
	case Subagent:
		g.addSubagent(&c)
	case Hooks:
		g.addHooks(&c, commands)
	case Terminal:
		c.Surface = "terminal"
		c.Args[1] = pick(g, settings.Manual, settings.AcceptEdits).Value()
	}
	return c
}

var settingsFiles = []string{layerstest.User, layerstest.Shared, layerstest.Local}

// set changes a settings file of the case.
func set[T any](c *layerstest.Case, file, key string, value T) {
	c.Files[file], _ = sjson.Set(cmp.Or(c.Files[file], "{}"), key, value) // the keys are plain ones
}

func (g *Generator) commandRule(commands []string) string {
	for {
		if text := g.Rule(commands); strings.HasPrefix(text, rule.Bash) {
			return text
		}
	}
}

func (g *Generator) addSandbox(c *layerstest.Case, commands []string) {
	set(c, layerstest.User, "sandbox.enableWeakerNestedSandbox", true) // the jail needs it
	files := append(slices.Clone(settingsFiles), layerstest.Policy)
	set(c, pick(g, files...), "sandbox.enabled", true)
	set(c, pick(g, files...), "sandbox.autoAllowBashIfSandboxed", g.IntN(4) > 0)
	for range g.IntN(3) {
		key := pick(g, "enabled", "autoAllowBashIfSandboxed", "allowUnsandboxedCommands")
		set(c, pick(g, files...), "sandbox."+key, g.IntN(2) == 0)
	}
	for range g.IntN(4) {
		set(c, pick(g, files...), "sandbox.excludedCommands.-1", rule.Parse(g.commandRule(commands), settings.Allow).Spec)
	}
	for i, call := range c.Calls {
		if call.Tool == rule.Bash && g.IntN(6) == 0 {
			c.Calls[i].Input, _ = sjson.SetBytes(call.Input, resolve.RetryParameter, true)
		}
	}
}

// frontmatterList writes a list in one of the ways that people do.
func (g *Generator) frontmatterList(key string, items []string) string {
	quoted := jsondoc.QuoteAll(items)
	return key + ":" + pick(g,
		" "+strings.Join(items, ", "),
		" "+strings.Join(items, " "),
		" ["+strings.Join(quoted, ", ")+"]",
		"\n  - "+strings.Join(quoted, "\n  - ")) + "\n"
}

func (g *Generator) some(most int, one func() string) (items []string) {
	for range 1 + g.IntN(most) {
		items = append(items, one())
	}
	return items
}

func (g *Generator) toolName() string {
	return pick(g, rule.Bash, rule.Bash, rule.Read, rule.Write, rule.Edit, rule.WebFetch, "Bash(git *)")
}

// define writes the file of a skill, command or subagent named helper.
func (g *Generator) define(c *layerstest.Case, file, keys string) {
	text := "---\nname: helper\ndescription: " + pick(g, "Helps.", "Use when: asked") + "\n" + keys + "---\nHelp.\n"
	if g.IntN(5) == 0 {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	c.Files[pick(g, layerstest.Home, layerstest.Project)+"/.claude/"+file] = text
}

func (g *Generator) addSkill(c *layerstest.Case, commands []string) {
	c.Skill = "helper"
	grant := func() string {
		text := pick(g, g.Rule(commands), g.Rule(commands), g.toolName())
		if strings.Contains(text, "\n") {
			return rule.Read
		}
		return text
	}
	for range 1 + g.IntN(2) {
		keys := g.frontmatterList("allowed-tools", g.some(6, grant))
		if g.IntN(3) == 0 {
			keys += g.frontmatterList("disallowed-tools", g.some(2, grant))
		}
		g.define(c, pick(g, "skills/helper/SKILL.md", "commands/helper.md"), keys)
	}
}

func (g *Generator) addSubagent(c *layerstest.Case) {
	c.Subagent = "helper"
	// In auto and plan, starting a subagent needs the classifier, which the stand-in model lacks.
	c.Args[1] = pick(g, settings.Manual, settings.Manual, settings.AcceptEdits, settings.DontAsk, settings.Bypass).Value()
	keys := pick(g, "", "permissionMode: "+pick(g, settings.Modes[:]...).Value()+"\n")
	if g.IntN(2) == 0 {
		keys += g.frontmatterList("tools", append(g.some(3, g.toolName), "WebSearch"))
	}
	if g.IntN(4) == 0 {
		keys += g.frontmatterList("disallowedTools", g.some(1, g.toolName))
	}
	g.define(c, "agents/helper.md", keys)
}

func (g *Generator) addHooks(c *layerstest.Case, commands []string) {
	c.Hooked = true
	answer := func(decision string) string {
		return `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"` + decision + `"}}'`
	}
	const plugin = layerstest.Home + "/plugin"
	c.Args = append(c.Args, "--plugin-dir", plugin)
	c.Files[plugin+"/.claude-plugin/plugin.json"] = `{"name": "plugin"}`
	for range 1 + g.IntN(3) {
		hook := map[string]string{
			"type":    "command",
			"command": pick(g, answer("allow"), answer("allow"), answer("ask"), answer("deny"), "exit 2", "exit 1"),
		}
		if g.IntN(3) > 0 {
			hook["if"] = g.commandRule(commands)
		}
		group := struct {
			Matcher string              `json:"matcher"`
			Hooks   []map[string]string `json:"hooks"`
		}{pick(g, "", "*", "Bash", "Edit|Write", "Read, Bash", "as", "Ba.*", "^(Read|Write)$"), []map[string]string{hook}}
		set(c, pick(g, append(slices.Clone(settingsFiles), plugin+"/hooks/hooks.json")...), "hooks.PreToolUse.-1", group)
	}
}
