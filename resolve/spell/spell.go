// Package spell knows the usual ways to write one command, and the rule that matches each.
//
// Rules match text, so a deny rule for one way to write a command misses the others. Start with [Forms].
// Which of them a set of rules already stops, only the engine says.
package spell

import (
	"slices"
	"strings"

	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// A Form is one way to write a command.
type Form struct {
	Example string
	Spec    string // of the Bash rule that matches it
	Use     Use
}

// A Use says how a form relates to the command.
type Use uint8

// The uses.
const (
	Common   Use = iota // the same thing, as people and models often write it
	Rare                // the same thing
	Doubtful            // its rule also matches other things
	Implied             // a push that names no branch: the same only while that branch is checked out
)

// IsSure reports whether the form's rule matches nothing else. Any other should get an ask rule, not a deny rule.
func (f Form) IsSure() bool { return f.Use == Common || f.Use == Rare }

// Forms returns the ways to write a command that starts with some words. The first is those words.
func Forms(words string) (forms []Form) {
	for _, start := range startsFor(words) {
		forms = append(forms, asWritten(start)...)
		action, rest := SplitAfterAction(start)
		if branch := pushedBranch(action, rest); branch != "" {
			forms = append(forms, pushForms(strings.Fields(rest)[0], branch)...)
		} else {
			forms = append(forms, reordered(action, rest)...)
		}
	}
	return slices.Concat(forms, withLeadingOption(words), withGluedOptions(words))
}

// startsFor returns words, and then the same with each synonym of their longest start that has any.
func startsFor(words string) []string {
	var start string
	var synonyms []string
	for _, set := range programs.Lists(programs.Synonyms) {
		for i, each := range set {
			if len(each) > len(start) && strings.HasPrefix(words+" ", each+" ") {
				start, synonyms = each, slices.Concat(set[:i], set[i+1:])
			}
		}
	}
	starts := []string{words}
	for _, synonym := range synonyms {
		starts = append(starts, synonym+words[len(start):])
	}
	return starts
}

// asWritten is the words alone and with more, since an exact rule matches only the one.
func asWritten(words string) []Form {
	first, second := withOperands(words), words
	if first == words {
		second += " --verbose"
	}
	return []Form{{first, words + " *", Common}, {second, words + " *", Common}}
}

// withOperands completes the commands that mean little by themselves.
func withOperands(words string) string {
	action, rest := SplitAfterAction(words)
	if operands := programs.Value(action, programs.Operands); operands != "" && isOnlyOptions(rest) {
		return words + " " + operands
	}
	return words
}

func isOnlyOptions(words string) bool {
	return !slices.ContainsFunc(strings.Fields(words), func(word string) bool { return word[0] != '-' })
}

// SplitAfterAction separates a program and its subcommands from the options and operands.
func SplitAfterAction(command string) (action, rest string) {
	const mostWords = 4
	words := strings.Split(command, " ")
	count := 1
	for n := 2; n <= min(len(words), mostWords) && !strings.HasPrefix(words[n-1], "-"); n++ {
		if programs.EndsWithAction(words[:n]) {
			count = n
		}
	}
	return strings.Join(words[:count], " "), strings.Join(words[count:], " ")
}

// reordered puts something between a subcommand and what follows it.
func reordered(action, rest string) []Form {
	switch {
	case rest == "" || !strings.Contains(action, " "):
		return nil
	case withOperands(action) != action && isOnlyOptions(rest):
		return bothEndings(withOperands(action)+" "+rest, action+" * "+rest, Common)
	}
	return bothEndings(action+" -v "+rest, action+" * "+rest, Rare)
}

// bothEndings is for a rule with a wildcard inside, whose last " *" no longer matches nothing.
func bothEndings(example, spec string, use Use) []Form {
	return []Form{{example, spec, use}, {example + " -v", spec + " *", use}}
}

func withLeadingOption(words string) []Form {
	action, rest := SplitAfterAction(words)
	program, subcommand, _ := strings.Cut(action, " ")
	option := programs.Value(program, programs.LeadingOption)
	if option == "" || subcommand == "" {
		return nil
	}
	example := program + " " + option + strings.TrimPrefix(withOperands(words), program)
	spec := program + " -* " + subcommand
	if rest != "" {
		return []Form{{example, spec + " *", Doubtful}}
	}
	bare := program + " " + option + " " + subcommand
	if example == bare {
		example += " " + rule.Placeholder
	}
	return []Form{{example, spec + " *", Common}, {bare, spec, Common}}
}

// withGluedOptions covers the many ways to combine and place an option, such as the -r of rm.
func withGluedOptions(words string) (forms []Form) {
	action, rest := SplitAfterAction(words)
	if !isOnlyOptions(rest) {
		return nil
	}
	for option := range strings.FieldsSeq(rest) {
		for _, spelling := range programs.Spellings(action, option) {
			form := Form{spelling.Command, spelling.Restriction, Rare}
			if spelling.IsDoubtful || option != rest { // its rule does not ask for the other options
				form.Use = Doubtful
			}
			forms = append(forms, form)
		}
	}
	return forms
}
