package fixes

import (
	"fmt"
	"hash/fnv"
	"slices"

	"permtui/layers"
	"permtui/layers/redact"
)

// Mark identifies the finding as it stands, for marking it as intended. A new rule in it makes a new mark.
func (f *Finding) Mark(project string) string {
	return f.markOf(f.Kind, project, f.ItemTexts((*Item).Shown))
}

// ItemTexts returns a text for each item.
func (f *Finding) ItemTexts(text func(*Item) string) []string {
	var texts []string
	for i := range f.Items {
		texts = append(texts, text(&f.Items[i]))
	}
	return texts
}

func (f *Finding) markOf(kind, project string, items []string) string {
	hash := fnv.New128a()
	fmt.Fprintln(hash, f.Check.ID, f.File.Path, kind)
	if items == nil || f.File.Layer != layers.User {
		fmt.Fprintln(hash, project)
	}
	for _, item := range items {
		fmt.Fprintln(hash, item)
	}
	return fmt.Sprintf("%s:%x", f.Check.ID, hash.Sum(nil))
}

// MarksIn returns those of the stored marks that set the finding aside, or nil if they do not.
// A mark holds whichever release stored it, however that one grouped findings or masked their rules.
func (f *Finding) MarksIn(stored []string, project string) []string {
	if len(stored) == 0 {
		return nil
	}
	unmasked := func(item *Item) string { return redact.Printable(item.entry().Text) }
	var found []string
	for _, items := range [][]string{f.ItemTexts((*Item).Shown), f.ItemTexts(unmasked)} {
		for _, kind := range append([]string{f.Kind}, f.FormerKinds...) {
			if mark := f.markOf(kind, project, items); slices.Contains(stored, mark) {
				found = append(found, mark)
			}
		}
	}
	if found != nil {
		return found
	}
	for _, part := range f.FormerParts {
		mark := f.markOf(part, project, nil)
		if !slices.Contains(stored, mark) {
			return nil
		}
		found = append(found, mark)
	}
	return found
}

// SetAside splits off the findings that the user has marked as intended.
func SetAside(findings []*Finding, project string, marks []string) (open, intended []*Finding) {
	for _, finding := range findings {
		if finding.MarksIn(marks, project) != nil {
			intended = append(intended, finding)
		} else {
			open = append(open, finding)
		}
	}
	return open, intended
}
