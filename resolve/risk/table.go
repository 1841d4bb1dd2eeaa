package risk

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed programs.txt
var tableText string

// A kind says how the words after an entry are read. programs.txt explains each.
type kind string

const (
	plain       kind = ""
	interpreter kind = "interpreter"
	launcher    kind = "launcher"
	scripts     kind = "scripts"
	verbs       kind = "verbs"
	services    kind = "services"
	files       kind = "files"
)

// An entry is a program, a subcommand or an option.
type entry struct {
	word    string
	risk    Risk
	kind    kind
	anyCode string // what to add so that it runs any code
	below   []*entry
}

// programs holds each program's entry. One is built from its lines when it is first asked for,
// since most runs meet a handful.
var programs = sync.OnceValue(func() map[string]func() *entry {
	lines := make(map[string][]string, 512)
	for line := range strings.Lines(tableText) {
		if line[0] == '#' || line[0] == '\n' {
			continue
		}
		names, rest, _ := strings.Cut(line, " ")
		for name := range strings.SplitSeq(names, "|") {
			lines[name] = append(lines[name], rest)
		}
	}
	entries := make(map[string]func() *entry, len(lines))
	for name, own := range lines {
		entries[name] = sync.OnceValue(func() *entry { return buildEntry(name, own) })
	}
	return entries
})

func buildEntry(name string, lines []string) *entry {
	program := &entry{word: name}
	for _, line := range lines {
		words, meaning, _ := strings.Cut(line, "= ")
		program.define(strings.Fields(words), strings.TrimSpace(meaning))
	}
	return program
}

func (e *entry) define(words []string, meaning string) {
	if len(words) == 0 {
		facts, anyCode, _ := strings.Cut(meaning, " : ")
		e.risk = 0
		e.kind = plain
		e.anyCode = anyCode
		for fact := range strings.FieldsSeq(facts) {
			if risk := parseRisk(fact); risk != 0 {
				e.risk |= risk
			} else {
				e.kind = kind(fact)
			}
		}
		return
	}
	for word := range strings.SplitSeq(words[0], "|") {
		next := e.find(word)
		if next == nil {
			next = &entry{word: word}
			if e.kind == verbs || e.kind == services {
				next.kind = e.kind // until a line says otherwise
			}
			e.below = append(e.below, next)
		}
		next.define(words[1:], meaning)
	}
}

func (e *entry) find(word string) *entry {
	for _, next := range e.below {
		if next.word == word {
			return next
		}
	}
	return nil
}

func (e *entry) isOption() bool { return isOption(e.word) || e.word == "." }

func (e *entry) hasSubcommands() bool {
	return slices.ContainsFunc(e.below, func(next *entry) bool { return !next.isOption() })
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") && word != "-" }

// lookUp finds a program however it is spelt: /usr/bin/python3.12, ./gradlew, tsx@4, git.exe.
// It is nil for an unknown one.
func lookUp(word string) *entry {
	name := strings.ToLower(path.Base(word))
	name, _, _ = strings.Cut(name, "@")
	name = strings.TrimSuffix(name, ".exe")
	for _, spelling := range []string{name, strings.TrimRight(name, "0123456789.")} {
		if build := programs()[spelling]; build != nil {
			return build()
		}
	}
	return nil
}
