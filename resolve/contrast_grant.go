package resolve

import (
	"maps"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// A grant is something in effect besides modes, rules and switches.
type grant struct {
	grantKey
	name  string // ready for display
	place *Place // nil where no one line says it
}

// A grantKey is what a grant does. Two with the same key are no change, wherever they stand.
type grantKey struct {
	kind       string
	command    string // of a hook; not for display
	value      string // not for display
	guards     bool   // losing it loosens
	onlyGuards bool   // gaining it does not
}

func (r *Resolution) grants() []grant {
	grants := slices.Concat(r.grantsOfTheWhole(), r.hookGrants(), r.serverGrants(), r.inlineGrants())
	for _, f := range r.Stack.Files {
		if f.State == layers.Loaded {
			grants = slices.Concat(grants, valueGrants(f), programGrants(f))
		}
	}
	return grants
}

func (r *Resolution) grantsOfTheWhole() (grants []grant) {
	add := func(name string, key grantKey, place *Place) {
		key.kind = name
		grants = append(grants, grant{key, name, place})
	}
	if s := r.Sandbox; r.Sandbox.Approves() {
		place := &Place{s.Enabled.File, s.Enabled.Offset}
		if s.AutoAllow.File != nil {
			place = &Place{s.AutoAllow.File, s.AutoAllow.Offset}
		}
		add("the sandbox's approval of commands", grantKey{}, place)
	}
	if folder := r.memoryFolder(); folder != "" {
		add("free use of "+r.Stack.Tilde(folder)+" for memory", grantKey{}, nil)
	}
	if r.MainAgent != nil {
		add("running as the subagent "+r.MainAgent.Shown(), grantKey{guards: true, onlyGuards: true}, nil)
	}
	return grants
}

// hookGrants counts a script in the repository as part of its hook.
func (r *Resolution) hookGrants() (grants []grant) {
	for _, hook := range r.WrittenHooks() {
		isSkipped := r.Stack.Launch.SkipsExtensions && hook.File.Layer != layers.Managed && hook.File.Layer != layers.Flags
		if isSkipped || !r.Admits(hook) {
			continue
		}
		event := redact.Show(string(hook.Event))
		name := "a " + event + " hook in " + r.Stack.NameOf(hook.File)
		if hook.IsOwn() {
			name = "permtui's " + event + " hook"
		}
		how := []string{hook.File.Path, hook.Matcher, hook.If, hook.Kind, hook.URL, r.CodeOf(hook)}
		if hook.InBackground {
			how = append(how, "in the background")
		}
		key := grantKey{kind: event, command: hook.Line(), value: strings.Join(how, "\x00"), guards: hook.Decides()}
		grants = append(grants, grant{key, name, hook.Place()})
	}
	return grants
}

func (r *Resolution) serverGrants() (grants []grant) {
	for _, server := range r.Stack.Servers() {
		if server.File.FromRepository() {
			key := grantKey{kind: "server " + server.Name, value: server.Command + "\x00" + server.URL + "\x00" + server.Helper}
			grants = append(grants, grant{key, "the MCP server " + redact.Show(server.Name), &Place{server.File, server.Offset}})
		}
	}
	return grants
}

func (r *Resolution) inlineGrants() (grants []grant) {
	for _, skill := range r.Skills() {
		if !skill.File.FromRepository() {
			continue
		}
		for _, command := range skill.InlineCommands() {
			name := "a command in " + skill.Shown()
			grants = append(grants, grant{grantKey{kind: name, value: command.Text}, name, &Place{skill.File, command.Offset}})
		}
	}
	return grants
}

func valueGrants(f *layers.File) (grants []grant) {
	for _, variable := range f.Env {
		name := "the variable " + redact.Show(variable.Name)
		key := grantKey{kind: name, value: variable.Value, guards: variable.Name == ScrubVariable}
		grants = append(grants, grant{key, name, &Place{f, variable.Offset}})
	}
	for _, tuning := range f.Tunings {
		key := grantKey{kind: tuning.Key, value: tuning.Value, guards: tuning.Guards, onlyGuards: !tuning.Permits}
		grants = append(grants, grant{key, nameOfTuning(tuning), &Place{f, tuning.Offset}})
	}
	for _, exempt := range f.ReadExempt {
		if f.Layer == layers.Flags {
			const name = "an exemption from the block on reads"
			grants = append(grants, grant{grantKey{kind: name, value: exempt.Text}, name, &Place{f, exempt.Offset}})
		}
	}
	return grants
}

// nameOfTuning shows the sandbox's values. Auto mode's are prose, which may be long or private.
func nameOfTuning(tuning settings.Tuning) string {
	if strings.HasPrefix(tuning.Key, settings.KeySandbox+".") {
		return redact.Show(tuning.Key + ": " + tuning.Value)
	}
	return "a value of " + redact.Show(tuning.Key)
}

func programGrants(f *layers.File) (grants []grant) {
	add := func(name, value string, offset int) {
		grants = append(grants, grant{grantKey{kind: name, value: value}, name, &Place{f, offset}})
	}
	for _, program := range f.Programs {
		add("what "+program.Key+" runs", program.Value, program.Offset)
	}
	for _, marketplace := range f.Marketplaces {
		add("the marketplace "+redact.Show(marketplace.Key), marketplace.Value, marketplace.Offset)
	}
	for _, server := range f.ApprovedServers {
		add("the approval of the MCP server "+redact.Show(server.Text), "", server.Offset)
	}
	for _, id := range slices.Sorted(maps.Keys(f.Plugins)) {
		if f.Plugins[id].On {
			add("the plugin "+redact.Show(id), "", f.Plugins[id].Offset)
		}
	}
	return grants
}

func (c contrast) ofGrants() (differences []Difference) {
	had, has := c.before.grants(), c.after.grants()
	// A value or a hook that is only changed is one difference.
	type identity struct{ name, command string }
	identityOf := func(g grant) identity { return identity{g.name, g.command} }
	isReplaced := map[identity]bool{}
	for _, gained := range beyond(has, had) {
		isReplaced[identityOf(gained)] = !gained.onlyGuards
		differences = append(differences,
			Difference{Kind: OfGrant, Subject: gained.name, Place: gained.place, Gained: true, Loosens: !gained.onlyGuards})
	}
	for _, lost := range beyond(had, has) {
		if isReplaced[identityOf(lost)] {
			continue
		}
		differences = append(
			differences,
			Difference{Kind: OfGrant, Subject: lost.name, Place: lost.place, Loosens: lost.guards},
		)
	}
	return differences
}

// beyond returns what a holds and b does not, each once.
func beyond(a, b []grant) (more []grant) {
	isKnown := map[grantKey]bool{}
	for _, each := range b {
		isKnown[each.grantKey] = true
	}
	for _, each := range a {
		if !isKnown[each.grantKey] {
			isKnown[each.grantKey] = true
			more = append(more, each)
		}
	}
	return more
}
