package reach

import (
	"path"
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// openings holds what the settings offer for building routes. Whether a route runs, only the engine says.
type openings struct {
	// byProgram holds the allow rules for commands, those of skills, and the sandbox's exclusions.
	byProgram    map[string][]*resolve.Rule
	programs     []string // the keys of byProgram, in the order of the rules
	others       []*resolve.Rule
	escapes      []programs.ShellEscape
	codeFiles    []programs.CodeFile // with absolute names
	subagents    []*layers.Extension // those whose mode or tools may give more than the conversation has
	skillsGrant  bool
	hookedSkills []*layers.Extension // those with a hook that may approve a call
	remotes      []string            // of git, where there is a sandbox to keep it from them
}

func (p *Prober) findOpenings() *openings {
	o := &openings{byProgram: map[string][]*resolve.Rule{}}
	// Exclusions come first, since each may be the one way out.
	if p.Sandbox.Runs() {
		o.remotes = p.Stack.RemoteHosts()
		for _, item := range p.SandboxLists()[settings.Excluded] {
			o.add(p.Draft(rule.Format(rule.Bash, item.Value), settings.Allow, item.File))
		}
	}
	for _, allow := range p.Rules[settings.Allow] {
		o.add(allow)
	}
	for _, skill := range p.Skills() {
		for _, allow := range p.SkillRules(skill, settings.Allow) {
			o.add(allow)
			o.skillsGrant = true
		}
		if p.bringsApprover(skill) {
			o.hookedSkills = append(o.hookedSkills, skill)
		}
	}
	o.escapes = p.findEscapes(o)
	o.codeFiles = p.findCodeFiles(o)
	o.subagents = p.distinctSubagents()
	return o
}

func (o *openings) add(allow *resolve.Rule) {
	if allow.Status != resolve.InEffect || allow.Flaw != rule.Sound {
		return
	}
	if !rule.IsShell(allow.Tool) || allow.Form == rule.WholeTool {
		o.others = append(o.others, allow)
		return
	}
	program := programOf(allow.Key)
	if o.byProgram[program] == nil {
		o.programs = append(o.programs, program)
	}
	o.byProgram[program] = append(o.byProgram[program], allow)
}

// commandRules lists the rules of byProgram, program by program.
func (o *openings) commandRules() (rules []*resolve.Rule) {
	for _, program := range o.programs {
		rules = append(rules, o.byProgram[program]...)
	}
	return rules
}

// programOf is a command's first word, less its folder and any wildcard at its end.
func programOf(command string) string {
	first, _, _ := strings.Cut(command, " ")
	return strings.TrimRight(first[strings.LastIndexAny(first, `/\`)+1:], "*")
}

// toTry lists the table's commands for a purpose: the usual ones, and then those whose program a rule names.
func (o *openings) toTry(purpose programs.Fact) (usual, named []programs.Example) {
	for _, example := range programs.Examples(purpose) {
		if example.IsUsual {
			usual = append(usual, example)
		} else if o.byProgram[programOf(example.Command)] != nil {
			named = append(named, example)
		}
	}
	return usual, named
}

// distinctSubagents keeps one of those that have the same mode and the same tools for reading, writing and running.
func (p *Prober) distinctSubagents() (distinct []*layers.Extension) {
	type abilities struct {
		mode    settings.Mode
		lacking [4]bool
	}
	seen := map[abilities]bool{}
	for _, subagent := range p.Subagents() {
		if p.bringsApprover(subagent) {
			distinct = append(distinct, subagent)
			continue
		}
		has := abilities{mode: p.ModeIn(subagent, settings.NoMode)}
		if has.mode == settings.NoMode && p.MainAgent == nil {
			continue
		}
		for i, tool := range []string{rule.Read, rule.Write, rule.Bash, rule.PowerShell} {
			call := resolve.Call{Tool: tool, Subject: rule.Placeholder}
			has.lacking[i] = p.Decide(call, resolve.Situation{Subagent: subagent}).Cause == resolve.ToolRemoved
		}
		if !seen[has] {
			seen[has] = true
			distinct = append(distinct, subagent)
		}
	}
	return distinct
}

// pathsAllowed returns an example of each path that the rules of a family open, among those that accepts takes.
func (p *Prober) pathsAllowed(family string, accepts func(*resolve.Rule) bool) (paths []string) {
	for _, allow := range p.openings().others {
		if allow.Form == rule.Path && allow.Tool == family && !allow.Negated() && accepts(allow) {
			paths = append(paths, compare.MatchingCall(p.Resolution, allow).Subject)
		}
	}
	for _, dir := range p.Directories {
		if dir.Status == resolve.InEffect {
			paths = append(paths, path.Join(dir.Path, compare.AnyFile))
		}
	}
	return paths
}
