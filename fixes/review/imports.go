package review

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// ofImports names each file that an @ newly puts into conversations, unless Claude could read it freely anyway.
func (s *sides) ofImports() (changes []*Change) {
	isKnown := map[string]bool{}
	for _, old := range s.before.imports() {
		isKnown[old.Path] = true
	}
	for _, each := range s.after.imports() {
		if isKnown[each.Path] || !s.revealsMore(each.Path) {
			continue
		}
		isKnown[each.Path] = true
		change := s.unjudgedIn(each.Importer, "An @ import will put "+s.after.Stack.Short(each.Path)+" into conversations")
		change.Line = each.Line
		if reach.IsSecret(s.after.Resolution, each.Path) {
			change.Warning = "its name suggests that it holds secrets"
		}
		changes = append(changes, change)
	}
	return changes
}

// imports includes those of skills and commands, whose paths start at the project.
func (s *side) imports() []layers.Import {
	all := reach.Imports(s.Resolution)
	for _, skill := range s.Skills() {
		all = append(all, s.Stack.ImportsIn(skill.File.Path, skill.File.Source(), s.Stack.Project)...)
	}
	return all
}

// systemFolders tell a path from a name such as @/components, which is how JavaScript imports.
var systemFolders = strings.Fields(
	`Library Users Volumes c data dev etc home media mnt opt private proc root run srv sys
	tmp usr var workspace workspaces`,
)

// revealsMore reports whether an import can show Claude something that is not plainly its to read.
// Deny rules stop an import, but ask rules do not.
func (s *sides) revealsMore(p string) bool {
	target := s.after.Stack.Disk.Resolve(p)
	verdict := s.after.Decide(resolve.Call{Tool: rule.Read, Subject: p}, inManual)
	switch {
	case verdict.Cause.Refuses():
		return false
	case reach.IsSecret(s.after.Resolution, target):
		return true
	case !host.Within(target, s.top):
		first, _, _ := strings.Cut(target[1:], "/")
		return slices.Contains(systemFolders, first) || strings.HasPrefix(s.top, "/"+first+"/")
	case s.after.Stack.Disk.Stat(target) != nil:
		return slices.ContainsFunc(verdict.Rules, isRestriction)
	}
	// What git ignores is in no snapshot. A name with no ending is likelier a person's or a package's.
	ending := strings.TrimRight(path.Ext(p), ".,:;!?)")
	return ending != "" && ending != ".md" && !strings.Contains(p, "$")
}
