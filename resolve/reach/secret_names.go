package reach

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/secretfile"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// IsSecret reports whether a file's name is that of a secret. The folders above the project do not count.
func IsSecret(r *resolve.Resolution, p string) bool {
	return patternOf(strings.TrimPrefix(p, r.Stack.Project+"/")) != ""
}

// patternOf is the pattern for the kind of secret that a file may be by its relative path, or is empty.
func patternOf(file string) string {
	name := path.Base(file)
	exact := "**/" + rule.EscapePath(name)
	if slices.Contains(secretfile.Section("private"), name) {
		return exact
	}
	if slices.Contains(secretfile.Section("code"), path.Ext(name)) {
		return ""
	}
	pattern, folder := secretfile.ListedAs("secret", name), secretfile.FolderListedAs("folder", file)
	switch {
	case pattern == "" && folder == "", secretfile.IsPublic(name), secretfile.FolderListedAs("testdata", file) != "":
		return ""
	case pattern == "":
		return "**/" + folder + "/**"
	case pattern == "*"+path.Ext(name):
		return "**/" + pattern
	}
	return exact
}

// isSharedIfCommitted reports whether a relative path is one that projects put into git on purpose.
func isSharedIfCommitted(file string) bool {
	name := path.Base(file)
	return secretfile.ListedAs("private", name) != "" || secretfile.ListedAs("dummy", name) != "" ||
		secretfile.FolderListedAs("fixture", file) != ""
}
