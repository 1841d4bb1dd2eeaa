package programs

import "permtui/resolve/rule"

// CommandsWith lists the subcommands and options of a program that the table labels with a risk.
func CommandsWith(program string, risk Risk) []Example {
	return entryFor(program).commandsWith(program, risk)
}

func (e *entry) commandsWith(words string, risk Risk) (examples []Example) {
	for _, next := range e.below {
		command := words + " " + next.word
		if next.risk.Has(risk) {
			examples = append(examples, Example{Command: next.commandAfter(words), Restriction: command + " *"})
		} else {
			examples = append(examples, next.commandsWith(command, risk)...)
		}
	}
	return examples
}

// commandAfter adds a subcommand or an option to some words. An option gets something to act on.
func (e *entry) commandAfter(words string) string {
	if e.isOption() {
		return words + " " + e.word + " " + rule.Placeholder
	}
	return words + " " + e.word
}
