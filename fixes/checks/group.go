package checks

import (
	"cmp"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/edit"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// A groupKey gathers like items, so that 300 leftovers are one finding and one key.
type groupKey struct {
	file       *layers.File // nil for a group across files
	layer      layers.Layer // of the files of such a group
	kind       string
	optIn      fixes.OptIn
	exposes    bool
	isAccepted bool
}

type group struct {
	groupKey
	items []fixes.Item
}

type groups []*group

func (gs *groups) add(key groupKey, item fixes.Item) {
	if item.Rule != nil {
		key.file = item.Rule.File
	} else if item.Dir != nil {
		key.file = item.Dir.File
	}
	gs.addAt(key, item)
}

// addAcrossFiles gathers an item of key's file with those of the layer's other files, so that a mistake which was
// copied into every skill is one finding. What the team accepts is kept apart.
func (gs *groups) addAcrossFiles(a *fixes.Audit, key groupKey, item fixes.Item) {
	item.File, key.file = key.file, nil
	key.layer, key.isAccepted = item.File.Layer, a.Accepts(item.File, &item)
	gs.addAt(key, item)
}

func (gs *groups) addAt(key groupKey, item fixes.Item) {
	at := slices.IndexFunc(*gs, func(g *group) bool { return g.groupKey == key })
	if at < 0 {
		at = len(*gs)
		*gs = append(*gs, &group{groupKey: key})
	}
	(*gs)[at].items = append((*gs)[at].items, item)
}

// finding starts the group's finding.
func (g *group) finding(severity fixes.Severity, tag, message redact.Text, offered ...fixes.Fix) fixes.Finding {
	slices.SortStableFunc(g.items, func(a, b fixes.Item) int {
		return cmp.Or(strings.Compare(cmp.Or(a.File, g.file).Path, cmp.Or(b.File, g.file).Path), a.Offset()-b.Offset())
	})
	return fixes.Finding{
		Severity: severity,
		File:     cmp.Or(g.items[0].File, g.file),
		Offset:   g.items[0].Offset(),
		Tag:      tag,
		Message:  message,
		Items:    g.items,
		Fixes:    offered,
		OptIn:    g.optIn,
		Exposes:  g.exposes,
		Kind:     g.kind,
	}
}

// lone returns the only item's text, if there is just one and it is short enough for a sentence.
func lone(items []fixes.Item) (shown redact.Text, isLone bool) {
	const longest = 60
	if len(items) != 1 {
		return "", false
	}
	shown = items[0].Shown()
	return shown, len(shown) <= longest
}

// subjectOf names some rules: the rule itself where there is only one.
func subjectOf(items []fixes.Item) redact.Text {
	if shown, isLone := lone(items); isLone {
		return "The " + redact.Name(items[0].Rule.List) + " rule " + shown
	}
	return phrase.Count(len(items), "rule")
}

// hasRewrites reports whether any of the items has a correction.
func (g *group) hasRewrites() bool {
	return slices.ContainsFunc(g.items, func(item fixes.Item) bool { return item.Rewrites != nil })
}

func (g *group) subject() redact.Text { return subjectOf(g.items) }

// says makes a sentence about the group's rules, with the verb that agrees with their number.
func (g *group) says(one, many, rest redact.Text) redact.Text {
	return g.subject() + " " + g.plural(one, many) + " " + rest
}

func (g *group) them() redact.Text { return g.plural("it", "them") }

// directoriesAddNothing ends a sentence about the group's directories. It names the entry where there is only one.
func (g *group) directoriesAddNothing() redact.Text {
	if len(g.items) == 1 {
		return g.items[0].Shown() + " has no effect."
	}
	return phrase.Number(len(g.items)) + " entries have no effect."
}

func (g *group) plural(one, many redact.Text) redact.Text {
	return phrase.Plural(len(g.items), one, many)
}

// fixOfEach makes a fix that can also be taken for only some of the items.
func (g *group) fixOfEach(id fixes.FixID, label redact.Text, change func(*plan.Plan, []fixes.Item)) fixes.Fix {
	editOf := func(items []fixes.Item) func(*plan.Plan) {
		return func(p *plan.Plan) { change(p, items) }
	}
	return fixes.Fix{ID: id, Label: label, Edit: editOf(g.items), EditOf: editOf}
}

// replacingFix puts texts in the place of each item.
func (g *group) replacingFix(id fixes.FixID, label redact.Text, texts func(*fixes.Item) []string) fixes.Fix {
	return g.fixOfEach(id, label, func(p *plan.Plan, items []fixes.Item) {
		if g.file.Format == layers.Markdown {
			replaceInFrontmatter(p, g.file, items, texts)
		} else {
			replaceItems(p, items, texts)
		}
	})
}

func replaceItems(p *plan.Plan, items []fixes.Item, texts func(*fixes.Item) []string) {
	replacements := make([]plan.Replacement, len(items))
	for i := range items {
		item := &items[i]
		replacements[i] = plan.Replacement{Rule: item.Rule, Dir: item.Dir, With: texts(item)}
	}
	p.Replace(replacements)
}

func removeItems(p *plan.Plan, items []fixes.Item) {
	replaceItems(p, items, func(*fixes.Item) []string { return nil })
}

// removingFix offers an edit under the id and label of a removal.
func (g *group) removingFix(remove func(*plan.Plan, []fixes.Item)) fixes.Fix {
	return g.fixOfEach(fixes.FixRemove, "Remove "+g.them(), remove)
}

func (g *group) removeFix() fixes.Fix { return g.removingFix(removeItems) }

// removeValuesFix is removeFix for items of any kind.
func (g *group) removeValuesFix() fixes.Fix {
	return g.removingFix(func(p *plan.Plan, items []fixes.Item) {
		offsets := make([]int, len(items))
		for i := range items {
			offsets[i] = items[i].Offset()
		}
		p.EditAsFound(g.file, func(doc *edit.Doc) error { return doc.RemoveAt(offsets...) })
	})
}

// rewriteFix replaces each rule with its Rewrites.
func (g *group) rewriteFix(id fixes.FixID, label redact.Text) fixes.Fix {
	return g.replacingFix(id, label, func(item *fixes.Item) []string { return item.Rewrites })
}

// addFix puts each rule's Rewrites after it. The old rule stays, so that a wrong guess cannot cost protection.
func (g *group) addFix(label redact.Text) fixes.Fix {
	return g.replacingFix(fixes.FixAdd, label, func(item *fixes.Item) []string {
		return append([]string{item.Rule.Text}, item.Rewrites...)
	})
}

// shownItem is other for a text that is masked already.
func shownItem(shown redact.Text, offset int, why redact.Text) fixes.Item {
	item := other(string(shown), offset, why)
	item.ShownAs = shown
	return item
}

// other makes an item of what is neither a rule nor a directory.
func other(text string, offset int, why redact.Text) fixes.Item {
	return fixes.Item{Other: &settings.Entry{Text: text, Offset: offset}, Why: why}
}
