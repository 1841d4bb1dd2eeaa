package reach

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/resolve"
	"permtui/resolve/rule"
)

//go:embed secrets.txt
var secretsText string

// secretNames holds the patterns of secrets.txt, by section.
var secretNames = sync.OnceValue(func() map[string][]string {
	sections := map[string][]string{}
	for line := range strings.Lines(secretsText) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			for _, pattern := range words[1:] {
				sections[words[0]] = append(sections[words[0]], strings.ReplaceAll(pattern, "%20", " "))
			}
		}
	}
	return sections
})

// listedAs returns the first pattern of a section that matches a name, or is empty.
func listedAs(section, name string) string {
	name = strings.ToLower(name)
	for _, pattern := range secretNames()[section] {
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

// folderListedAs returns the first folder of a relative path that a section lists, or is empty.
func folderListedAs(section, file string) string {
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		if listedAs(section, name) != "" {
			return name
		}
	}
	return ""
}

// IsSecret reports whether a file's name is that of a secret. The folders above the project do not count.
func IsSecret(r *resolve.Resolution, p string) bool {
	return patternOf(strings.TrimPrefix(p, r.Stack.Project+"/")) != ""
}

// patternOf is the pattern for the kind of secret that a file may be by its relative path, or is empty.
func patternOf(file string) string {
	name := path.Base(file)
	exact := "**/" + rule.EscapePath(name)
	if slices.Contains(secretNames()["private"], name) {
		return exact
	}
	if slices.Contains(secretNames()["code"], path.Ext(name)) {
		return ""
	}
	pattern, folder := listedAs("secret", name), folderListedAs("folder", file)
	switch {
	case pattern == "" && folder == "", isPublic(name), folderListedAs("testdata", file) != "":
		return ""
	case pattern == "":
		return "**/" + folder + "/**"
	case pattern == "*"+path.Ext(name):
		return "**/" + pattern
	}
	return exact
}

var withoutExampleHosts = strings.NewReplacer("example.com", "", "example.org", "")

// isPublic does not take example.com.key for an example.
func isPublic(name string) bool { return listedAs("public", withoutExampleHosts.Replace(name)) != "" }

// isSharedIfCommitted reports whether a relative path is one that projects put into git on purpose.
func isSharedIfCommitted(file string) bool {
	name := path.Base(file)
	return listedAs("private", name) != "" || listedAs("dummy", name) != "" || folderListedAs("fixture", file) != ""
}
