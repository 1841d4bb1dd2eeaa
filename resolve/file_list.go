package resolve

import (
	"slices"
	"sync"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve/parallel"
	"permtui/resolve/rule"
)

// A fileList is one list of one file, parsed. Resolutions that give the file the same status share it.
type fileList struct {
	file   *layers.File
	status Status
	rules  []*Rule

	indexing sync.Once
	indexed  *listIndex
}

func newFileList(f *layers.File, status Status, rules []*Rule) *fileList {
	return &fileList{file: f, status: status, rules: rules}
}

// index builds the list's index when it is first needed.
func (l *fileList) index() *listIndex {
	l.indexing.Do(func() { l.indexed = indexRules(l.file, l.rules) })
	return l.indexed
}

// mergeList gathers a list from every file. It takes from known what it need not parse again.
func (r *Resolution) mergeList(list settings.List, known []*fileList) {
	var rules [][]*Rule
	for _, f := range r.Stack.Files {
		if len(f.Rules[list]) == 0 {
			continue
		}
		status := r.listStatus(f, list)
		var own *fileList
		if at := slices.IndexFunc(known, func(l *fileList) bool { return l.file == f && l.status == status }); at >= 0 {
			own = known[at]
		} else {
			own = r.parseList(f, list, status)
		}
		r.lists[list] = append(r.lists[list], own)
		rules = append(rules, own.rules)
	}
	if len(rules) == 1 { // as from most viewpoints
		r.Rules[list] = rules[0]
	} else {
		r.Rules[list] = slices.Concat(rules...)
	}
}

func (r *Resolution) parseList(f *layers.File, list settings.List, status Status) *fileList {
	entries := f.Rules[list]
	store := make([]Rule, len(entries))
	rules := make([]*Rule, len(entries))
	const batchSize = 512
	parallel.For(len(entries), batchSize, func(i int) {
		entry := &entries[i]
		store[i] = Rule{
			Pattern: r.parse(entry.Text, list),
			Entry:   entry,
			File:    f,
			Index:   int32(i),
			List:    list,
			Status:  status,
		}
		if store[i].Flaw != rule.Sound && status != Lost {
			store[i].Status = Inert
		}
		rules[i] = &store[i]
	})
	return newFileList(f, status, rules)
}
