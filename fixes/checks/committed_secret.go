package checks

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

var committedSecret = fixes.Check{
	ID:    "committed-secret",
	Title: "A credential in a file that git tracks",
	Explanation: `
Whoever can read the repository can read its settings' env block, its hooks and its .mcp.json. permtui reports a
	value there that has the form of a known token, or stands where a password would and is neither short nor a
	placeholder. It names the key and never shows the value.
Rotate the credential, since git's history keeps it. Set variables in settings.local.json or in your environment. In
	.mcp.json, write ${NAME}, which Claude Code fills in from the environment.`,
	Fixes:  []fixes.FixID{fixes.FixMove},
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure}},
	Find:   findCommittedSecrets,
}

func findCommittedSecrets(a *fixes.Audit) {
	const ofVariables = "variables"
	var found groups
	add := func(f *layers.File, kind, name string, offset int) {
		// Where there is no checkout to ask, the folder is as a clone or an archive left it.
		if f.FromRepository() && (a.Stack.Checkout.Root == "" || a.Stack.InGit(f.Path) != nil) {
			found.add(groupKey{file: f, kind: kind, optIn: fixes.NeedsCheckName}, other(name, offset, ""))
		}
	}
	files := a.Stack.EditableFiles()
	for _, plugin := range a.Stack.Plugins {
		files = append(files, plugin.Files...)
	}
	for _, f := range slices.DeleteFunc(files, func(f *layers.File) bool { return !f.FromRepository() }) {
		for _, variable := range f.Env {
			if isCredential(variable.Name + "=" + variable.Value) {
				add(f, ofVariables, variable.Name, variable.Offset)
			}
		}
		for _, server := range f.Servers {
			for _, key := range keysWithCredentials(gjson.Parse(server.Raw)) {
				add(f, "", key+" of the server "+server.Name, server.Offset)
			}
		}
		for _, hook := range f.Hooks {
			for _, key := range keysWithCredentials(gjson.Parse(hook.Raw)) {
				add(f, "", key+" of a "+string(hook.Event)+" hook", hook.Offset)
			}
		}
	}
	for _, g := range found {
		message := "This committed file holds " + g.plural("a credential", "credentials") +
			", which everyone with access to the repository can read. Rotate " + g.plural("it.", "them.")
		finding := g.finding(fixes.Error, "SECRET", message)
		if g.kind == ofVariables && g.file.Layer == layers.Project && g.file.State == layers.Loaded &&
			!a.Stack.File(layers.Local).Tracked {
			label := "Move " + g.them() + " to settings.local.json"
			finding.Fixes = []fixes.Fix{g.fixOfEach(fixes.FixMove, label, moveVariablesFrom(g.file))}
		}
		a.Report(finding)
	}
}

func moveVariablesFrom(f *layers.File) func(*plan.Plan, []fixes.Item) {
	return func(p *plan.Plan, items []fixes.Item) {
		for _, item := range items {
			key := []string{"env", item.Other.Text}
			// A value of the user's own is the one in force already.
			if _, hasOwn := p.File(layers.Local).Variable(item.Other.Text); hasOwn {
				p.Delete(f, key)
			} else {
				p.Move(f, key, p.File(layers.Local), key)
			}
		}
		p.Note("Rotate the credential, since git's history still has it. Teammates must now set the variable themselves.")
	}
}

// keysWithCredentials names the parts of a server or a hook that hold one.
func keysWithCredentials(definition gjson.Result) (keys []string) {
	words := []string{definition.Get("command").Str}
	for _, arg := range jsondoc.Items(definition.Get("args")) {
		words = append(words, arg.Str)
	}
	line := words[0]
	if len(words) > 1 {
		line = redact.JoinWords(words)
	}
	for key, text := range map[string]string{"the command": line, "the address": definition.Get("url").Str} {
		if isCredential(text) {
			keys = append(keys, key)
		}
	}
	for name, value := range jsondoc.Members(definition.Get("env")) {
		if isCredential(name.Str + "=" + value.Str) {
			keys = append(keys, "the variable "+name.Str)
		}
	}
	for name, value := range jsondoc.Members(definition.Get("headers")) {
		if isCredential(redact.JoinWords([]string{"curl", "-H", name.Str + ": " + value.Str})) {
			keys = append(keys, "the header "+name.Str)
		}
	}
	slices.Sort(keys)
	return keys
}

// placeholder matches what people write where a credential is to go, and a file that holds one.
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[/~.]|^op://|\$[{(A-Z_]|[<>{]|\.\.\.|xxxx|\*\*\*|0000|123456|your|example|sample|` +
		`change.?(me|this)|replace|placeholder|dummy|fake|insert|[_-]here|todo|(^|[_-])(test|dev|local|my)[_-]`)
})

// isCredential asks more than a rule's check does: teams commit weak passwords for local services on purpose.
func isCredential(text string) bool {
	const shortest = 12
	return slices.ContainsFunc(redact.Credentials(text), func(value string) bool {
		isOnlyWords := !strings.ContainsAny(value, "0123456789") &&
			(value == strings.ToLower(value) || value == strings.ToUpper(value))
		return len(value) >= shortest && !isOnlyWords && !placeholder().MatchString(value)
	})
}
