package reach

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permtui/layers/secretfile"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// ParseExpected is [Parse] for a team's expectation.
func ParseExpected(r *resolve.Resolution, text string) ([]*Target, error) {
	if strings.TrimSpace(text) == Secrets {
		return UsualSecrets(r), nil
	}
	return Parse(r, text)
}

// UsualSecrets is what a team means by [Secrets]: the usual names wherever they may come. It depends on the settings
// and on what is committed, and on no other file, so it is the same in a fresh clone and on a developer's machine.
func UsualSecrets(r *resolve.Resolution) (targets []*Target) {
	project := r.Stack.Project
	shared := sharedFiles(r)
	hidesShared := func(pattern string) bool {
		return slices.ContainsFunc(shared, func(file string) bool { return doublestar.MatchUnvalidated(pattern, file) })
	}
	patterns := slices.Clone(secretfile.Section("always"))
	for _, pattern := range secretfile.Section("usual") {
		if hidesShared(pattern) { // hiding a file that git tracks would break git diff, and the tests that read it
			pattern = strings.TrimPrefix(pattern, "**/")
		}
		if !hidesShared(pattern) {
			patterns = append(patterns, pattern)
		}
	}
	for _, pattern := range patterns {
		target := secretTarget(r, futureFiles(project, pattern), "")
		target.addCommitted(r, func(p string) bool {
			file, isBelow := strings.CutPrefix(p, project+"/")
			return isBelow && doublestar.MatchUnvalidated(pattern, file) && isSecretIfCommitted(r, file)
		})
		targets = append(targets, target)
	}
	targets = append(targets, otherCommittedSecrets(r, patterns)...)
	for _, dir := range r.AsTrusted().RelativeBases(settings.Deny)[1:] {
		for _, pattern := range patterns {
			if strings.HasPrefix(pattern, "**/") { // a rule for the project's top counts nowhere else
				targets = append(targets, secretTarget(r, futureFiles(dir, pattern), ""))
			}
		}
	}
	for _, place := range secretfile.Section("home")[:usualAtHome] {
		if r.Stack.Home != "" {
			targets = append(targets, secretTarget(r, filesAtHome(r, place), HomeSecrets))
		}
	}
	return targets
}

// otherCommittedSecrets returns the secrets of rarer names that git holds, which every clone has too.
func otherCommittedSecrets(r *resolve.Resolution, usual []string) (targets []*Target) {
	history := r.Stack.History(r.Stack.Project)
	if history == nil {
		return nil
	}
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(history.AddedIn)) {
		p := path.Join(history.Root, name)
		file, isBelow := strings.CutPrefix(p, r.Stack.Project+"/")
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file) }
		if isBelow && isSecretIfCommitted(r, file) && !slices.ContainsFunc(usual, matches) {
			paths = append(paths, p)
		}
	}
	for _, files := range gather(r.Stack.Project, paths) {
		target := secretTarget(r, files, ProjectSecrets)
		target.addCommitted(r, nil)
		targets = append(targets, target)
	}
	return targets
}

// usualAtHome is how many of the places at home, from the first, count whether or not they exist.
const usualAtHome = 2

// FutureSecrets is the names to deny in some folders, even where there is no such file yet.
func FutureSecrets(dirs ...string) (all []*Files) {
	for _, dir := range dirs {
		for _, pattern := range secretfile.Section("always") {
			all = append(all, futureFiles(dir, pattern))
		}
	}
	return all
}

// futureFiles makes up a file at the top of a pattern, and one in a folder that no rule names if it reaches there.
func futureFiles(dir, pattern string) *Files {
	files := &Files{Family: rule.Read, Dir: dir, Pattern: pattern}
	name := strings.NewReplacer("**/", "", "**", "any", ".env*", ".env", "*", "any").Replace(pattern)
	files.Paths = []string{path.Join(dir, name)}
	if strings.HasPrefix(pattern, "**/") {
		files.Paths = append(files.Paths, path.Join(dir, "any/folder", name))
	}
	return files
}

// sharedFiles lists, by relative path, the files that git tracks, that have a usual name, and that are no secret.
func sharedFiles(r *resolve.Resolution) (shared []string) {
	project := r.Stack.Project
	found, _ := r.Stack.FindFiles(project, int(Thorough), func(dir, name string) bool {
		file := strings.TrimPrefix(dir+"/"+name, project+"/")
		mayBeUsual := secretfile.ListedAs("secret", name) != "" || strings.Contains("/"+file, "/secrets/")
		return mayBeUsual && !isSecretIfCommitted(r, file)
	})
	for _, p := range r.Stack.InGit(found...) {
		shared = append(shared, strings.TrimPrefix(p, project+"/"))
	}
	return shared
}

// isSecretIfCommitted judges a relative path.
func isSecretIfCommitted(r *resolve.Resolution, file string) bool {
	return patternOf(file) != "" && !isSharedIfCommitted(file) && r.Stack.IsSearched(file)
}
