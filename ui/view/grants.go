package view

import (
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/sandbox"
	"permtui/ui/styled"
)

// RepositoryGrants lists what the repository's own files put into effect once the folder is trusted.
func (p *Project) RepositoryGrants() []Grant { return p.grants() }

func (p *Project) findGrants() (grants []Grant) {
	add := func(label string, names []string) {
		if len(names) > 0 {
			grants = append(grants, Grant{label, names})
		}
	}
	var modes, allows, directories, hooks, variables, programs, servers []string
	for _, f := range p.Stack.Files {
		if !f.FromRepository() || f.State != layers.Loaded {
			continue
		}
		if f.Mode.Set && !p.ProjectCannotSet(f) {
			modes = append(modes, f.Mode.Mode.String())
		}
		for _, hook := range f.Hooks {
			hooks = append(hooks, redact.Show(string(hook.Event))+" ("+p.Stack.Where(f, hook.Offset)+")")
		}
		for _, variable := range f.Env {
			variables = append(variables, redact.Show(variable.Name))
		}
		programs = append(programs, f.Programs...)
	}
	var skills []string
	trusted := p.AsTrusted()
	for _, e := range slices.Concat(trusted.Skills(), trusted.Subagents()) {
		if !e.File.FromRepository() {
			continue
		}
		for _, granted := range e.Allowed {
			skills = append(skills, redact.Show(granted.Text)+" in "+e.Shown())
		}
		if mode := p.ModeIn(e, settings.Manual); mode.LooserThan(settings.Manual) {
			skills = append(skills, mode.String()+" in "+e.Shown())
		}
		for _, hook := range e.Hooks {
			hooks = append(hooks, redact.Show(string(hook.Event))+" ("+p.Stack.Where(e.File, hook.Offset)+")")
		}
	}
	for _, hook := range trusted.Hooks(resolve.Situation{}) {
		if hook.Plugin != nil && hook.File.FromRepository() {
			hooks = append(hooks, redact.Show(string(hook.Event))+" ("+p.Resolution.Where(hook.Place())+")")
		}
	}
	for _, r := range p.Rules[settings.Allow] {
		if r.File.FromRepository() && (r.Status == resolve.InEffect || r.Status == resolve.Held) {
			allows = append(allows, r.Shown())
		}
	}
	for _, dir := range p.Directories {
		if dir.File.FromRepository() && dir.Status != resolve.Lost {
			directories = append(directories, p.Stack.Tilde(dir.Path))
		}
	}
	servers = showAll(p.Stack.MCPServers)
	if servers != nil && p.SwitchedOn(settings.AllMCPServers) != nil {
		servers[len(servers)-1] += " (all approved beforehand)"
	}
	add("start in", modes)
	add("use unasked", allows)
	add("delegate", skills)
	add("set sandbox", p.sandboxGrants())
	add("work in", directories)
	add("run hooks", hooks)
	add("run programs", programs)
	add("start MCP", servers)
	add("set variables", variables)
	return grants
}

// sandboxGrants lists how the repository's files switch the sandbox off, open it, or have it approve commands.
func (p *Project) sandboxGrants() (grants []string) {
	s := p.Sandbox
	byRepository := func(setting sandbox.Setting) bool { return setting.File != nil && setting.File.FromRepository() }
	if s.Enabled.On && s.AutoAllow.On && (byRepository(s.AutoAllow) || byRepository(s.Enabled)) {
		grants = append(grants, "commands run unasked inside it")
	}
	if !s.Enabled.On && byRepository(s.Enabled) {
		grants = append(grants, "off")
	}
	for _, list := range settings.SandboxLists {
		for _, item := range p.SandboxLists()[list] {
			if list.Opens() && !item.ByRule && item.File != nil && item.File.FromRepository() {
				grants = append(grants, sandboxListLabels[list]+" "+redact.Show(item.Value))
			}
		}
	}
	return grants
}

// A Grant is one kind of thing that a repository may do.
type Grant struct {
	Label string   `json:"may"`
	Names []string `json:"names"`
}

func showAll(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, redact.Show(text))
	}
	return shown
}

// grantsLead opens the list of what a repository brings.
func (p *Project) grantsLead() string {
	if p.Stack.Trust == layers.Trusted {
		return "You have trusted this folder, so it may:"
	}
	return "Once you trust this folder it may:"
}

// GrantsInShort counts what a repository brings, in one sentence.
func (p *Project) GrantsInShort() string {
	var kinds []string
	for _, grant := range p.RepositoryGrants() {
		kinds = append(kinds, grant.Label+" ("+phrase.Number(len(grant.Names))+")")
	}
	return strings.TrimSuffix(p.grantsLead(), ":") + " " + FirstFew(kinds, len(kinds)) + "."
}

// GrantLines draws RepositoryGrants, with at most most names of each kind.
func (p *Project) GrantLines(width, most int) []styled.Line {
	grants := p.RepositoryGrants()
	if grants == nil {
		return styled.Good.Wrap("This repository brings no allow rule, hook, server or variable of its own.", width)
	}
	lines := styled.Strong.Wrap(p.grantsLead(), width)
	for _, grant := range grants {
		lines = append(
			lines,
			styled.Hang(styled.Faint.Of("  "+grant.Label).Fit(17), styled.Plain.Of(FirstFew(grant.Names, most)), width)...)
	}
	if p.Stack.Trust != layers.Trusted && p.deciders() != nil {
		const headless = "With -p or the SDK, its hooks, skills and sandbox settings count without any trust."
		lines = append(lines, styled.Faint.Wrap(headless, width)...)
	}
	return lines
}

// FirstFew lists the first few names, and counts the rest.
func FirstFew(names []string, most int) string {
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + phrase.Number(len(names)-most) + " more"
	}
	return strings.Join(names, ", ")
}
