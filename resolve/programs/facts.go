package programs

import (
	"cmp"
	"slices"
	"strings"
)

// A Trait is something that a heading of the table says of its words. programs.txt explains each.
type Trait string

// The traits.
const (
	evaluates        Trait = "evaluates"
	takesScript      Trait = "takes-script"
	cmdlet           Trait = "cmdlet"
	versioned        Trait = "versioned"
	InputAsArguments Trait = "input-as-arguments"
	Downloads        Trait = "downloads"
	Decodes          Trait = "decodes"
	ManyTargets      Trait = "many-targets"
	TakesRemote      Trait = "takes-remote"
	Routine          Trait = "routine"
	UsesMachine      Trait = "uses-machine"
	IgnoresProxy     Trait = "ignores-proxy"
	ChangesGitSetup  Trait = "changes-git-setup"
	Sends            Trait = "sends"
	Database         Trait = "database"
	Shell            Trait = "shell"
	Searches         Trait = "searches"
	TakesFolders     Trait = "takes-folders"
	CanRecurse       Trait = "can-recurse"
	ShowsFiles       Trait = "shows-files"
	HidesContent     Trait = "hides-content"
)

// A Fact is the name of a line below a heading. programs.txt explains each.
type Fact string

// The facts. Those that start with To are whole commands, for [Examples].
const (
	escape        Fact = "escape"
	runs          Fact = "runs"
	atWorst       Fact = "at worst"
	atWorstBelow  Fact = "at worst below"
	globalOptions Fact = "global options"
	ToRead        Fact = "to read"
	ToChange      Fact = "to change"
	ToRunCode     Fact = "to run code"
	ToSend        Fact = "to send"
	ToFetch       Fact = "to fetch"
	ToDestroy     Fact = "to destroy"
	ToPublish     Fact = "to publish"
	toSpell       Fact = "to spell"
	valueOptions  Fact = "value options"
	ValueLetters  Fact = "value letters"
	Operands      Fact = "operands"
	Synonyms      Fact = "synonyms"
	LeadingOption Fact = "leading option"
	Everyday      Fact = "everyday"
	Server        Fact = "server"
	Registries    Fact = "registries"
	Caches        Fact = "caches"
	SignsInWith   Fact = "signs in with"
	Manifests     Fact = "manifests"
	LockFiles     Fact = "lock files"
	UsualCommands Fact = "usual commands"
)

// GitRemote is the [Server] of a program that talks to the repository's remotes.
const GitRemote = "REMOTE"

// Knows reports whether the table has a program.
func Knows(program string) bool { return lookUp(program) != nil }

// Has reports whether some words, such as "make" or "git fetch", have a trait.
func Has(words string, trait Trait) bool { return slices.Contains(entryFor(words).traits, trait) }

// With lists the programs that have a trait.
func With(trait Trait) []string {
	return slices.DeleteFunc(slices.Clone(table().names), func(name string) bool { return !Has(name, trait) })
}

// Value is a fact about some words. It is empty if the table does not give it.
func Value(words string, name Fact) string { return entryFor(words).fact(name).value }

// List is Value for a fact that is a list.
func List(words string, name Fact) []string { return entryFor(words).fact(name).list() }

// Lists returns a fact's list from each entry that has it.
func Lists(name Fact) (lists [][]string) {
	for _, each := range table().facts[name] {
		lists = append(lists, each.list())
	}
	return lists
}

// Having lists the programs that have a fact.
func Having(name Fact) []string {
	return slices.DeleteFunc(slices.Clone(table().names), func(program string) bool { return Value(program, name) == "" })
}

// AlwaysUses reports whether a program uses its [Caches], or what it [SignsInWith], even when it downloads nothing.
func AlwaysUses(program string, name Fact) bool { return entryFor(program).fact(name).has("always") }

// SignInNamesRegistry reports whether the file that a program [SignsInWith] may also choose its registry.
func SignInNamesRegistry(program string) bool {
	return entryFor(program).fact(SignsInWith).has("names registry")
}

// Subcommand is the first of a command's words that name a program and its subcommands, such as "git worktree add".
func Subcommand(words []string) string {
	_, args := descend(words)
	return strings.Join(words[:len(words)-len(args)], " ")
}

// ServerOf is the [Server] of a command's subcommand, or else of its program.
func ServerOf(words []string) string {
	return cmp.Or(Value(Subcommand(words), Server), Value(words[0], Server))
}

// RunsNamedScripts reports whether a program runs the project's scripts by name, as npm does.
func RunsNamedScripts(program string) bool { return entryFor(program+" run").kind == scripts }

// fact is the entry's first fact of a name, or an empty one.
func (e *entry) fact(name Fact) *fact {
	for _, each := range e.facts {
		if each.name == name {
			return each
		}
	}
	return &fact{}
}

func (f *fact) list() []string {
	if f.value == "" {
		return nil
	}
	return strings.Split(f.value, ", ")
}

// An Example is a whole command from the table. Its words in capitals are still to be filled in.
type Example struct {
	Command string
	// Restriction is the spec of a Bash rule that stops it. It is empty where that would stop ordinary work.
	Restriction string
	Note        string
	IsUsual     bool
	IsDoubtful  bool
}

// Examples lists the Bash commands for a purpose, the plainest first.
func Examples(purpose Fact) []Example { return examplesFor(purpose, false) }

// PowerShellExamples lists the commands for a purpose that only PowerShell has.
func PowerShellExamples(purpose Fact) []Example { return examplesFor(purpose, true) }

func examplesFor(purpose Fact, inPowerShell bool) (examples []Example) {
	for _, each := range table().facts[purpose] {
		if each.has("powershell") == inPowerShell {
			examples = append(examples, each.example())
		}
	}
	return examples
}

// Spellings lists the other ways to write one of the options of some words, as for "rm" and "-rf".
func Spellings(words, option string) (examples []Example) {
	for _, each := range cmp.Or(entryFor(words).findOption(option), &entry{}).facts {
		if each.name == toSpell {
			examples = append(examples, each.example())
		}
	}
	return examples
}

func (f *fact) example() Example {
	example := Example{Command: f.value, Note: f.tags["note"], IsUsual: f.has("usual"), IsDoubtful: f.has("doubtful")}
	if !f.has("no rule") {
		example.Restriction = cmp.Or(f.tags["rule"], strings.Join(strings.Fields(f.value)[:f.depth], " ")+" *")
	}
	return example
}

// CommandHas reports whether a command's subcommand, or one of its options, has a trait.
func CommandHas(words []string, trait Trait) bool {
	last, args := descend(words)
	return slices.Contains(last.traits, trait) || slices.ContainsFunc(args, func(arg string) bool {
		return slices.Contains(cmp.Or(last.findOption(arg), &entry{}).traits, trait)
	})
}
