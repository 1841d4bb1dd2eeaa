package shell

import (
	"cmp"
	"slices"
	"strings"
)

// WhyNotContained says why the sandbox's auto-allow does not take a line, or is empty.
// Recorded: "sandbox takes which commands".
func (s *Script) WhyNotContained() string {
	switch {
	case s.Syntax.Has(Block | OddWord | QuoteAfterBrace | UnknownProgram | Unreadable):
		return cmp.Or(s.Opaque, "unusual syntax")
	case s.SetsVariable || s.ExportsAll:
		return "it sets a variable"
	}
	changesFolder := false
	for i := range s.Commands {
		command := &s.Commands[i]
		if why := cmp.Or(command.whyNotContained(), s.suspectVariable(command)); why != "" {
			return why
		}
		how, _ := command.Move()
		changesFolder = changesFolder || how != Stays
		if changesFolder && s.facts.programNamed(nameOf(command.Core())).removes {
			return "it removes files after a change of folder"
		}
	}
	return ""
}

func (c *Command) whyNotContained() string {
	known, args := c.coreProgram()
	isSocket := func(redirect Redirect) bool {
		return strings.HasPrefix(redirect.Target.Value, "/dev/tcp/") || strings.HasPrefix(redirect.Target.Value, "/dev/udp/")
	}
	switch why := c.WhyUnchecked(); {
	case why != "" && why != quotedComment:
		return why
	case known.setsVariableWith != "" && given(args, known.setsVariableWith):
		return "it sets a variable"
	case known.timesCommand:
		return optionsUnchecked(nameOf(c.Core()), args)
	case slices.ContainsFunc(c.Redirects, isSocket):
		return "it redirects to the network"
	case known.removes && slices.ContainsFunc(args, isUnknown):
		return "what it removes is only known at run time"
	}
	return ""
}

// programsThatTakeCode may have an = after several words. Recorded: "code with an equals sign in the sandbox".
const programsThatTakeCode = "python python3 node ruby perl bun deno"

// suspectVariable says what may set a variable for a command, or is empty. In a line that can be analysed, any
// argument with = in it may. Recorded: "arguments with an equals sign in the sandbox".
func (s *Script) suspectVariable(c *Command) string {
	exports := s.facts.programNamed(c.Name()).exports
	switch {
	case s.Opaque != "" && !exports && !slices.ContainsFunc(c.Assigns, isUnknown):
		return ""
	case !c.passesOnlyHarmlessVariables():
		return "it sets a variable"
	}
	takesCode := has(programsThatTakeCode, nameOf(c.Core()))
	for _, word := range c.Words {
		name, _, hasEquals := strings.Cut(word.Value, "=")
		if takesCode && len(strings.Fields(name)) > 1 {
			continue
		}
		if hasEquals && !isFlag(word.Value) && !has(s.facts.harmlessVariables, name) && !s.facts.harmless(word) {
			return "an argument with = in it could set a variable"
		}
	}
	return ""
}

// passesOnlyHarmlessVariables also looks behind env.
func (c *Command) passesOnlyHarmlessVariables() bool {
	before := c.Words[:len(c.Words)-len(c.Core())]
	isHarmful := func(word Word) bool {
		return strings.Contains(word.Raw, "=") && !isFlag(word.Raw) && !c.facts.harmless(word)
	}
	return !slices.ContainsFunc(c.Assigns, isHarmful) && !slices.ContainsFunc(before, isHarmful)
}
