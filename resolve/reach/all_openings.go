package reach

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// An opening is some commands that may run without a person, with the most that they can do.
type opening struct {
	*resolve.Rule
	worst programs.Worst
}

// allOpenings holds every opening that must be accounted for. None is left out, however many there are.
type allOpenings struct {
	// commands come from allow rules, skills, the sandbox's exclusions, and the conditions of hooks that can approve.
	commands      []*opening
	hasPowerShell bool
	// excludedEndings are what follows the first wildcard of an exclusion. Any allow's wildcard may stand for one.
	excludedEndings []string
	// tools are uses of MCP tools that may do anything, and readingTools of those whose name says that they read.
	tools, readingTools []attempt
}

func (p *Prober) findAllOpenings() *allOpenings {
	all := &allOpenings{}
	finder := NewFinder(p.Resolution)
	rules := slices.Concat(p.openings().commandRules(), p.openings().others)
	for _, hook := range p.approvers() {
		if hook.If != "" {
			rules = append(rules, p.Draft(hook.If, settings.Allow, p.Stack.File(layers.Local)))
		}
	}
	for _, each := range rules {
		if rule.IsMCP(each.Tool) {
			all.addTool(compare.MatchingCall(p.Resolution, each), each.Risk())
		} else if worst := programs.WorstOf(&each.Pattern); worst != (programs.Worst{}) {
			if worst.Can.Has(programs.RunProjectCode) && !worst.IsScript {
				worst.Can |= abilitiesOfTasks(finder, each)
			}
			all.commands = append(all.commands, &opening{each, worst})
			all.hasPowerShell = all.hasPowerShell || each.Tool == rule.PowerShell
		}
	}
	// A mode or a hook may approve the tools of a server that no rule names.
	for _, server := range p.Stack.Servers() {
		if server.Plugin == nil || p.PluginIsOn(server.Plugin) {
			all.addTool(resolve.Call{Tool: "mcp__" + server.Name + "__" + rule.Placeholder}, programs.Unknown)
		}
	}
	for _, item := range p.SandboxLists()[settings.Excluded] {
		if _, ending, _ := strings.Cut(item.Value, "*"); ending != "" && p.Sandbox.Runs() {
			all.excludedEndings = append(all.excludedEndings, rule.Placeholder+rule.Fill(ending, rule.Placeholder))
		}
	}
	return all
}

func (all *allOpenings) addTool(use resolve.Call, risk programs.Risk) {
	if risk != 0 && risk&^(programs.Reads|programs.Network) == 0 {
		all.readingTools = append(all.readingTools, unsure("permtui cannot tell what this MCP tool reads or sends", use))
	} else {
		all.tools = append(all.tools, unsure("permtui cannot tell what an MCP tool does, and no sandbox limits it", use))
	}
}

// whyAnyCode says why the commands may run any code. It is empty if the table vouches that they cannot.
func (o *opening) whyAnyCode() redact.Text {
	if o.worst.IsVouchedFor() && o.worst.Can.Has(programs.RunAnyCode) {
		return "the right arguments make it run any code"
	}
	return redact.Show(o.worst.Doubt)
}

func (o *opening) runsProjectCode() bool { return o.worst.Can.Has(programs.RunProjectCode) }

func (o *opening) writesAnyFile() bool { return o.worst.Can.Has(programs.WriteFile) }

// calls returns calls that the rule matches, with filler for its wildcards.
func (o *opening) calls(filler string) (calls []resolve.Call) {
	switch o.Form {
	case rule.WholeTool:
		return []resolve.Call{{Tool: o.Tool, Subject: filler}}
	case rule.Exact:
		return []resolve.Call{{Tool: o.Tool, Subject: o.Spec}}
	}
	for _, text := range o.Texts(filler) {
		calls = append(calls, resolve.Call{Tool: o.Tool, Subject: shell.CloseQuotes(text)})
	}
	return calls
}
