package grants

import (
	"maps"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/schema"
	"permtui/layers/settings"
	"permtui/resolve"
)

// SandboxApproval is the title of the grant by which sandboxed commands run without asking.
const SandboxApproval = "the sandbox's approval of commands"

// ofTheWhole lists what the files decide together.
func ofTheWhole(r *resolve.Resolution) (found []*Grant) {
	if s := r.Sandbox; s.Enabled.On && s.AutoAllow.On {
		cause := s.AutoAllow
		if cause.File == nil || !cause.File.FromRepository() && s.Enabled.File.FromRepository() {
			cause = s.Enabled
		}
		approval := newGrant(SetSandbox, cause.File, cause.Offset, "commands run inside it without asking")
		found = append(found, approval.comparedAs(SandboxApproval, ""))
	}
	if folder := r.MemoryFolder(); folder != "" {
		found = append(found, unlisted(nil, 0, "free use of "+r.Stack.Tilde(folder)+" for memory", ""))
	}
	if r.MainAgent != nil {
		agent := unlisted(nil, 0, "running as the subagent "+r.MainAgent.Shown(), "")
		agent.Restricts, agent.OnlyRestricts = true, true
		found = append(found, agent)
	}
	return found
}

func unlisted(f *layers.File, offset int, name redact.Text, value string) *Grant {
	return newGrant(Unlisted, f, offset, "").comparedAs(name, value)
}

func ofServers(r *resolve.Resolution) (found []*Grant) {
	for _, server := range r.Stack.Servers() {
		if !server.File.FromRepository() || server.Plugin != nil && !r.PluginIsOn(server.Plugin) {
			continue
		}
		grant := newGrant(StartServers, server.File, server.Offset, server.Shown())
		if isApprovedBeforehand(r, server) {
			grant.Shown += " (starts without asking)"
		}
		grant.comparedAs(
			"the MCP server "+redact.Show(server.Name),
			server.Name+jsondoc.Canonical(server.Raw, "description", "type"),
		)
		command := redact.JoinWords(server.Words) + "\n" + server.Helper
		grant.runs(command, server.Plugin)
		grant.JSON = server.Raw
		found = append(found, grant.judgedBy(func() redact.Text { return judgeCommand(r, command) }))
	}
	return found
}

func ofSkillCommands(r *resolve.Resolution) (found []*Grant) {
	for _, skill := range r.Skills() {
		if !skill.File.FromRepository() {
			continue
		}
		for _, command := range skill.InlineCommands() {
			grant := newGrant(RunPrograms, skill.File, command.Offset, "in "+skill.Shown()+": "+redact.Show(command.Text))
			grant.comparedAs("a command in "+skill.Shown(), command.Text).runs(command.Text, skill.Plugin)
			found = append(found, grant.judgedBy(func() redact.Text { return judgeCommand(r, command.Text) }))
		}
	}
	return found
}

// ofListings covers where a marketplace in the repository takes each plugin from.
func ofListings(r *resolve.Resolution) (found []*Grant) {
	for _, plugin := range r.Stack.Plugins {
		if listing := plugin.Listing; listing.File != nil && r.PluginIsOn(plugin) {
			name := "the source of the plugin " + redact.Show(plugin.ID)
			source := jsondoc.Canonical(listing.Raw, "description", "keywords", "category")
			found = append(found, unlisted(listing.File, listing.Offset, name, source))
		}
	}
	return found
}

func ofPrograms(r *resolve.Resolution, f *layers.File) (found []*Grant) {
	for _, program := range f.Programs {
		grant := newGrant(RunPrograms, f, program.Offset, program.Shown())
		grant.comparedAs("what "+redact.Show(program.Key)+" runs", program.Value).runs(program.Value, nil)
		if grant.judgedBy(func() redact.Text { return judgeCommand(r, program.Value) }).Sweeping() != "" {
			grant.Shown = redact.Show(program.Key) + ": " + redact.Show(program.Value)
		}
		found = append(found, grant)
	}
	for _, server := range f.ApprovedServers {
		name := "the approval of the MCP server " + redact.Show(server.Text)
		found = append(found, unlisted(f, server.Offset, name, server.Text))
	}
	return found
}

func ofPlugins(f *layers.File) (found []*Grant) {
	for _, marketplace := range f.Marketplaces {
		name := "marketplace " + redact.Show(marketplace.Key)
		grant := newGrant(LoadPlugins, f, marketplace.Offset, name+" from "+redact.ShowValue(marketplace.Value))
		found = append(found, grant.comparedAs("the "+name, marketplace.Key+jsondoc.Canonical(marketplace.Raw)))
	}
	for _, id := range slices.Sorted(maps.Keys(f.Plugins)) {
		if f.Plugins[id].On {
			grant := newGrant(LoadPlugins, f, f.Plugins[id].Offset, redact.Show(id))
			found = append(found, grant.comparedAs("the plugin "+grant.Shown, id))
		}
	}
	return found
}

// ofTunings lists each opening of the sandbox. Whether it is a hole is the check sandbox-gap's to judge.
func ofTunings(r *resolve.Resolution, f *layers.File) (found []*Grant) {
	for _, tuning := range f.Tunings {
		if tuning.IsDefault && !isSetOtherwise(r, tuning) {
			continue
		}
		grant := unlisted(f, tuning.Offset, nameOfTuning(tuning), tuning.Value)
		grant.Restricts, grant.OnlyRestricts = tuning.Restricts, !tuning.Permits
		grant.IsUnknown = isUnknownToSandbox(tuning.Key)
		if tuning.Permits && strings.HasPrefix(tuning.Key, settings.KeySandbox+".") {
			key := tuning.Key[strings.LastIndexByte(tuning.Key, '.')+1:]
			grant.Kind = SetSandbox
			grant.Shown = redact.Show(key) + " " + redact.Show(strings.Trim(string(tuning.Shown()), `"`))
		}
		found = append(found, grant)
	}
	for _, exempt := range f.ReadExempt {
		if f.Layer == layers.Flags {
			found = append(found, unlisted(f, exempt.Offset, "an exemption from the block on reads", exempt.Text))
		}
	}
	return found
}

// isUnknownToSandbox finds a key of the sandbox that the published types lack.
func isUnknownToSandbox(key string) bool {
	names := strings.Split(key, ".")
	return names[0] == settings.KeySandbox && schema.Of(names...).Kind() == schema.AnyKind &&
		len(schema.Of(names...).Words()) == 0
}

func isSetOtherwise(r *resolve.Resolution, tuning settings.Tuning) bool {
	differs := func(other settings.Tuning) bool { return other.Key == tuning.Key && other.Value != tuning.Value }
	return slices.ContainsFunc(r.Stack.Files, func(f *layers.File) bool { return slices.ContainsFunc(f.Tunings, differs) })
}

// nameOfTuning shows the values of the sandbox, and names of servers. Others may be long or private.
func nameOfTuning(tuning settings.Tuning) redact.Text {
	if strings.HasPrefix(tuning.Key, settings.KeySandbox+".") || strings.HasSuffix(tuning.Key, "jsonServers") {
		return redact.Show(tuning.Key) + ": " + tuning.Shown()
	}
	return "a value of " + redact.Show(tuning.Key)
}

// isApprovedBeforehand reports whether the settings spare a server of the repository its question.
func isApprovedBeforehand(r *resolve.Resolution, server layers.Server) bool {
	isApproved := r.SwitchedOn(settings.AllMCPServers) != nil
	for _, f := range r.Stack.Files {
		if f.State != layers.Loaded {
			continue
		}
		if slices.Contains(settings.Texts(f.DisabledServers), server.Name) {
			return false
		}
		isApproved = isApproved || slices.Contains(settings.Texts(f.ApprovedServers), server.Name)
	}
	return isApproved && server.File.Format == layers.ServersJSON
}
