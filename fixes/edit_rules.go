package fixes

import (
	"errors"
	"slices"

	"permtui/fixes/edit"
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
	p.replaceItems(itemsOf(rules), func(Item) []string { return nil })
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
	return rule.Format(of.Tool, r.SpellPath(r.Base(of), pattern, r.SourceDir(to)))
}

// An entryList is a list of texts in a file: one of the lists of rules, or the directories.
type entryList struct {
	file *layers.File
	key  string // under "permissions"
}

func listOf(item Item) entryList {
	if item.Rule == nil {
		return entryList{item.Dir.File, layers.KeyDirectories}
	}
	return entryList{item.Rule.File, item.Rule.List.String()}
}

func (l entryList) entriesIn(f *layers.File) []layers.Entry {
	for _, list := range layers.Lists {
		if list.String() == l.key {
			return f.Rules[list]
		}
	}
	return f.Directories
}

// replaceItems swaps each item, in place, for the texts that with gives and its list lacks.
func (p *Plan) replaceItems(items []Item, with func(Item) []string) {
	var lists []entryList
	itemsOf := map[entryList][]Item{}
	for _, item := range items {
		list := listOf(item)
		if itemsOf[list] == nil {
			lists = append(lists, list)
		}
		itemsOf[list] = append(itemsOf[list], item)
	}
	for _, list := range lists {
		p.replaceInList(list, itemsOf[list], with)
	}
}

func (p *Plan) replaceInList(list entryList, items []Item, with func(Item) []string) {
	entries := list.entriesIn(p.current(list.file))
	places := placesNow(list.entriesIn(list.file), entries)
	changes := map[int][]string{}
	var have map[string]bool
	for _, item := range items {
		at, stillThere := places(item.Offset())
		if !stillThere {
			continue
		}
		texts := with(item)
		if have == nil && texts != nil {
			have = map[string]bool{}
			for _, entry := range entries {
				have[entry.Text] = true
			}
		}
		if own := item.entry().Text; slices.Contains(texts, own) {
			have[own] = false
		}
		changes[at] = quoteAll(fresh(texts, have))
	}
	key := []string{layers.KeyPermissions, list.key}
	p.edit(list.file, func(doc *edit.Doc) error {
		if !doc.Get(key...).IsArray() {
			return edit.ErrInvalid
		}
		doc.Replace(key, changes)
		return nil
	})
}

// placesNow finds where an entry of an earlier version of a list, known by its offset, stands now.
// Of equal texts, the first is still the first.
func placesNow(earlier, now []layers.Entry) func(offset int) (at int, found bool) {
	placeOf := func(offset int) (int, bool) {
		return slices.BinarySearchFunc(earlier, offset, func(entry layers.Entry, offset int) int { return entry.Offset - offset })
	}
	if slices.Equal(earlier, now) {
		return placeOf
	}
	unmatched := make(map[string][]int, len(now))
	for at, entry := range now {
		unmatched[entry.Text] = append(unmatched[entry.Text], at)
	}
	moved := make([]int, len(earlier))
	for i, entry := range earlier {
		moved[i] = -1
		if places := unmatched[entry.Text]; len(places) > 0 {
			moved[i], unmatched[entry.Text] = places[0], places[1:]
		}
	}
	return func(offset int) (int, bool) {
		was, found := placeOf(offset)
		if !found {
			return 0, false
		}
		return moved[was], moved[was] >= 0
	}
}
