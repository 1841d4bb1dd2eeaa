package plan

import (
	"slices"

	"permtui/fixes/edit"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A Replacement is what is to stand in the place of one rule or directory. With no texts, it is removed.
type Replacement struct {
	Rule *resolve.Rule // nil for a directory
	Dir  *resolve.Directory
	With []string
}

func (r Replacement) entry() *settings.Entry {
	if r.Rule == nil {
		return &r.Dir.Entry
	}
	return r.Rule.Entry
}

// An entryList is a list of texts in a file: one of the lists of rules, or the directories.
type entryList struct {
	file *layers.File
	key  string // under "permissions"
}

func listOf(item Replacement) entryList {
	if item.Rule == nil {
		return entryList{item.Dir.File, settings.KeyDirectories}
	}
	return entryList{item.Rule.File, item.Rule.List.String()}
}

func (l entryList) entriesIn(f *layers.File) []settings.Entry {
	for _, list := range settings.Lists {
		if list.String() == l.key {
			return f.Rules[list]
		}
	}
	return f.Directories
}

// Replace makes each replacement in place. It leaves out the texts that the list has already.
func (p *Plan) Replace(items []Replacement) {
	var lists []entryList
	itemsOf := map[entryList][]Replacement{}
	for _, item := range items {
		list := listOf(item)
		if itemsOf[list] == nil {
			lists = append(lists, list)
		}
		itemsOf[list] = append(itemsOf[list], item)
	}
	for _, list := range lists {
		p.replaceInList(list, itemsOf[list])
	}
}

func (p *Plan) replaceInList(list entryList, items []Replacement) {
	entries := list.entriesIn(p.Current(list.file))
	places := placesNow(list.entriesIn(list.file), entries)
	changes := map[int][]string{}
	var have map[string]bool
	for _, item := range items {
		at, stillThere := places(item.entry().Offset)
		if !stillThere {
			continue
		}
		texts := item.With
		if have == nil && texts != nil {
			have = map[string]bool{}
			for _, entry := range entries {
				have[entry.Text] = true
			}
		}
		if own := item.entry().Text; slices.Contains(texts, own) {
			have[own] = false
		}
		changes[at] = jsondoc.QuoteAll(fresh(texts, have))
	}
	key := []string{settings.KeyPermissions, list.key}
	p.Edit(list.file, func(doc *edit.Doc) error {
		if !doc.Get(key...).IsArray() {
			return edit.ErrInvalid
		}
		doc.Replace(key, changes)
		return nil
	})
}

// placesNow finds where an entry of an earlier version of a list, known by its offset, stands now.
// Of equal texts, the first is still the first.
func placesNow(earlier, now []settings.Entry) func(offset int) (at int, found bool) {
	placeOf := func(offset int) (int, bool) {
		return slices.BinarySearchFunc(earlier, offset,
			func(entry settings.Entry, offset int) int { return entry.Offset - offset })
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
			moved[i] = places[0]
			unmatched[entry.Text] = places[1:]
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
