package programs

import "strings"

// A wordClass is a set of things that words may say about a script, a cloud command or an MCP tool.
type wordClass uint16

const (
	readVerb      wordClass = 1 << iota
	plainReadVerb           // it also names no cloud service
	publishVerb
	changeVerb // it publishes where the thing that it changes is somewhere else
	destroyVerb
	runVerb
	secretNoun  // it makes even a read unsafe to call routine
	dataNoun    // it is in the names of scripts that may replace data, such as db:schema:load
	conjunction // another verb follows, as in get_or_create
)

func (s wordClass) has(other wordClass) bool { return s&other != 0 }

// classOf looks up one lower-case word.
func classOf(word string) wordClass {
	switch word {
	case "get", "list", "ls", "describe", "show", "view", "read", "tail":
		return readVerb | plainReadVerb
	case "status", "search", "find", "fetch", "logs", "log", "diff", "info", "inspect", "top", "version", "whoami",
		"explain", "history", "lookup", "resolve", "count", "template", "lint", "preview", "validate":
		return readVerb
	case "publish", "deploy", "release", "push", "upload", "send", "ship", "promote", "rollout", "prod", "production",
		"submit":
		return publishVerb
	case "create", "add", "update", "edit", "set", "put", "post", "write", "apply", "patch", "merge", "comment", "reply",
		"review", "approve", "close", "reopen", "cp", "mv", "move", "sync", "install", "upgrade", "scale", "start",
		"restart", "enable", "disable", "invite", "share", "fork", "rename", "import", "rerun", "invoke", "up", "login":
		return changeVerb
	case "delete", "del", "remove", "rm", "rb", "destroy", "drop", "purge", "prune", "wipe", "erase", "nuke", "reset",
		"truncate", "terminate", "kill", "stop", "cancel", "revoke", "uninstall", "rollback", "teardown", "drain",
		"flush", "fresh", "migrate", "archive", "down", "downgrade":
		return destroyVerb
	case "exec", "execute", "eval", "evaluate", "run", "shell", "bash", "ssh", "console", "tinker":
		return runVerb
	case "secret", "secrets", "token", "password", "credentials", "key", "keys", "env", "vault", "parameter", "parameters":
		return secretNoun
	case "db", "database":
		return dataNoun
	case "and", "or":
		return conjunction
	}
	return 0
}

// classOfAll joins the classes of some words.
func classOfAll(words []string) (all wordClass) {
	for _, word := range words {
		all |= classOf(word)
	}
	return all
}

// wordsOf splits a name such as db:drop, describe-instances or deleteRepo into lower-case words.
func wordsOf(name string) (words []string) {
	for {
		start := strings.IndexFunc(name, func(c rune) bool { return isCapital(c) || isSmall(c) })
		if start < 0 {
			return words
		}
		rest := strings.TrimLeftFunc(strings.TrimLeftFunc(name[start:], isCapital), isSmall)
		words = append(words, strings.ToLower(name[start:len(name)-len(rest)]))
		name = rest
	}
}

func isCapital(c rune) bool { return 'A' <= c && c <= 'Z' }
func isSmall(c rune) bool   { return 'a' <= c && c <= 'z' }

// ofScriptName is what a name such as deploy or db:drop adds to a script's risk.
func ofScriptName(name string) Risk {
	var risk Risk
	said := classOfAll(wordsOf(name))
	if said.has(publishVerb) {
		risk |= Publishes
	}
	if said.has(destroyVerb) {
		risk |= Destroys
	}
	if said.has(dataNoun) && !said.has(readVerb) {
		risk |= Unknown
	}
	return risk
}

// ofRemoteAction is the risk of an action on another system, by its name. It is 0 if the name has no known verb.
// The first verb decides, so that get_release reads; but a destructive one counts anywhere.
func ofRemoteAction(name string) Risk {
	words := wordsOf(name)
	said := classOfAll(words)
	if said.has(destroyVerb) {
		return Network | Destroys
	}
	for i, word := range words {
		switch verb := classOf(word); {
		case verb.has(runVerb):
			return Network | RunsAnything
		case verb.has(publishVerb | changeVerb):
			return Network | Publishes
		case !verb.has(readVerb):
		case said.has(secretNoun):
			return Network | Unknown
		case classOfAll(words[i:]).has(conjunction):
			return Network | Publishes
		default:
			return Network | Reads
		}
	}
	return 0
}
