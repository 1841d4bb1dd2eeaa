package guess

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/extension"
	"permtui/layers/jsondoc"
	"permtui/layers/schema"
	"permtui/layers/settings"
)

// KeysOf lists the keys that an object's type names.
func KeysOf(of schema.Type) (keys []string) {
	for name := range of.Members {
		if name != "*" {
			keys = append(keys, name)
		}
	}
	return keys
}

// inventedNestedKeys are the names that people give the sandbox's keys, by their [settings.Spelling].
var inventedNestedKeys = map[string]string{
	"enable": "enabled", "autoallow": "autoAllowBashIfSandboxed", "autoallowbash": "autoAllowBashIfSandboxed",
	"allowedhosts": "allowedDomains", "allowdomains": "allowedDomains", "denydomains": "deniedDomains",
	"blockeddomains": "deniedDomains", "excludecommands": "excludedCommands",
	"allowunsandboxed": "allowUnsandboxedCommands", "deniedread": "denyRead", "deniedwrite": "denyWrite",
	"allowedwrite": "allowWrite", "writablepaths": "allowWrite", "additionaldirectories": "allowWrite",
}

// NestedKeyMeant returns where an unknown key under sandbox or autoMode belongs, if its value fits, or nil.
func NestedKeyMeant(key []string, value gjson.Result) []string {
	name := key[len(key)-1]
	if known, isInvented := inventedNestedKeys[settings.Spelling(name)]; isInvented {
		name = known
	}
	parents := [][]string{key[:len(key)-1]}
	if key[0] == settings.KeySandbox {
		parents = append(parents, []string{key[0]}, []string{key[0], "filesystem"}, []string{key[0], "network"})
	}
	for i, parent := range parents {
		near := settings.Nearest(name, KeysOf(schema.Of(parent...)))
		// Both filesystem and network have these, so only the key's own place tells which is meant.
		isAmbiguous := i > 0 && slices.Contains([]string{"allow", "ask", "deny", "enabled", "disabled"}, near)
		if meant := append(slices.Clone(parent), near); near != "" && !isAmbiguous && schema.Of(meant...).Fits(value) {
			return meant
		}
	}
	if meant := sandboxListMeant(key); meant != nil && value.IsArray() && schema.Of(meant...).Fits(value) {
		return meant
	}
	return nil
}

// sandboxListMeant goes by the words of all the keys that lead to a list, as in filesystem.write.additionalPaths.
func sandboxListMeant(key []string) []string {
	words := settings.Spelling(strings.Join(key[1:], " "))
	denies := containsAny(words, "deny", "denied", "block", "disallow", "forbid", "exclude")
	choose := func(parent, allowing, denying string) []string {
		if denies {
			return []string{settings.KeySandbox, parent, denying}
		}
		return []string{settings.KeySandbox, parent, allowing}
	}
	switch {
	case key[0] != settings.KeySandbox || containsAny(words, "readonly", "port", "credentials"):
		return nil
	case strings.Contains(words, "command") && containsAny(words, "exclu", "unsandbox", "bypass"):
		return []string{settings.KeySandbox, "excludedCommands"}
	case strings.Contains(words, "socket") && !denies:
		return []string{settings.KeySandbox, "network", "allowUnixSockets"}
	case containsAny(words, "domain", "host"):
		return choose("network", "allowedDomains", "deniedDomains")
	case strings.Contains(words, "writ"):
		return choose("filesystem", "allowWrite", "denyWrite")
	case strings.Contains(words, "read"):
		return choose("filesystem", "allowRead", "denyRead")
	}
	return nil
}

// SandboxKeyMeant is NestedKeyMeant for a key that stands outside sandbox altogether.
func SandboxKeyMeant(name string, value gjson.Result) []string {
	distinctive := []string{
		"excludedCommands", "autoAllowBashIfSandboxed", "allowUnsandboxedCommands", "failIfUnavailable", "allowedDomains",
		"denyRead", "denyWrite", "allowWrite", "allowRead", "deniedDomains", "allowUnixSockets", "allowLocalBinding",
		"network", "filesystem",
	}
	if !slices.Contains(distinctive, name) {
		return nil
	}
	return NestedKeyMeant([]string{settings.KeySandbox, name}, value)
}

// MeansHooks reports whether a top-level key is an invented name for hooks, such as hook or experimentalHooks.
func MeansHooks(name string, value gjson.Result) bool {
	spelt := settings.Spelling(name)
	isSetAside := containsAny(spelt, "disable", "old", "backup", "unused", "example", "optional")
	if name == settings.KeyHooks || isSetAside || !strings.HasSuffix(strings.TrimSuffix(spelt, "s"), "hook") {
		return false
	}
	for event := range jsondoc.Members(value) {
		if settings.Nearest(event.Str, settings.Events) != "" {
			return true
		}
	}
	return false
}

// FrontmatterKeyMeant reports whether a key about permissions does nothing in a kind of file, and the key that would.
func FrontmatterKeyMeant(kind extension.Kind, key string) (meant string, isWrong bool) {
	isSubagent := kind == extension.Subagent
	switch settings.Spelling(key) {
	case "allowedtools", "allowtools", "allowedtool", "tools":
		meant = "allowed-tools"
		if isSubagent {
			meant = "tools"
		}
	case "disallowedtools", "deniedtools", "disallowtools":
		meant = "disallowedTools"
		if !isSubagent && key != meant { // a skill reads both spellings
			meant = "disallowed-tools"
		}
	case "disablemodelinvocation":
		return "disable-model-invocation", !isSubagent && key != "disable-model-invocation"
	case "permissionmode", "permissionsmode":
		if isSubagent {
			meant = "permissionMode"
		}
	default:
		return "", false
	}
	return meant, key != meant
}
