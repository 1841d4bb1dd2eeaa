package programs

import (
	"cmp"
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

var kinds = []kind{interpreter, launcher, scripts, verbs, services, files}

// An entry is a program, a subcommand or an option.
type entry struct {
	word   string
	risk   Risk
	kind   kind
	traits []Trait
	facts  []*fact
	below  []*entry
}

// A fact is one indented line of the table.
type fact struct {
	name  Fact
	value string
	tags  map[string]string
	text  string // of the file that it names
	depth int    // how many words its heading has
}

// A parsedTable is programs.txt.
type parsedTable struct {
	programs map[string]*entry
	names    []string         // of the programs, in the order of the file
	facts    map[Fact][]*fact // in the order of the file
}

var table = sync.OnceValue(func() *parsedTable {
	t := &parsedTable{programs: map[string]*entry{}, facts: map[Fact][]*fact{}}
	var words []string   // of the last heading
	var entries []*entry // that they name
	var last *fact
	for line := range strings.Lines(tableText) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "" || line[0] == '#':
		case line[0] != ' ':
			heading, meaning, _ := strings.Cut(trimmed, " = ")
			words = strings.Fields(heading)
			entries = t.add(words)
			for _, each := range entries {
				each.define(meaning)
			}
		case trimmed[0] == '|':
			last.text += strings.TrimPrefix(trimmed[1:], " ") + "\n"
		default:
			last = parseFact(trimmed, len(words))
			t.facts[last.name] = append(t.facts[last.name], last)
			for _, each := range entries {
				each.facts = append(each.facts, last)
			}
		}
	}
	return t
})

// add returns the entries that a heading's words name, and makes those that are new.
func (t *parsedTable) add(words []string) (entries []*entry) {
	for name := range strings.SplitSeq(words[0], "|") {
		if t.programs[name] == nil {
			t.programs[name] = &entry{word: name}
			t.names = append(t.names, name)
		}
		entries = append(entries, t.programs[name].add(words[1:])...)
	}
	return entries
}

func (e *entry) add(words []string) (entries []*entry) {
	if len(words) == 0 {
		return []*entry{e}
	}
	for word := range strings.SplitSeq(words[0], "|") {
		next := e.find(word)
		if next == nil {
			next = &entry{word: word}
			if e.takesVerbs() && len(words) > 1 {
				next.kind = e.kind // gh pr takes the other verbs too
			}
			e.below = append(e.below, next)
		}
		entries = append(entries, next.add(words[1:])...)
	}
	return entries
}

func (e *entry) define(meaning string) {
	for word := range strings.FieldsSeq(meaning) {
		switch risk := parseRisk(word); {
		case risk != 0:
			e.risk |= risk
		case slices.Contains(kinds, kind(word)):
			e.kind = kind(word)
		default:
			e.traits = append(e.traits, Trait(word))
		}
	}
}

func parseFact(line string, depth int) *fact {
	parts := strings.Split(line, "  [")
	name, value, _ := strings.Cut(parts[0], ": ")
	parsed := &fact{name: Fact(name), value: value, tags: map[string]string{}, depth: depth}
	for _, tag := range parts[1:] {
		name, value, _ := strings.Cut(strings.TrimSuffix(tag, "]"), ": ")
		parsed.tags[name] = value
	}
	return parsed
}

func (f *fact) has(tag string) bool {
	_, isThere := f.tags[tag]
	return isThere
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

func (e *entry) takesVerbs() bool { return e.kind == verbs || e.kind == services }

func (e *entry) hasSubcommands() bool {
	return slices.ContainsFunc(e.below, func(next *entry) bool { return !next.isOption() })
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") && word != "-" }

func isOperand(word string) bool { return !isOption(word) }

// lookUp finds a program however it is spelt: /usr/bin/python3.12, ./gradlew, tsx@4, git.exe.
// It is nil for an unknown one.
func lookUp(word string) *entry {
	name, _, _ := strings.Cut(strings.ToLower(path.Base(word)), "@")
	name = strings.TrimSuffix(name, ".exe")
	if known := table().programs[name]; known != nil && word != "" {
		return known
	}
	return table().programs[strings.TrimRight(name, "0123456789.")]
}

// subcommand is the entry that takes over at a word, or nil. Some options do, such as the -m of python.
func (e *entry) subcommand(word string) *entry {
	next := e.find(word)
	if next != nil && next.isOption() && e.kind != interpreter && e.kind != launcher {
		return nil
	}
	return next
}

// descend follows a command's program and subcommands, and returns the last of them with the words that are left.
// For an unknown program the entry is empty.
func descend(words []string) (last *entry, args []string) {
	if len(words) == 0 || !Knows(words[0]) {
		return &entry{}, words
	}
	last, args = lookUp(words[0]), words[1:]
	for len(args) > 0 && last.subcommand(args[0]) != nil {
		last, args = last.subcommand(args[0]), args[1:]
	}
	return last, args
}

// entryFor is the entry for exactly some words, such as "git push". It is empty if there is none.
func entryFor(words string) *entry {
	if !strings.Contains(words, " ") { // history asks this of every command
		return cmp.Or(lookUp(words), noEntry)
	}
	if last, args := descend(strings.Fields(words)); len(args) == 0 {
		return last
	}
	return noEntry
}

var noEntry = &entry{}
