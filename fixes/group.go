package fixes

import (
	"slices"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// A groupKey gathers like items, so that 300 leftovers are one finding and one key.
type groupKey struct {
	file    *layers.File
	kind    string
	pick    Pick
	exposes bool
}

type group struct {
	groupKey
	items []Item
}

type groups []*group

func (gs *groups) add(key groupKey, item Item) {
	key.file = item.Rule.File
	at := slices.IndexFunc(*gs, func(g *group) bool { return g.groupKey == key })
	if at < 0 {
		at, *gs = len(*gs), append(*gs, &group{groupKey: key})
	}
	(*gs)[at].items = append((*gs)[at].items, item)
}

// finding starts the group's finding.
func (g *group) finding(severity Severity, tag, message string, fixes ...Fix) Finding {
	slices.SortStableFunc(g.items, func(a, b Item) int { return a.Rule.Offset - b.Rule.Offset })
	kind := g.kind + [...]string{"", " by choice", " for another file"}[g.pick]
	if g.exposes {
		kind += " exposing"
	}
	return Finding{
		Severity: severity, File: g.file, Offset: g.items[0].Rule.Offset, Tag: tag, Message: message,
		Items: g.items, Fixes: fixes, Pick: g.pick, Exposes: g.exposes, kind: kind,
	}
}

// subject names the group's rules: the rule itself where there is only one.
func (g *group) subject() string {
	if len(g.items) == 1 {
		const longest = 60
		if shown := g.items[0].Rule.Shown(); len(shown) <= longest {
			return "The " + g.items[0].Rule.List.String() + " rule " + shown
		}
	}
	return Count(len(g.items), "rule")
}

func (g *group) by(one, many string) string { return by(len(g.items), one, many) }

func (g *group) removeFix() Fix {
	return Fix{ID: FixRemove, Label: "Remove " + g.by("it", "them"), Edit: func(p *Plan) {
		p.replaceRules(g.items, func(Item) []string { return nil })
	}}
}

// rewriteFix replaces each rule with its Rewrites.
func (g *group) rewriteFix(id FixID, label string) Fix {
	return Fix{ID: id, Label: label, Edit: func(p *Plan) {
		p.replaceRules(g.items, func(item Item) []string { return item.Rewrites })
	}}
}

// written yields the rules that stand in a loaded file, whether or not they can match.
// A file that is off only for its size counts too: tidying is its cure.
func (a *audit) written(lists ...layers.List) func(func(*resolve.Rule) bool) {
	return func(yield func(*resolve.Rule) bool) {
		for _, list := range lists {
			for _, r := range a.Rules[list] {
				if (r.Status != resolve.Lost || onlyTooLarge(r.File)) && !yield(r) {
					return
				}
			}
		}
	}
}

func onlyTooLarge(f *layers.File) bool { return len(f.Faults) == 1 && f.Faults[0].Size }

// works reports whether by has its say wherever of does.
func works(by, of *resolve.Rule) bool {
	return by.Flaw == rule.Sound && (by.File == of.File || by.Status == resolve.InEffect && by.File.Layer != layers.Flags)
}

// provided reports whether a rule with this text would add nothing to what is in effect.
func provided(r *resolve.Resolution, text string, list layers.List, f *layers.File) bool {
	draft := r.Draft(text, list, f)
	inEffect := func(other *resolve.Rule) bool {
		return other.Status == resolve.InEffect || other.Status == resolve.Held
	}
	return r.Covering(draft, list, inEffect) != nil || list == layers.Ask && r.Covering(draft, layers.Deny, inEffect) != nil
}
