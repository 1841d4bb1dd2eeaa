package fixes

import (
	"errors"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// AddRules appends rules to a list.
func (p *Plan) AddRules(f *layers.File, list layers.List, texts ...string) {
	p.add(f, list.Key(), texts...)
}

func itemsOf(rules []*resolve.Rule) []Item {
	items := make([]Item, len(rules))
	for i, r := range rules {
		items[i].Rule = r
	}
	return items
}

// RemoveRules deletes rules from their files.
func (p *Plan) RemoveRules(rules []*resolve.Rule) {
	p.replaceRules(itemsOf(rules), func(Item) []string { return nil })
}

// MoveRules puts each rule into the file and list that to gives for it. A path
// rule is re-anchored so that it still means the same files.
func (p *Plan) MoveRules(rules []*resolve.Rule, to func(*resolve.Rule) (*layers.File, layers.List)) {
	type place struct {
		file *layers.File
		list layers.List
	}
	var places []place
	var moved []*resolve.Rule
	texts := map[place][]string{}
	for _, r := range rules {
		f, list := to(r)
		if f.State == layers.Repeated {
			f = p.After().Stack.File(f.SameAs)
		}
		if f == r.File && list == r.List {
			continue
		}
		if r.Negated() && list != layers.Allow && f != r.File || r.NotText {
			p.fail(errors.New(r.Shown() + " means nothing anywhere else: it cannot be moved"))
		}
		target := place{f, list}
		if texts[target] == nil {
			places = append(places, target)
		}
		texts[target], moved = append(texts[target], reanchored(p.Before, r, f)), append(moved, r)
	}
	for _, target := range places {
		p.AddRules(target.file, target.list, texts[target]...)
	}
	p.RemoveRules(moved)
}

// reanchored is a rule's text as it must read in another file.
func reanchored(r *resolve.Resolution, of *resolve.Rule, to *layers.File) string {
	anchor, pattern := rule.SplitAnchor(of.Spec)
	if of.Form != rule.Path || anchor != rule.AtSource || r.SourceDir(to) == r.Base(of) {
		return of.Text
	}
	return rule.Format(of.Tool, r.SpellPath(r.Base(of)+"/"+pattern, r.SourceDir(to)))
}
