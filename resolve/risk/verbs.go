package risk

import (
	"slices"
	"strings"
	"unicode"
)

// The verbs that say what a script, a cloud command or an MCP tool does.
var (
	readVerbs = []string{
		"get", "list", "ls", "describe", "show", "view", "status", "search", "find", "read", "fetch", "logs", "log",
		"diff", "info", "inspect", "top", "version", "whoami", "explain", "history", "lookup", "resolve", "count",
		"template", "lint", "preview", "validate", "tail",
	}
	// plainReadVerbs name no cloud service.
	plainReadVerbs = []string{"get", "list", "ls", "describe", "show", "view", "read", "tail"}
	publishVerbs   = []string{
		"publish", "deploy", "release", "push", "upload", "send", "ship", "promote", "rollout", "prod", "production",
		"submit",
	}
	// changeVerbs publish where the thing that they change is somewhere else.
	changeVerbs = []string{
		"create", "add", "update", "edit", "set", "put", "post", "write", "apply", "patch", "merge", "comment", "reply",
		"review", "approve", "close", "reopen", "cp", "mv", "move", "sync", "install", "upgrade", "scale", "start",
		"restart", "enable", "disable", "invite", "share", "fork", "rename", "import", "rerun", "invoke", "up", "login",
	}
	destroyVerbs = []string{
		"delete", "del", "remove", "rm", "rb", "destroy", "drop", "purge", "prune", "wipe", "erase", "nuke", "reset",
		"truncate", "terminate", "kill", "stop", "cancel", "revoke", "uninstall", "rollback", "teardown", "drain",
		"flush", "fresh", "migrate", "archive", "down", "downgrade",
	}
	runVerbs = []string{"exec", "execute", "eval", "evaluate", "run", "shell", "bash", "ssh", "console", "tinker"}
	// secretNouns make even a read unsafe to call routine.
	secretNouns = []string{
		"secret", "secrets", "token", "password", "credentials", "key", "keys", "env", "vault", "parameter", "parameters",
	}
	// dataNouns are in the names of scripts that may replace data, such as db:schema:load.
	dataNouns = []string{"db", "database"}
)

// wordsOf splits a name such as db:drop, describe-instances or deleteRepo into
// lower-case words, which it adds to words.
func wordsOf(name string, words []string) []string {
	start := 0
	for i := 0; i <= len(name); i++ {
		isLetter := i < len(name) && unicode.IsLetter(rune(name[i]))
		startsWord := isLetter && i > 0 && unicode.IsUpper(rune(name[i])) && unicode.IsLower(rune(name[i-1]))
		if isLetter && !startsWord {
			continue
		}
		if i > start {
			words = append(words, strings.ToLower(name[start:i]))
		}
		start = i
		if !isLetter {
			start++
		}
	}
	return words
}

func anyOf(words, among []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(among, word) })
}

// ofScriptName is what a name such as deploy or db:drop adds to a script's risk.
func ofScriptName(name string) Risk {
	var risk Risk
	words := wordsOf(name, make([]string, 0, 8))
	if anyOf(words, publishVerbs) {
		risk |= Publishes
	}
	if anyOf(words, destroyVerbs) {
		risk |= Destroys
	}
	if anyOf(words, dataNouns) && !anyOf(words, readVerbs) {
		risk |= Unknown
	}
	return risk
}

// ofRemoteAction is the risk of an action on another system, by its name. It is 0 if the name has no known verb.
// The first verb decides, so that get_release reads; but a destructive one counts anywhere.
func ofRemoteAction(name string) Risk {
	words := wordsOf(name, make([]string, 0, 8))
	if anyOf(words, destroyVerbs) {
		return Network | Destroys
	}
	for i, word := range words {
		switch {
		case slices.Contains(runVerbs, word):
			return Network | RunsAnything
		case slices.Contains(publishVerbs, word) || slices.Contains(changeVerbs, word):
			return Network | Publishes
		case !slices.Contains(readVerbs, word):
		case anyOf(words, secretNouns):
			return Network | Unknown
		case anyOf(words[i:], []string{"and", "or"}): // get_or_create
			return Network | Publishes
		default:
			return Network | Reads
		}
	}
	return 0
}
