// Package secretfile knows secret files by their names, which secrets.txt lists.
package secretfile

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed secrets.txt
var secretsText string

// sections holds the patterns of secrets.txt, by section.
var sections = sync.OnceValue(func() map[string][]string {
	found := map[string][]string{}
	for line := range strings.Lines(secretsText) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			for _, pattern := range words[1:] {
				found[words[0]] = append(found[words[0]], strings.ReplaceAll(pattern, "%20", " "))
			}
		}
	}
	return found
})

// ListedAs returns the first pattern of a section that matches a name, or is empty.
func ListedAs(section, name string) string {
	name = strings.ToLower(name)
	for _, pattern := range sections()[section] {
		// Every file of a project comes here, and nearly all differ in the last character.
		if last := pattern[len(pattern)-1]; last != '*' && !strings.HasSuffix(name, string(last)) {
			continue
		}
		if matches, _ := path.Match(pattern, name); matches {
			return pattern
		}
	}
	return ""
}

// FolderListedAs returns the first folder of a relative path that a section lists, or is empty.
func FolderListedAs(section, file string) string {
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		if ListedAs(section, name) != "" {
			return name
		}
	}
	return ""
}

var withoutExampleHosts = strings.NewReplacer("example.com", "", "example.org", "")

// IsPublic does not take example.com.key for an example.
func IsPublic(name string) bool { return ListedAs("public", withoutExampleHosts.Replace(name)) != "" }

// Section returns the patterns of one section. Do not change them.
func Section(name string) []string { return sections()[name] }

// MayBe reports whether a path may be a secret's, wherever it lies and whether or not git tracks it.
func MayBe(file string) bool {
	name := path.Base(file)
	isListed := ListedAs("secret", name) != "" || ListedAs("private", name) != "" || FolderListedAs("folder", file) != ""
	isAtHome := func(place string) bool { return strings.HasSuffix(file, place) && strings.Contains(place, "/") }
	return (isListed || slices.ContainsFunc(Section("home"), isAtHome)) && !IsPublic(name) &&
		!slices.Contains(Section("code"), path.Ext(name))
}
