package programs

import (
	"cmp"
	"slices"
	"strings"
)

// The facts about single uses of a program. programs.txt explains each.
const (
	OnlyLooks        Fact = "only looks"
	PrintsCredential Fact = "prints a credential"
	ChangesMachine   Fact = "changes the machine"
	ChangesSettings  Fact = "changes settings"
	Uploads          Fact = "uploads"
	Deploys          Fact = "deploys"
)

var uses = []Fact{OnlyLooks, PrintsCredential, ChangesMachine, ChangesSettings, Uploads, Deploys}

// UseOf returns the use that a whole command fits, and the spec of a Bash rule that stops such commands. The spec has
// none of the command's operands. Both are empty if the table lists no such use.
func UseOf(words []string) (use Fact, spec string) {
	for _, each := range cmp.Or(lookUp(words[0]), noEntry).facts {
		if !slices.Contains(uses, each.name) {
			continue
		}
		isException := func(arg string) bool { return choiceFor(each.tags["unless"], arg) != "" }
		for pattern := range strings.SplitSeq(each.value, ", ") {
			if fits(pattern, words[1:]) && !slices.ContainsFunc(words[1:], isException) {
				return each.name, specFor(pattern, words)
			}
		}
	}
	return "", ""
}

func fits(pattern string, args []string) bool {
	for _, arg := range args {
		if first, rest, _ := strings.Cut(pattern, " "); choiceFor(first, arg) != "" {
			pattern = rest
		}
	}
	return pattern == ""
}

// choiceFor returns the one of a|b that an argument fits, or is empty.
func choiceFor(choices, arg string) string {
	for choice := range strings.SplitSeq(choices, "|") {
		text, isOpenAtStart := strings.CutPrefix(choice, "*")
		text, isOpenAtEnd := strings.CutSuffix(text, "*")
		switch {
		case choice == "OPERAND" && isOperand(arg):
			return "*"
		case arg == text, isOpenAtStart && strings.HasSuffix(arg, text), isOpenAtEnd && strings.HasPrefix(arg, text),
			isOpenAtStart && isOpenAtEnd && strings.Contains(arg, text):
			return choice
		}
	}
	return ""
}

// specFor keeps the words that a pattern spells out, and puts a wildcard for the others.
func specFor(pattern string, words []string) string {
	spec := words[0]
	for _, arg := range words[1:] {
		first, rest, _ := strings.Cut(pattern, " ")
		choice := choiceFor(first, arg)
		if choice != "" {
			pattern = rest
		}
		if choice != "" && choice[0] != '*' {
			spec += " " + choice
		} else if !strings.HasSuffix(spec, "*") {
			spec += " *"
		}
	}
	if !strings.Contains(spec, "*") { // only the sole wildcard may also stand for nothing
		spec += " *"
	}
	return spec
}
