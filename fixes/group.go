package fixes

import (
	"slices"

	"permtui/layers"
	"permtui/resolve"
)

// A groupKey gathers like items, so that 300 leftovers are one finding and one key.
type groupKey struct {
	file    *layers.File
	kind    string
	naming  Naming
	exposes bool
}

type group struct {
	groupKey
	items []Item
}

type groups []*group

func (gs *groups) add(key groupKey, item Item) {
	if item.Rule != nil {
		key.file = item.Rule.File
	} else {
		key.file = item.Dir.File
	}
	at := slices.IndexFunc(*gs, func(g *group) bool { return g.groupKey == key })
	if at < 0 {
		at, *gs = len(*gs), append(*gs, &group{groupKey: key})
	}
	(*gs)[at].items = append((*gs)[at].items, item)
}

// finding starts the group's finding.
func (g *group) finding(severity Severity, tag, message string, fixes ...Fix) Finding {
	slices.SortStableFunc(g.items, func(a, b Item) int { return a.Offset() - b.Offset() })
	kinds := []string{Unnamed: g.kind, ByCheck: g.kind + " by choice", ByFix: g.kind + " for another file"}
	for i := range kinds {
		if g.exposes {
			kinds[i] += " exposing"
		}
	}
	return Finding{
		Severity: severity, File: g.file, Offset: g.items[0].Offset(), Tag: tag, Message: message,
		Items: g.items, Fixes: fixes, Naming: g.naming, Exposes: g.exposes, kind: kinds[g.naming], formerKinds: kinds,
	}
}

// subject names the group's rules: the rule itself where there is only one.
func (g *group) subject() string {
	if len(g.items) == 1 {
		const longest = 60
		if shown := g.items[0].Shown(); len(shown) <= longest {
			return "The " + g.items[0].Rule.List.String() + " rule " + shown
		}
	}
	return Count(len(g.items), "rule")
}

// directories names the group's directories: the entry itself where there is only one.
func (g *group) directories() string {
	if len(g.items) == 1 {
		return g.items[0].Shown()
	}
	return Number(len(g.items)) + " entries"
}

func (g *group) by(one, many string) string { return by(len(g.items), one, many) }

func (g *group) removeFix() Fix {
	return Fix{ID: FixRemove, Label: "Remove " + g.by("it", "them"), Edit: func(p *Plan) {
		p.replaceItems(g.items, func(Item) []string { return nil })
	}}
}

// rewriteFix replaces each rule with its Rewrites.
func (g *group) rewriteFix(id FixID, label string) Fix {
	return Fix{ID: id, Label: label, Edit: func(p *Plan) {
		p.replaceItems(g.items, func(item Item) []string { return item.Rewrites })
	}}
}

// addFix puts each rule's Rewrites after it. The old rule stays, so that a wrong guess cannot cost protection.
func (g *group) addFix(label string) Fix {
	return Fix{ID: FixAdd, Label: label, Edit: func(p *Plan) {
		p.replaceItems(g.items, func(item Item) []string { return append([]string{item.Rule.Text}, item.Rewrites...) })
	}}
}

// written yields the rules that stand in a loaded file, whether or not they can match.
// A file that is off only for its size counts too: tidying is its cure.
func (a *audit) written(lists ...layers.List) func(func(*resolve.Rule) bool) {
	return func(yield func(*resolve.Rule) bool) {
		for _, list := range lists {
			for _, r := range a.Rules[list] {
				if (r.Status != resolve.Lost || r.File.OnlyTooLarge()) && !yield(r) {
					return
				}
			}
		}
	}
}

// countsBeside returns a test for the rules that are read along with of.
func countsBeside(of *resolve.Rule) func(*resolve.Rule) bool {
	return func(other *resolve.Rule) bool {
		return other.File == of.File || other.Status == resolve.InEffect && other.File.Layer != layers.Flags
	}
}
