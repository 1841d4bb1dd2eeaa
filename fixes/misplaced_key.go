package fixes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/fixes/edit"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/resolve"
)

var misplacedKey = Check{
	ID:    "misplaced-key",
	Title: "A key that is misspelt, invented, misplaced or repeated",
	Explanation: `Claude Code passes over a key that it does not know, without a word. defaultMode, allow, ask, deny and additionalDirectories work only under "permissions", spelt exactly so. The names of command-line flags, such as permission-mode, allowedTools and dangerouslySkipPermissions, are not settings, though guides and chatbots offer them.

Of two equal keys only the last counts, so a second "permissions" or "deny" drops the first.

Only known mistakes and near misses are reported. Other unknown keys are usually harmless.`,
	Fixes: []FixID{FixMove, FixMerge, FixRemove},
	find:  findMisplacedKeys,
}

// topLevelKeys end up under "permissions" when a brace is misplaced.
var topLevelKeys = []string{layers.KeyHooks, "env", "model", "sandbox", layers.KeyStatusLine, "enableAllProjectMcpServers", string(layers.MeansSkipWarning)}

func findMisplacedKeys(a *audit) {
	for _, f := range a.Stack.Files {
		if f.Format != layers.ClaudeJSON || f.State != layers.Loaded {
			continue
		}
		var permissions gjson.Result
		a.judgeKeys(f, f.Document(), nil, func(name string, value gjson.Result) {
			switch {
			case name == layers.KeyPermissions:
				permissions = value
			case name == "mcpServers" && len(value.Map()) > 0:
				a.report(Finding{
					Severity: Warning, File: f, Offset: value.Index, Tag: "MISPLACED", kind: name, Message: "Claude Code does not read MCP servers from a settings file.",
					Fixes: []Fix{advice("Where they belong", "A project's servers go in .mcp.json; your own are added with:", "claude mcp add --scope user NAME COMMAND")},
				})
			case name != layers.KeyAutoLock && !slices.Contains(topLevelKeys, name):
				a.reportMisplaced(f, []string{name}, value)
			}
		})
		var guards, grants toolKeys
		a.judgeKeys(f, permissions, []string{layers.KeyPermissions}, func(name string, value gjson.Result) {
			var meant intent
			isToolKey := layers.MeaningOf(name) == "" && meant.readToolKey(name, value) && !meant.unclear && !meant.empty()
			switch {
			case slices.Contains(layers.PermissionKeys, name):
			case !isToolKey:
				a.reportMisplaced(f, []string{layers.KeyPermissions, name}, value)
			case meant.protects():
				guards.add(name, value)
			default:
				grants.add(name, value)
			}
		})
		a.reportToolKeys(f, &guards)
		a.reportToolKeys(f, &grants)
	}
}

// toolKeys are invented keys that each stand for a rule, such as "Read:~/x": true. A file may have thousands.
type toolKeys struct {
	names  []string
	offset int
	meant  intent
}

func (k *toolKeys) add(name string, value gjson.Result) {
	k.names, k.offset = append(k.names, name), cmp.Or(k.offset, value.Index)
	k.meant.readToolKey(name, value)
}

func (a *audit) reportToolKeys(f *layers.File, keys *toolKeys) {
	if keys.names == nil {
		return
	}
	var paths []string
	for _, name := range keys.names {
		paths = append(paths, layers.KeyPermissions+"."+name)
	}
	subject := redact.Show(paths[0])
	if more := len(paths) - 1; more > 0 {
		subject += " or " + Count(more, "more such key")
	}
	remove := func(p *Plan) {
		p.edit(f, func(doc *edit.Doc) error {
			doc.DeleteKeys([]string{layers.KeyPermissions}, keys.names)
			return nil
		})
	}
	move := func(p *Plan) {
		keys.meant.write(p, f)
		remove(p)
	}
	a.report(Finding{
		Severity: Warning, File: f, Offset: keys.offset, Tag: "MISPLACED", Exposes: keys.meant.protects(),
		Message: "Claude Code does not read " + subject + keys.meant.hint(),
		Fixes: []Fix{
			{ID: FixMove, Label: "Move " + by(len(paths), "it to where it works", "them to where they work"), Edit: move},
			{ID: FixRemove, Label: "Remove " + by(len(paths), "it", "them"), Edit: remove},
		},
		kind: strings.Join(paths, " "), formerParts: paths,
	})
}

// judgeKeys reports an object's repeated keys, and hands each key's last value to judge.
func (a *audit) judgeKeys(f *layers.File, object gjson.Result, parent []string, judge func(string, gjson.Result)) {
	var names []string
	values := map[string][]gjson.Result{}
	for key, value := range jsondoc.Members(object) {
		if values[key.Str] == nil {
			names = append(names, key.Str)
		}
		values[key.Str] = append(values[key.Str], value)
	}
	for _, name := range names {
		all := values[name]
		if key := append(slices.Clone(parent), name); len(all) > 1 && slices.Contains([]string{layers.KeyPermissions, layers.KeyHooks, "sandbox", "env"}, key[0]) {
			a.reportRepeated(f, key, all)
		}
		judge(name, all[len(all)-1])
	}
}

func (a *audit) reportRepeated(f *layers.File, key []string, values []gjson.Result) {
	lost := intent{unclear: key[0] != layers.KeyPermissions}
	for _, value := range values[:len(values)-1] {
		lost.unclear = key[0] != layers.KeyPermissions || !lost.read(key[len(key)-1], value, true) || lost.unclear
	}
	// A repeated mode is no loss: the last one is what has been in force.
	if lost.mode != layers.NoMode && f.Mode.Set {
		lost.mode = layers.NoMode
	}
	finding := Finding{
		Severity: Warning, File: f, Offset: values[0].Index, Tag: "REPEATED", Exposes: lost.protects(), kind: "repeated " + strings.Join(key, "."),
		Message: redact.Show(strings.Join(key, ".")) + " stands here more than once, and only the last counts.",
	}
	if lost.unclear {
		finding.Message += " Merge them in an editor."
	} else {
		finding.Fixes = []Fix{{ID: FixMerge, Label: "Merge them", Edit: func(p *Plan) {
			lost.within(a.Resolution, f).write(p, f)
			p.edit(f, func(doc *edit.Doc) error {
				doc.DeleteDuplicates(key)
				return nil
			})
		}}}
	}
	a.report(finding)
}

func (a *audit) reportMisplaced(f *layers.File, key []string, value gjson.Result) {
	name, nested := key[len(key)-1], len(key) > 1
	finding := Finding{Severity: Warning, File: f, Offset: value.Index, Tag: "MISPLACED", kind: strings.Join(key, ".")}
	remove := Fix{ID: FixRemove, Label: "Remove it", Edit: func(p *Plan) { p.delete(f, key) }}
	var meant intent
	if nested && slices.Contains(topLevelKeys, name) {
		meant.others = []setting{{[]string{name}, value.Raw}}
	} else if !meant.read(name, value, nested) {
		return
	}
	finding.Message = "Claude Code does not read " + redact.Show(strings.Join(key, ".")) + meant.hint()
	finding.aboutMode = meant.mode != layers.NoMode || meant.editorSwitch
	finding.Exposes, finding.Fixes = meant.protects(), []Fix{remove}
	moving := func(what *intent) func(*Plan) {
		return func(p *Plan) {
			what.write(p, f)
			p.delete(f, key)
		}
	}
	move, here := Fix{ID: FixMove, Label: "Move it to where it works", Edit: moving(&meant)}, meant.within(a.Resolution, f)
	toUser := meant.editorSwitch || f.Layer.InProject() && !resolve.WorksInProject(meant.mode, a.Stack.Release)
	if toUser {
		move.Label = "Move it to user settings: all projects"
	}
	switch {
	case meant.unclear:
		finding.Naming = ByFix
	case meant.empty():
	case toUser && !here.empty():
		finding.Fixes = []Fix{{ID: FixMerge, Label: "Keep only what works in this file", Edit: moving(here)}, move, remove}
	case toUser && !f.Personal(), meant.editorSwitch:
		finding.Fixes, finding.Naming = []Fix{remove, move}, ByCheck
	default:
		finding.Fixes = []Fix{move, remove}
		if meant.mode != layers.NoMode && f.Mode.Mode != meant.mode {
			finding.Naming = ByCheck
		}
	}
	a.report(finding)
}
