package shell

import (
	"slices"
	"strings"

	"permtui/layers/release"
)

// IsBroadCommand reports whether auto mode sets aside an allow rule for exactly these words.
func IsBroadCommand(words string) bool {
	name, rest, _ := strings.Cut(words, " ")
	known := programSpelt(name)
	switch {
	case strings.Contains(name, "="):
		return IsBroadCommand(rest)
	case isAlwaysBroad(name, rest):
		return true
	case !known.interprets:
		return false
	case rest == "":
		return true
	case name == "ssh":
		return !strings.Contains(rest, " ") // a host alone opens a shell
	}
	return rest[0] == '-' && programNamed(name).broadWithOptions
}

// IsBroadPrefix is IsBroadCommand for a rule that lets any words follow.
func IsBroadPrefix(words string) bool {
	name, rest, _ := strings.Cut(words, " ")
	switch {
	case strings.Contains(name, "="):
		return rest == "" || IsBroadPrefix(rest)
	case isAlwaysBroad(name, rest):
		return true
	case !programSpelt(name).interprets:
		return false
	case rest == "":
		return true
	case !programNamed(name).passesOn:
		return rest[0] == '-'
	}
	next, after, _ := strings.Cut(rest, " ")
	if isDuration(next) || isFlag(next) || strings.Contains(next, "=") {
		rest = after
	}
	return rest == "" || IsBroadPrefix(rest)
}

// IsBroadWildcard is IsBroadCommand for a pattern with a wildcard in it.
func IsBroadWildcard(pattern string) bool {
	head, tail, _ := strings.Cut(pattern, "*")
	if strings.ContainsAny(tail, "{}") { // Recorded: "broad? mk * a}'".
		return true
	}
	if strings.Contains(head, " ") {
		return IsBroadPrefix(strings.TrimSpace(head))
	}
	admitsAnyProgram := head == "" || has("./ / /usr/bin/ /bin/ /usr/local/bin/", head)
	return admitsAnyProgram || programSpelt(head).interprets || len(head) > 1 && startsInterpreter(head)
}

func isAlwaysBroad(name, rest string) bool {
	known := programNamed(name)
	return has(known.scriptRunners, rest) || known.alwaysBroad && rest == ""
}

func startsInterpreter(start string) bool {
	return slices.ContainsFunc(starterPrograms, func(known program) bool {
		return known.interprets && slices.ContainsFunc(known.names, func(name string) bool {
			return strings.HasPrefix(name, start)
		})
	})
}

// ClimbsOut reports whether a command uses .. to leave the folder that an allow's pattern names for a program
// or for an interpreter's script. The allow then does not match. The command must start as the pattern does.
// Recorded: bash s/../x, in "which programs' scripts cannot climb out".
func ClimbsOut(pattern, command string, version release.Version) bool {
	head, _, _ := strings.Cut(pattern, "*")
	if !strings.Contains(command, "..") || len(command) < len(head) || head == "" || strings.HasSuffix(head, " ") {
		return false
	}
	filled, _, _ := strings.Cut(command[len(head):], " ")
	before := strings.Fields(head)
	before = before[:len(before)-1]
	if len(before) == 0 {
		name := head[strings.LastIndexByte(head, '/')+1:] + filled
		return version >= release.ProgramsStayInFolder && slices.Contains(strings.Split(name, "/"), "..")
	}
	isOperand := func(word string) bool { return !programSpelt(word).interprets && !isFlag(word) && word != "run" }
	isScript := programSpelt(before[0]).interprets && !slices.ContainsFunc(before, isOperand)
	return version >= release.ScriptsStayInFolder && isScript && strings.Contains(filled, "..")
}
