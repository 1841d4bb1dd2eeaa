package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/fixes/edit"
	"permtui/fixes/guess"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/schema"
	"permtui/layers/settings"
	"permtui/resolve"
)

var misplacedKey = fixes.Check{
	ID:    "misplaced-key",
	Title: "An unknown, misplaced or repeated key",
	Explanation: `
Claude Code silently ignores a key that it does not know. defaultMode, allow, ask, deny and additionalDirectories
	work only under "permissions", spelt exactly so. Command-line flags such as permission-mode, allowedTools and
	dangerouslySkipPermissions are not settings, whatever guides say.
If a key appears twice, only the last counts, so a second "permissions" or "deny" drops the first.
The keys under sandbox and autoMode and in frontmatter are checked too. A skill reads only allowed-tools, and a
	subagent only tools. autoMode is never read from a project's files.
Under permissions and sandbox, every unknown key is reported unless it is empty or a comment. Elsewhere they are
	usually harmless, so only known mistakes and near misses are.`,
	Fixes:  []fixes.FixID{fixes.FixMove, fixes.FixMerge, fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: mayHaveAllowed}, {Topic: fixes.IgnoredModes, If: isAboutMode}},
	Find:   findMisplacedKeys,
}

// topLevelKeys end up under "permissions" when a brace is misplaced.
var topLevelKeys = []string{
	settings.KeyHooks,
	"env",
	"model",
	settings.KeySandbox,
	settings.KeyAutoMode,
	settings.KeyStatusLine,
	"enableAllProjectMcpServers",
	string(settings.MeansSkipWarning),
}

func findMisplacedKeys(a *fixes.Audit) {
	for _, f := range a.Stack.Files {
		if f.Format != layers.ClaudeJSON || f.State != layers.Loaded {
			continue
		}
		var permissions gjson.Result
		judgeKeys(a, f, f.Document(), nil, func(name string, value gjson.Result) {
			switch {
			case name == settings.KeyPermissions:
				permissions = value
			case name == settings.KeySandbox || name == settings.KeyAutoMode:
				judgeNestedKeys(a, f, []string{name}, value)
			case guess.SandboxKeyMeant(name, value) != nil:
				reportWrongKey(a, f, []string{name}, value, guess.SandboxKeyMeant(name, value))
			case slices.Contains(settings.Events, name) && value.IsArray() && !isEmpty(value):
				reportWrongKey(a, f, []string{name}, value, []string{settings.KeyHooks, name})
			case guess.MeansHooks(name, value):
				reportWrongKey(a, f, []string{name}, value, []string{settings.KeyHooks})
			case name == settings.KeyServers && len(value.Map()) > 0:
				reportServers(a, f, value)
			case name != settings.KeyAutoLock && !slices.Contains(topLevelKeys, name):
				reportMisplaced(a, f, []string{name}, value)
			}
		})
		var restrictions, grants toolKeys
		judgeKeys(a, f, permissions, []string{settings.KeyPermissions}, func(name string, value gjson.Result) {
			var meant guess.Intent
			isToolKey := settings.MeaningOf(name) == "" && meant.ReadToolKey(name, value) && !meant.Unclear && !meant.Empty()
			switch {
			case slices.Contains(settings.PermissionKeys, name):
			case guess.SandboxKeyMeant(name, value) != nil:
				reportWrongKey(a, f, []string{settings.KeyPermissions, name}, value, guess.SandboxKeyMeant(name, value))
			case !isToolKey:
				reportMisplaced(a, f, []string{settings.KeyPermissions, name}, value)
			case meant.Protects():
				restrictions.add(name, value)
			default:
				grants.add(name, value)
			}
		})
		reportToolKeys(a, f, &restrictions)
		reportToolKeys(a, f, &grants)
		reportUserOnlyKeys(a, f)
	}
	for e := range ownExtensions(a) {
		judgeFrontmatter(a, e)
	}
}

func keyName(key []string) redact.Text { return redact.Show(strings.Join(key, ".")) }

// ignoredKey starts the finding for a key.
func ignoredKey(f *layers.File, offset int, key ...string) fixes.Finding {
	return fixes.Finding{
		Severity: fixes.Warning,
		File:     f,
		Offset:   offset,
		Tag:      "KEY IGNORED",
		Kind:     strings.Join(key, "."),
	}
}

func reportServers(a *fixes.Audit, f *layers.File, servers gjson.Result) {
	const how = "A project's servers go in .mcp.json. Add your own with:"
	finding := ignoredKey(f, servers.Index, settings.KeyServers)
	finding.Message = "Claude Code does not read MCP servers from a settings file."
	add := advice("Add each server where Claude Code reads it", how, "claude mcp add --scope user NAME COMMAND")
	finding.Fixes = []fixes.Fix{add}
	a.Report(finding)
}

// toolKeys are invented keys that each stand for a rule, such as "Read:~/x": true. A file may have thousands.
type toolKeys struct {
	names  []string
	offset int
	meant  guess.Intent
}

func (k *toolKeys) add(name string, value gjson.Result) {
	k.names = append(k.names, name)
	k.offset = cmp.Or(k.offset, value.Index)
	k.meant.ReadToolKey(name, value)
}

func reportToolKeys(a *fixes.Audit, f *layers.File, keys *toolKeys) {
	if keys.names == nil {
		return
	}
	var paths []string
	for _, name := range keys.names {
		paths = append(paths, settings.KeyPermissions+"."+name)
	}
	subject := redact.Show(paths[0])
	if more := len(paths) - 1; more > 0 {
		subject += " (and " + phrase.Number(more) + " more like it)"
	}
	remove := func(p *plan.Plan) {
		p.Edit(f, func(doc *edit.Doc) error {
			doc.DeleteKeys([]string{settings.KeyPermissions}, keys.names)
			return nil
		})
	}
	move := func(p *plan.Plan) {
		keys.meant.Write(p, f)
		remove(p)
	}
	them := phrase.Plural(len(paths), "it", "them")
	moveLabel := "Move " + them + " to where " + phrase.Plural(len(paths), "it works", "they work")
	finding := ignoredKey(f, keys.offset, strings.Join(paths, " "))
	finding.Exposes = keys.meant.Protects()
	finding.Message = "Claude Code ignores the key " + subject + keys.meant.Hint()
	finding.Fixes = []fixes.Fix{
		{ID: fixes.FixMove, Label: moveLabel, Edit: move},
		{ID: fixes.FixRemove, Label: "Remove " + them, Edit: remove},
	}
	a.Report(finding)
}

// keysThatLoseByRepeating hold several settings each, so that a second such key drops what the first one said.
var keysThatLoseByRepeating = []string{settings.KeyPermissions, settings.KeyHooks, settings.KeySandbox, "env"}

// judgeKeys reports an object's repeated keys, and hands each key's last value to judge.
func judgeKeys(a *fixes.Audit, f *layers.File, object gjson.Result, parent []string, judge func(string, gjson.Result)) {
	var names []string
	values := map[string][]gjson.Result{}
	for key, value := range jsondoc.Members(object) {
		// Renaming a key to _deny is how people switch it off.
		if isRemark(key.Str) || strings.HasPrefix(key.Str, "//") || strings.HasSuffix(key.Str, "_") {
			continue
		}
		if values[key.Str] == nil {
			names = append(names, key.Str)
		}
		values[key.Str] = append(values[key.Str], value)
	}
	for _, name := range names {
		all := values[name]
		if key := append(slices.Clone(parent), name); len(all) > 1 && slices.Contains(keysThatLoseByRepeating, key[0]) {
			reportRepeated(a, f, key, all)
		}
		judge(name, all[len(all)-1])
	}
}

func reportRepeated(a *fixes.Audit, f *layers.File, key []string, values []gjson.Result) {
	lost := guess.Intent{Unclear: key[0] != settings.KeyPermissions}
	for _, value := range values[:len(values)-1] {
		if key[0] == settings.KeyPermissions && !lost.Read(key[len(key)-1], value, guess.UnderPermissions) {
			lost.Unclear = true
		}
	}
	// A repeated mode is no loss: the last one is what has been in force.
	if lost.Mode != settings.NoMode && f.Mode.Set {
		lost.Mode = settings.NoMode
	}
	finding := fixes.Finding{
		Severity: fixes.Warning,
		File:     f,
		Offset:   values[0].Index,
		Tag:      "KEY REPEATED",
		Exposes:  lost.Protects(),
		Kind:     "repeated " + strings.Join(key, "."),
		Message:  "The key " + keyName(key) + " appears more than once, and Claude Code reads only the last one.",
	}
	if lost.Unclear {
		finding.Message += " Merge them in an editor."
	} else {
		finding.Fixes = []fixes.Fix{{
			ID:    fixes.FixMerge,
			Label: "Merge them",
			Edit: func(p *plan.Plan) {
				lost.Within(a.Resolution, f).Write(p, f)
				p.Edit(f, func(doc *edit.Doc) error {
					doc.DeleteDuplicates(key)
					return nil
				})
			},
		}}
	}
	a.Report(finding)
}

func reportMisplaced(a *fixes.Audit, f *layers.File, key []string, value gjson.Result) {
	name, level := key[len(key)-1], guess.AtTop
	if len(key) > 1 {
		level = guess.UnderPermissions
	}
	finding := ignoredKey(f, value.Index, key...)
	remove := removeKeyFix(f, key)
	var meant guess.Intent
	if level == guess.UnderPermissions && slices.Contains(topLevelKeys, name) {
		meant.MoveToTop(name, value)
	} else if !meant.Read(name, value, level) {
		if level == guess.UnderPermissions && !slices.Contains(guess.KeysOf(schema.Of(key[0])), name) {
			reportInventedKey(a, f, key, value)
		}
		return
	}
	finding.Message = "Claude Code ignores the key " + keyName(key) + meant.Hint()
	finding.AboutMode = meant.Mode != settings.NoMode || meant.EditorSwitch
	finding.Exposes = meant.Protects()
	finding.Fixes = []fixes.Fix{remove}
	moving := func(what *guess.Intent) func(*plan.Plan) {
		return func(p *plan.Plan) {
			what.Write(p, f)
			p.Delete(f, key)
		}
	}
	move := fixes.Fix{ID: fixes.FixMove, Label: "Move it to where it works", Edit: moving(&meant)}
	here := meant.Within(a.Resolution, f)
	toUser := meant.EditorSwitch || f.Layer.InProject() && !resolve.WorksInProject(meant.Mode, a.Stack.Release)
	if toUser {
		move.Label = moveToUserLabel
	}
	switch {
	case meant.Unclear:
		finding.OptIn = fixes.NeedsFixName
	case meant.Empty():
	case toUser && !here.Empty():
		finding.Fixes = []fixes.Fix{
			{ID: fixes.FixMerge, Label: "Keep only what works in this file", Edit: moving(here)},
			move,
			remove,
		}
	case toUser && !f.Personal(), meant.EditorSwitch:
		finding.Fixes = []fixes.Fix{remove, move}
		finding.OptIn = fixes.NeedsCheckName
	default:
		finding.Fixes = []fixes.Fix{move, remove}
		if meant.Mode != settings.NoMode && f.Mode.Mode != meant.Mode || overrulesAllows(a, f, &meant) {
			finding.OptIn = fixes.NeedsCheckName
		}
	}
	a.Report(finding)
}
