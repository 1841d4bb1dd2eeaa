package layers

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
)

// The user's own scripts are opened only in fixed folders. The consent dialog comes before the user's settings are
// read, so it could not list a script that only those settings name.

// scriptFolders are where people keep the scripts of their own hooks.
func scriptFolders(configDir string) []string {
	return []string{host.Under(configDir, "hooks"), host.Under(configDir, "scripts")}
}

var scriptEndings = strings.Fields(".sh .bash .zsh .py .js .cjs .mjs .ts .rb .pl .ps1")

// TextOfOwnScript returns a script in one of the user's script folders. It is empty without consent, for a link that
// leads out of them, and for a file that may hold data, such as .env.
func (s *Stack) TextOfOwnScript(p string) string {
	gate := s.newGate()
	target := gate.Resolve(p)
	holdsIt := func(folder string) bool { return folder != "" && host.Within(target, gate.Resolve(folder)) }
	info := gate.Stat(target)
	if info == nil || !slices.ContainsFunc(scriptFolders(s.ConfigDir), holdsIt) {
		return ""
	}
	isProgram := path.Ext(target) == "" && info.Mode().Perm()&0o111 != 0
	if !isProgram && !slices.Contains(scriptEndings, path.Ext(target)) {
		return ""
	}
	return gate.ReadUpTo(target, host.OnHost, maxTextSize).Bytes
}
