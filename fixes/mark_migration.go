package fixes

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
)

// MigrateMarks replaces the marks of version 1 that belong to some findings. Such a mark is a hash of a whole finding
// as it was grouped and masked then, so only that finding can unlock it. The others stay as they are.
func MigrateMarks(stored []string, findings []*Finding, project string) []string {
	isOld := func(mark string) bool { return !strings.HasPrefix(mark, markVersion) }
	if !slices.ContainsFunc(stored, isOld) {
		return stored
	}
	isStored := setOf(stored)
	var replaced, added []string
	for _, finding := range findings {
		for _, f := range finding.byFile() {
			for _, marks := range f.version1Marks(project) {
				if holdsAll(isStored, marks) {
					replaced = append(replaced, marks...)
					added = append(added, f.Marks(project)...)
				}
			}
		}
	}
	isReplaced := setOf(replaced)
	kept := slices.DeleteFunc(slices.Clone(stored), func(mark string) bool { return isReplaced[mark] })
	return append(kept, slices.Sorted(maps.Keys(setOf(added)))...)
}

// version1Marks lists each set of marks by which the finding may have been set aside.
func (f *Finding) version1Marks(project string) (sets [][]string) {
	for _, show := range []func(string) redact.Text{redact.Verbatim, redact.Show, redact.ShowWithoutIDs} {
		items := f.itemTexts()
		for i, text := range items {
			items[i] = string(show(f.Check.ID.storedName(text)))
		}
		for _, kind := range f.version1Kinds() {
			sets = append(sets, []string{f.version1Mark(kind, project, items)})
		}
	}
	var parts []string
	for _, kind := range f.version1Parts() {
		parts = append(parts, f.version1Mark(kind, project, nil))
	}
	if parts != nil {
		sets = append(sets, parts)
	}
	return sets
}

// version1Kinds spells the kind as it was: with what its fix asks of the user, and whether it exposes.
func (f *Finding) version1Kinds() []string {
	kind := f.Check.ID.storedName(f.Kind)
	kinds := []string{kind}
	for _, optIn := range []string{"", " by choice", " for another file"} {
		if f.Exposes {
			optIn += " exposing"
		}
		kinds = append(kinds, kind+optIn)
	}
	if f.Check.ID == "inert-rule" && f.Kind == "unknown" {
		kinds = append(kinds, "harmless for another file")
	}
	return kinds
}

// version1Parts lists the kinds of the findings that the first release had in the place of this one.
func (f *Finding) version1Parts() []string {
	switch {
	case f.Check.ID == "misplaced-key":
		return strings.Split(strings.ReplaceAll(f.Kind, " permissions.", "\npermissions."), "\n")
	case f.Items == nil || f.Items[0].Dir == nil:
		return nil
	}
	parts := f.itemTexts()
	if f.Check.ID == "inert-rule" {
		for i := range parts {
			parts[i] = "directory " + parts[i]
		}
	}
	return parts
}

func (f *Finding) version1Mark(kind, project string, items []string) string {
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
