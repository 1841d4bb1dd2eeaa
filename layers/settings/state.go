package settings

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// A State is Claude Code's .claude.json, which holds trust.
type State struct {
	// Settings holds the permissions that people put there by mistake.
	Settings Settings
	projects object
	servers  gjson.Result
}

// ParseState makes out what it can; a damaged file trusts nothing.
func ParseState(text string) *State {
	top := objectOf(jsondoc.Root(jsondoc.Plain(text, jsondoc.Strict)))
	state := &State{projects: objectOf(top["projects"]), servers: top[KeyServers]}
	state.Settings.readPermissions(objectOf(top[KeyPermissions]))
	state.Settings.Hooks = ParseHooks(top[KeyHooks])
	return state
}

// entryOf takes a folder as its system spells it.
func (s *State) entryOf(folder string) object {
	var found object
	for _, key := range keysOf(folder) {
		if entry, isKnown := s.projects[key]; isKnown && !found[keyTrust].Bool() {
			found = objectOf(entry)
		}
	}
	return found
}

const keyTrust = "hasTrustDialogAccepted"

// keysOf lists the keys that a folder may have. Started from VS Code, Claude Code writes a drive in lower case.
func keysOf(folder string) []string {
	if strings.HasPrefix(folder, "/") || folder == "" {
		return []string{folder}
	}
	slashed := strings.ReplaceAll(folder, `\`, "/")
	drive := strings.ToLower(folder[:1])
	return []string{slashed, folder, drive + slashed[1:], drive + folder[1:]}
}

// Trusts reports whether the trust dialog was accepted for a folder. On Windows only the key with slashes and the
// drive as it is spelt counts. Recorded: "windows trust".
func (s *State) Trusts(folder string) bool {
	return objectOf(s.projects[keysOf(folder)[0]])[keyTrust].Bool()
}

// AllowedTools returns the rules that old releases kept for a folder.
func (s *State) AllowedTools(folder string) []Entry {
	return entriesOf(s.entryOf(folder)["allowedTools"])
}

// Servers returns the user's MCP servers: those for every project, and those for a folder.
func (s *State) Servers(folder string) []Server {
	return append(ParseServers(s.servers), ParseServers(s.entryOf(folder)[KeyServers])...)
}

// Projects lists the folders that Claude Code has been started in, as their system spells them.
func (s *State) Projects() []string { return slices.Collect(maps.Keys(s.projects)) }
