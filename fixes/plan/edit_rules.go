package plan

import (
	"fmt"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// AddRules appends rules to a list.
func (p *Plan) AddRules(f *layers.File, list settings.List, texts ...string) {
	p.Add(f, list.Key(), texts...)
}

// RemoveRules deletes rules from their files.
func (p *Plan) RemoveRules(rules []*resolve.Rule) {
	removals := make([]Replacement, len(rules))
	for i, r := range rules {
		removals[i].Rule = r
	}
	p.Replace(removals)
}

// MoveRules puts each rule into the file and list that to gives for it. A path
// rule is re-anchored so that it still means the same files.
func (p *Plan) MoveRules(rules []*resolve.Rule, to func(*resolve.Rule) (*layers.File, settings.List)) {
	type place struct {
		file *layers.File
		list settings.List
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
		if r.Negated() && list != settings.Allow && f != r.File || r.NotText {
			p.Fail(fmt.Errorf("%s cannot be moved, because it would mean nothing anywhere else", r.Shown()))
		}
		target := place{f, list}
		if texts[target] == nil {
			places = append(places, target)
		}
		texts[target] = append(texts[target], Reanchored(p.Before, r, f))
		moved = append(moved, r)
	}
	for _, target := range places {
		p.AddRules(target.file, target.list, texts[target]...)
	}
	p.RemoveRules(moved)
}

// Reanchored is a rule's text as it must read in another file.
func Reanchored(r *resolve.Resolution, of *resolve.Rule, to *layers.File) string {
	anchor, pattern := rule.SplitAnchor(of.Spec)
	if of.Form != rule.Path || anchor != rule.AtSource || r.SourceDir(to) == r.Base(of) {
		return of.Text
	}
	return rule.Format(of.Tool, r.SpellPath(r.Base(of), pattern, r.SourceDir(to)))
}

// AddAsInProject appends a rule that is spelt for a project's files. In another it is re-anchored.
func (p *Plan) AddAsInProject(f *layers.File, list settings.List, text string) {
	p.AddRules(f, list, Reanchored(p.Before, p.Before.Draft(text, list, p.File(layers.Local)), f))
}
