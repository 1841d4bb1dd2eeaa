package fixes

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"permtui/layers"
)

// markVersion starts each mark. Those without it are of version 1; see [MigrateMarks].
const markVersion = "2:"

// Marks identifies the finding, for marking it as intended. Each item has a mark of its own, so a mark holds however
// items are grouped or masked, and a new item shows again.
func (f *Finding) Marks(project string) (marks []string) {
	for _, part := range f.byFile() {
		marks = append(marks, part.marksInOneFile(project)...)
	}
	return marks
}

func (f *Finding) marksInOneFile(project string) (marks []string) {
	subjects := []string{""}
	if f.Items != nil {
		subjects = f.itemTexts()
		if f.File.Layer == layers.User {
			project = "" // the user's rules are the same in every project
		}
	}
	kind := f.Check.ID.storedName(f.Kind)
	for _, shown := range subjects {
		subject := f.Check.ID.storedName(shown)
		digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %t %q", f.File.Path, project, kind, f.Exposes, subject))
		marks = append(marks, fmt.Sprintf("%s%s:%x", markVersion, f.Check.ID, digest[:16]))
	}
	return marks
}

// SetAside splits off the findings that the user has marked as intended. It drops those that the team accepts.
func SetAside(findings []*Finding, project string, stored []string) (open, intended []*Finding) {
	isStored := setOf(MigrateMarks(stored, findings, project))
	for _, finding := range findings {
		switch {
		case finding.IsAccepted:
		case holdsAll(isStored, finding.Marks(project)):
			intended = append(intended, finding)
		default:
			open = append(open, finding)
		}
	}
	return open, intended
}

func setOf(marks []string) map[string]bool {
	set := map[string]bool{}
	for _, mark := range marks {
		set[mark] = true
	}
	return set
}

func holdsAll(set map[string]bool, marks []string) bool {
	return !slices.ContainsFunc(marks, func(mark string) bool { return !set[mark] })
}
