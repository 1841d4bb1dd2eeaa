package view

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/grants"
	"permtui/ui/styled"
)

// A GrantGroup is all of one kind that a repository adds, the sweeping first.
type GrantGroup struct {
	Kind   grants.Kind
	Grants []*grants.Grant
}

func grantGroups(r *resolve.Resolution) (groups []GrantGroup) {
	var sweeping, ordinary [len(grants.Kinds)][]*grants.Grant
	for _, grant := range grants.Brought(r) {
		if grant.Sweeping() != "" {
			sweeping[grant.Kind] = append(sweeping[grant.Kind], grant)
		} else {
			ordinary[grant.Kind] = append(ordinary[grant.Kind], grant)
		}
	}
	for _, kind := range grants.Kinds {
		if all := slices.Concat(sweeping[kind], ordinary[kind]); all != nil {
			groups = append(groups, GrantGroup{kind, all})
		}
	}
	return groups
}

// leadsWithGrants reports whether what the repository adds is the first thing that the user needs to see.
func (p *Project) leadsWithGrants() bool {
	return p.Stack.Trust != layers.Trusted && p.Grants != nil
}

// AddsSweepingGrant reports whether any grant deserves a warning.
func (p *Project) AddsSweepingGrant() bool {
	return slices.ContainsFunc(p.Grants, func(group GrantGroup) bool { return group.Grants[0].Sweeping() != "" })
}

// grantsLead opens the list of what a repository adds.
func (p *Project) grantsLead() redact.Text {
	if p.Stack.Trust == layers.Trusted {
		return "You have trusted this repository, and it adds:"
	}
	return "Once you trust this repository, it adds:"
}

// grantWords has the label of each kind, and the noun that counts it.
var grantWords = [len(grants.Kinds)]struct{ label, noun redact.Text }{
	grants.RunHooks:          {"Hooks", "hook"},
	grants.RunPrograms:       {"Commands", "command"},
	grants.StartServers:      {"MCP servers", "MCP server"},
	grants.SetVariables:      {"Variables", "environment variable"},
	grants.StartIn:           {"Starting mode", "starting mode"},
	grants.AllowRules:        {"Allow rules", "allow rule"},
	grants.AllowInExtensions: {"Also allowed", ""}, // counted as skills and subagents
	grants.WorkIn:            {"Extra folders", "extra folder"},
	grants.SetSandbox:        {"Sandbox", "sandbox setting"},
	grants.LoadPlugins:       {"Plugins", "plugin"},
	grants.SwitchOff:         {"Turns off", "hook setting"},
}

// GrantsInShort counts what a repository adds, in one sentence.
func (p *Project) GrantsInShort() redact.Text { return p.countGrants(p.Grants) }

// UntrustedGrants counts what a repository that may be a stranger's runs or redirects. It is empty for any other.
func (p *Project) UntrustedGrants() redact.Text {
	if !p.leadsWithGrants() {
		return ""
	}
	isOnlyRules := func(group GrantGroup) bool { return !group.needsNoTrustHeadless() }
	return p.countGrants(slices.DeleteFunc(slices.Clone(p.Grants), isOnlyRules))
}

// countGrants is empty if there are none.
func (p *Project) countGrants(groups []GrantGroup) redact.Text {
	var counts []redact.Text
	add := func(count int, noun redact.Text) {
		if count > 0 {
			counts = append(counts, phrase.Count(count, noun))
		}
	}
	for _, group := range groups {
		if group.Kind == grants.AllowInExtensions {
			add(group.countAmong(p.Skills()), "skill")
			add(group.countAmong(p.Subagents()), "subagent")
		} else {
			add(len(group.Grants), grantWords[group.Kind].noun)
		}
	}
	if counts == nil {
		return ""
	}
	return "This repository adds " + phrase.Listed(counts, len(counts)) + "."
}

// countAmong counts the skills or subagents that the group's grants come from.
func (g GrantGroup) countAmong(extensions []*layers.Extension) (count int) {
	isSource := map[*layers.File]bool{}
	for _, grant := range g.Grants {
		isSource[grant.File] = true
	}
	for _, each := range extensions {
		if isSource[each.File] {
			count++
		}
	}
	return count
}

// GrantBlocks lists what the repository adds, with at most most of each kind.
func (p *Project) GrantBlocks(most int) []Block {
	const labelWidth = 16
	if p.Grants == nil {
		const none = "The files that come with this repository add no allow rule, hook, MCP server or environment variable."
		return []Block{prose(styled.Plain, none)}
	}
	var list List
	for _, group := range p.Grants {
		list.add(styled.Faint.Of("  "+grantWords[group.Kind].label).Fit(labelWidth), p.grantRows(group, most)...)
	}
	if p.Stack.Trust != layers.Trusted && slices.ContainsFunc(p.Grants, GrantGroup.needsNoTrustHeadless) {
		const headless = "claude -p and the SDK never ask for trust. They load all of this, " +
			"except allow rules and extra folders."
		list.add(nil, styled.Faint.Of(headless))
	}
	return []Block{heading(p.grantsLead()), list}
}

func (g GrantGroup) needsNoTrustHeadless() bool {
	return g.Kind != grants.AllowRules && g.Kind != grants.WorkIn
}

// grantRows gives a row to each command and each sweeping grant, and one row to all the others.
func (p *Project) grantRows(group GrantGroup, most int) (rows []styled.Line) {
	const longest = 400
	isCommand := group.Kind == grants.RunHooks || group.Kind == grants.RunPrograms || group.Kind == grants.StartServers
	var names []redact.Text
	for _, grant := range AtMost(group.Grants, most) {
		where := styled.Faint.Of(" (" + p.Resolution.Where(&grant.Place) + ")")
		switch text := styled.Plain.Of(grant.Shown).Cut(longest); {
		case grant.Sweeping() != "":
			rows = append(rows, text.In(styled.Danger).Join(where).Add(styled.Plain, ". "+phrase.Sentence(grant.Sweeping())))
		case isCommand:
			rows = append(rows, text.Join(where))
		default:
			names = append(names, text.Text())
		}
	}
	rest := redact.Join(names, ", ")
	if more := len(group.Grants) - most; more > 0 {
		rest = redact.TrimSpace(rest + " and " + phrase.Number(more) + " more")
	}
	if rest != "" {
		rows = append(rows, styled.Plain.Of(rest))
	}
	return rows
}
