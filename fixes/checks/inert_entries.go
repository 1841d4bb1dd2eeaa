package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/edit"
	"permtui/fixes/guess"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// The rest of inert-rule: entries that do not work, among the directories and in the sandbox's and auto mode's lists.

func findGlobDirectories(a *fixes.Audit) {
	var found groups
	for i := range a.Directories {
		dir := &a.Directories[i]
		if dir.Status == resolve.Lost || !strings.Contains(dir.Entry.Text, "*") {
			continue
		}
		key := groupKey{kind: "directory", optIn: fixes.NeedsCheckName}
		item := fixes.Item{Dir: dir, Why: "the * is taken as part of the folder's name"}
		if plain := strings.TrimRight(dir.Entry.Text, "/*"); plain != "" && !strings.Contains(plain, "*") {
			key.kind = "rewritable directory"
			item.Rewrites = []string{plain}
		}
		found.add(key, item)
	}
	for _, g := range found {
		message := "additionalDirectories takes no wildcards, so " + g.directoriesAddNothing()
		finding := g.finding(fixes.Warning, "NO EFFECT", message, g.removeFix())
		if g.items[0].Rewrites != nil {
			finding.Fixes = g.correctionFixes()
		}
		a.Report(finding)
	}
}

func findFaultySandboxEntries(a *fixes.Audit) {
	var found groups
	for _, f := range a.Stack.Files {
		for _, list := range settings.SandboxLists {
			for _, entry := range f.Sandbox.Lists[list] {
				if why, meant := guess.WhySandboxEntryFails(list, entry.Text); why != "" && f.State == layers.Loaded {
					item := other(entry.Text, entry.Offset, why)
					item.Rewrites = []string{meant}
					found.add(groupKey{file: f, kind: "sandbox", optIn: fixes.NeedsCheckName, exposes: !list.Opens()}, item)
				}
			}
		}
	}
	for _, g := range found {
		message := g.plural("This entry", "These entries") + " in the sandbox's settings will not work as written."
		a.Report(g.finding(fixes.Warning, "NO EFFECT", message, rewriteValuesFix(g)))
	}
}

// rewriteValuesFix puts each item's one rewrite in its place.
func rewriteValuesFix(g *group) fixes.Fix {
	return g.fixOfEach(fixes.FixRewrite, "Correct "+g.them(), func(p *plan.Plan, items []fixes.Item) {
		p.EditAsFound(g.file, func(doc *edit.Doc) error {
			// The last goes first, so that the offsets before it stay true.
			for _, item := range slices.Backward(items) {
				if err := doc.ReplaceAt(item.Offset(), jsondoc.Quote(item.Rewrites[0])); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// builtInRules stands for auto mode's own rules in one of its lists.
const builtInRules = "$defaults"

// findReplacedAutoRules finds a list of auto mode's that drops the built-in blocks, which its author seldom means.
func findReplacedAutoRules(a *fixes.Audit) {
	for _, f := range a.Stack.Files {
		if f.State != layers.Loaded || !f.Layer.IsBeyondProject() {
			continue
		}
		for _, name := range []redact.Text{"soft_deny", "hard_deny"} {
			key := []string{settings.KeyAutoMode, string(name)}
			isOfList := func(tuning settings.Tuning) bool { return tuning.Key == strings.Join(key, ".") }
			keeps := func(tuning settings.Tuning) bool {
				return isOfList(tuning) && tuning.Value == jsondoc.Quote(builtInRules)
			}
			at := slices.IndexFunc(f.Tunings, isOfList)
			if at < 0 || slices.ContainsFunc(f.Tunings, keeps) {
				continue
			}
			keep := func(p *plan.Plan) { p.Add(f, key, builtInRules) }
			a.Report(fixes.Finding{
				Severity: fixes.Warning,
				File:     f,
				Offset:   f.Tunings[at].Offset,
				Tag:      "DROPS DEFAULTS",
				Kind:     string(name),
				OptIn:    fixes.NeedsCheckName,
				Message: "According to the docs, autoMode." + name + " replaces auto mode's built-in rules, " +
					`because it does not list "$defaults".`,
				Fixes: []fixes.Fix{{ID: fixes.FixAdd, Label: "Keep the built-in rules too", Edit: keep}},
			})
		}
	}
}
