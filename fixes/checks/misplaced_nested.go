package checks

import (
	"iter"
	"slices"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/extension"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/schema"
	"permtui/layers/settings"
)

// The rest of misplaced-key: the keys under sandbox and autoMode, and those of frontmatter.

// judgeNestedKeys reports the keys of an object that Claude Code does not know there.
func judgeNestedKeys(a *fixes.Audit, f *layers.File, parent []string, object gjson.Result) {
	known := guess.KeysOf(schema.Of(parent...))
	if known == nil {
		return
	}
	for name, value := range jsondoc.Members(object) {
		key := append(slices.Clip(parent), name.Str)
		switch {
		case slices.Contains(known, name.Str):
			judgeNestedKeys(a, f, key, value)
		case isRemark(name.Str):
		case !reportKeysMeant(a, f, key, value) && key[0] == settings.KeySandbox:
			reportInventedKey(a, f, key, value)
		}
	}
}

// reportKeysMeant reports an unknown key whose meaning is clear, or else such keys inside it.
func reportKeysMeant(a *fixes.Audit, f *layers.File, key []string, value gjson.Result) (isReported bool) {
	const deepest = 4
	if meant := guess.NestedKeyMeant(key, value); meant != nil {
		reportWrongKey(a, f, key, value, meant)
		return true
	}
	for name, inner := range jsondoc.Members(value) {
		if len(key) < deepest && inner.IsArray() && reportKeysMeant(a, f, append(slices.Clip(key), name.Str), inner) {
			isReported = true
		}
	}
	return isReported
}

// reportInventedKey reports a key under permissions or sandbox that stands for no setting at all.
func reportInventedKey(a *fixes.Audit, f *layers.File, key []string, value gjson.Result) {
	if isComment(key[len(key)-1]) || isEmpty(value) {
		return
	}
	finding := ignoredKey(f, value.Index, key...)
	finding.Message = "Claude Code has no setting " + keyName(key) + ", so this does nothing."
	if a.Stack.Release > release.NewestRecorded {
		finding.Severity = fixes.Note
		finding.Message = "permtui does not know the setting " + keyName(key) + ". Unless it is new, it does nothing."
	}
	finding.Fixes, finding.OptIn = []fixes.Fix{removeKeyFix(f, key)}, fixes.NeedsFixName
	a.Report(finding)
}

func isEmpty(value gjson.Result) bool {
	return value.IsArray() && len(value.Array()) == 0 || value.IsObject() && len(value.Map()) == 0
}

func reportWrongKey(a *fixes.Audit, f *layers.File, key []string, value gjson.Result, meant []string) {
	move := func(p *plan.Plan) {
		p.Move(f, key, f, meant)
		parent := key[:len(key)-1]
		if isEmpty(jsondoc.Find(p.Current(f).Document(), parent...)) {
			p.Delete(f, parent)
		}
	}
	finding := ignoredKey(f, value.Index, key...)
	finding.Fixes = []fixes.Fix{{ID: fixes.FixMove, Label: "Move it to where it works", Edit: move}, removeKeyFix(f, key)}
	// Putting the sandbox or one of its limits into effect can stop work that runs today.
	finding.OptIn = fixes.NeedsCheckName
	finding.Message = "Claude Code ignores the key " + keyName(key) + ". The right key is " + keyName(meant) + "."
	a.Report(finding)
}

// userOnlyKeys are passed over in both of a project's files.
var userOnlyKeys = [][]string{
	{settings.KeyAutoMode},
	{settings.KeySandbox, "network", "strictAllowlist"},
	{settings.KeySandbox, "filesystem", "disabled"},
}

func reportUserOnlyKeys(a *fixes.Audit, f *layers.File) {
	if !f.Layer.InProject() || f.Tunings == nil && !f.Switches[settings.ClassifyAllShell].Set {
		return
	}
	for _, key := range userOnlyKeys {
		value := jsondoc.Find(f.Document(), key...)
		if !value.Exists() || value.Type == gjson.False {
			continue
		}
		move := func(p *plan.Plan) { p.Move(f, key, p.File(layers.User), key) }
		finding := ignoredKey(f, value.Index, key...)
		finding.Fixes = []fixes.Fix{{ID: fixes.FixMove, Label: moveToUserLabel, Edit: move}, removeKeyFix(f, key)}
		finding.OptIn = fixes.NeedsFixName
		finding.Message = "Claude Code reads " + keyName(key) + " only from user and managed settings, not from a project."
		a.Report(finding)
	}
}

// judgeFrontmatter reports each key that belongs to the other kind of file, or is misspelt.
func judgeFrontmatter(a *fixes.Audit, e *layers.Extension) {
	for _, key := range e.Keys {
		meant, isWrong := guess.FrontmatterKeyMeant(e.Kind, key.Text)
		if !isWrong {
			continue
		}
		finding := ignoredKey(e.File, key.Offset, key.Text)
		finding.OptIn = fixes.NeedsCheckName
		finding.Message = "A " + redact.Name(e.Kind) + " ignores the key " + redact.Show(key.Text)
		isTaken := slices.ContainsFunc(e.Keys, func(other settings.Entry) bool { return other.Text == meant })
		switch {
		case isTaken:
			continue // the right key is there too, so nothing is lost
		case meant == "":
			finding.Message += ". Only a subagent has a mode of its own."
		case meant == "tools" && e.Kind == extension.Subagent:
			finding.Message += ", so it has every tool. The right key is tools."
		default:
			finding.Message += ". The right key is " + redact.Show(meant) + "."
		}
		if meant != "" {
			rename := func(p *plan.Plan) { p.RenameKey(e.File, key, meant) }
			finding.Fixes = []fixes.Fix{{ID: fixes.FixMove, Label: "Rename it to " + redact.Show(meant), Edit: rename}}
		}
		a.Report(finding)
	}
}

// ownExtensions yields the skills and subagents that the user or the team can fix.
func ownExtensions(a *fixes.Audit) iter.Seq[*layers.Extension] {
	return func(yield func(*layers.Extension) bool) {
		for _, e := range a.Stack.Extensions {
			if e.Plugin == nil && e.File.Path != "" && a.Loads(e) && !yield(e) {
				return
			}
		}
	}
}
