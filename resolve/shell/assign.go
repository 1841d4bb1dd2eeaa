package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// A variable was set earlier in the line.
type variable struct {
	value   string // if it is known
	segment int    // it is forgotten at the next pipe
	// followed says that Claude Code lets it stand for any text, inside longer quoted text. It does so for what a
	// command may have changed, and asks about a value that it knows. Recorded: D=/srv/x; make "$D/a", in "variables 2".
	followed bool
}

// A lifetime says which commands see a variable.
type lifetime uint8

const (
	oneCommand lifetime = iota
	restOfLine
)

func (r *reader) setVariable(name string, set variable, at syntax.Node) {
	if r.variables == nil {
		r.variables = map[string]variable{}
	}
	set.segment = r.segmentOf(at)
	r.variables[name] = set
}

func (r *reader) variableAt(use syntax.Node, name string) (set variable, isSet bool) {
	set, isSet = r.variables[name]
	if set.segment != r.segmentOf(use) {
		return variable{}, false
	}
	return set, isSet
}

// assignment reads NAME=value.
func (r *reader) assignment(assign *syntax.Assign, lasts lifetime) Word {
	word := Word{Raw: r.raw(assign), Value: r.raw(assign), Gap: " "}
	if assign.Naked {
		if assign.Value != nil {
			return r.word(assign.Value)
		}
		return word
	}
	r.hostMustApprove("a variable assignment")
	if assign.Array != nil || assign.Index != nil {
		r.opaque("an array")
		return word
	}
	name := assign.Name.Value
	var set variable
	switch {
	case assign.Value == nil:
	case soleSubstitution(assign.Value) != nil || r.isFollowedVariable(assign.Value):
		word.Unknown = true
		set.followed = true
	default:
		value := r.word(assign.Value)
		word.Unknown = value.Unknown
		set = variable{value: value.Value, followed: r.ranCommand}
	}
	word.Value = name + "=" + set.value
	if r.facts.isSpecialVariable(name) {
		r.SetsSpecialVariable = true
	}
	if name == "IFS" || lasts == restOfLine && r.facts.isSpecialVariable(name) {
		r.opaque("a change to " + name)
	}
	if lasts == restOfLine {
		r.SetsVariable = r.SetsVariable || !r.facts.harmless(word)
		r.setVariable(name, set, assign)
	}
	return word
}

// isFollowedVariable reports whether a word is nothing but a variable that Claude Code follows, such as $?.
func (r *reader) isFollowedVariable(word *syntax.Word) bool {
	_, isVariable := word.Parts[0].(*syntax.ParamExp)
	return len(word.Parts) == 1 && isVariable && r.follows(word.Parts[0])
}

const exportedAtRunTime = "an exported value that is only known at run time"

func (r *reader) declaration(decl *syntax.DeclClause, command *Command) {
	name := decl.Variant.Value
	if name != "export" {
		r.opaque("a declared variable")
	}
	command.Words = []Word{{Raw: name, Value: name}}
	for _, arg := range decl.Args {
		word := r.assignment(arg, oneCommand)
		if word.Unknown {
			r.opaque(exportedAtRunTime)
		}
		command.Words = append(command.Words, word)
	}
}

// noteEffects notes what a command does to the variables of those after it.
func (r *reader) noteEffects(command *Command, at syntax.Node) {
	known, args := r.facts.programOf(command.Words)
	r.ranCommand = r.ranCommand || len(command.Words) > 0
	r.ExportsAll = r.ExportsAll || known.exportsAllWith != "" && given(args, known.exportsAllWith)
	if known.unsetsNamed && !r.facts.unsetsPlainly(args) {
		r.opaque("a change to a variable that affects the shell")
	}
	// Recorded: "export behind a wrapper".
	if inner, args := command.coreProgram(); inner.exports && slices.ContainsFunc(args, isUnknown) {
		r.opaque(exportedAtRunTime)
	}
	if known.setsNamed {
		r.SetsVariable = true
		for _, name := range positional(args, "-d -n -p -t -u") {
			r.setVariable(name.Value, variable{followed: true}, at)
		}
	}
}

// unsetsPlainly reports whether unset names only functions, or ordinary variables.
// Recorded: the cases named "unset of a special variable".
func (f *Facts) unsetsPlainly(args []Word) bool {
	namesFunctions := false
	for _, arg := range args {
		switch {
		case arg.Value == "-f" || arg.Value == "-v":
			namesFunctions = arg.Value == "-f"
		case !syntax.ValidName(arg.Value), !namesFunctions && f.isMissedWhenUnset(arg.Value):
			return false
		}
	}
	return true
}
